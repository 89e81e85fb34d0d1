"""G16: which words of a note are the GM's. In each sample every "hid" is, and every "pub" is not."""

import random
import re

import pytest

from commands.formats.passages import parted

SAMPLES = [
    "pub1 %%hid1%% pub2",
    "pub1\n%%\nhid1\n\nhid2\n%%\npub2",
    "pub1 %% hid1 %% pub2 %% hid2\n\nhid3",
    "pub1 <!-- hid1 --> pub2 <!--hid2\n\nhid3",
    "pub1 <!-- hid1 <!-- hid2 --> hid3 --> pub2",
    "pub1 <!-- hid1 %% --> pub2 %% hid2 %% pub3",
    "pub1 %% hid1 <!-- %% pub2",
    "pub1 `%%` and %% hid1 %%",
    "pub1\n```\n%%\n```\nthen %% hid1 %%",
    "pub1 \\%% then %% hid1 %%",
    'pub1 <section class="secret"><p>hid1</p><section>hid2</section>hid3</section> pub2',
    "pub1\n\n> [!secret] hid1\n> hid2\n>\n> hid3\n\npub2",
    "pub1\n> [!GM]- hid1\nhid2\nhid3\n\npub2",
    ">[!Secret]+\n>hid1\n# pub1",
    "> [!dm] hid1\n> > [!note] hid2\n> > hid3\n> hid4\n\npub1",
    "> [!note] pub1\n> pub2\n> > [!gm-only] hid1\n> > hid2\n> hid3\n>\n> pub3",
    "- pub1\n  > [!secret]\n  > hid1\n  hid2\n- pub2",
    "- > [!spoiler] hid1\n  > hid2\n- pub1",
    "1. pub1\n\t> [!private] hid1\n\t> - hid2\n2. pub2",
    "> [!secret] hid1\n- hid2\n- hid3\n\npub1",
    "> [!secret|wide] hid1\n>\npub1",
    "> [!warning] GM only\n> hid1\n\npub1",
    "> [! secret ] hid1",
    "> \\[!secret\\] hid1",
    "[!gm] hid1\nhid2\n\npub1",
    "pub1 > [!gm] hid1",
    "> [!secret] hid1 %%\n\nthen %% hid2 %%",
    "> [!secret] hid1 %% hid2\n\nhid3 %%",
    "> [!sec%%hid1%%ret] hid2\n> hid3\n\npub1",
    "pub1\n```ad-secret\nhid1\n\nhid2\n```\npub2",
    "# pub1\n## GM only\nhid1\n### hid2\nhid3\n## pub2",
    "> [!note] pub1\n> pub2\n\n## Hidden Shrine pub3\n\n100% pub4 -> pub5 --> pub6",
]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("sample", SAMPLES)
def test_marked_words_are_kept_back_and_none_is_lost(sample, ending):
    public, passages = parted(sample.replace("\n", ending))
    assert re.findall(r"(?:pub|hid)\d", public) == re.findall(r"pub\d", sample)
    assert sorted(re.findall(r"hid\d", " ".join(passages))) == re.findall(r"hid\d", sample)


@pytest.mark.parametrize(
    ("sample", "left"),
    [
        ("One %%x%% two.", "One two."),
        ("One\n\n%% x %%\n\n> [!gm] y\n\n- two", "One\n\n- two"),
        ("- a %%x%%\n  - b", "- a\n  - b"),
        ("%%x%% One <!-- y -->", "One"),
    ],
)
def test_no_gap_shows_where_a_passage_was(sample, left):
    assert parted(sample).public == left


def test_what_is_left_has_no_mark_in_it():
    pieces = ["%", "%%", "<!--", "<!", "--", "-->", "\n", "\n\n", "> ", "[!gm]", "[!", "gm]", "`", "- ", "a "]
    rng = random.Random(1)
    for _ in range(2000):
        public = parted("".join(rng.choices(pieces, k=12))).public
        assert not re.search(r"%%|<!--|\[!gm]", public)
