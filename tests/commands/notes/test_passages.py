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
    *(
        f"pub1\n## {heading}\nhid1\n## pub2"
        for heading in (
            "Secrets & Clues",
            "🔒 Secrets and Clues",
            "Rumours and secrets",
            "3. Secrets",
            "**Secret Motivation**",
            "Oake\u2019s secret",
            "What the players don't know",
            "Notes for the DM",
        )
    ),
    "pub1\n**Secret:** hid1\nhid2\n\npub2",
    "pub1\nGM: hid1",
    "pub1. **Secret:** hid1\npub2",
    "pub1 **Secret**: hid1",
    "pub1. Secret: hid1",
    "pub1 (GM: [[hid1]]) pub2",
    "🔒 Secret: hid1\n\npub1",
    "pub1\n\n**Secrets & Clues**\n\n- hid1\n# pub2",
    "pub1 ||hid1|| pub2 ||hid2\nhid3|| pub3",
    "| pub1 | pub2 |\n|--|--|\n| **Secret** | hid1 |\n| pub3 | ||hid2|| |",
    "> [!infobox]\n> | pub1 | pub2 |\n> |--|--|\n> | Secret | hid1 |\n> | pub3 | x |\n> ## Secrets\n> hid2\n\npub4",
    "> [!note] Secrets & Clues\n> hid1\n\npub1",
    "pub1[^a] %% hid1[^b] %%\n\n[^b]: hid2\n[^a]: pub2",
    "The GM: pub1",
    "We asked the GM: pub1, and she told the secret: pub2",
    "pub1 `a || pub2 || b`\n\n| a | b | c |\n|-|-|-|\n| pub3 || x |\n| pub4 || y |",
    "## The secret door\npub1",
    *(
        f"pub1\n## {heading}\n{inside}\nhid2\n## pub2"
        for heading in ("GM only", "Secrets & Clues")
        for inside in (
            "```\n# hid1\n```",
            "~~~x\n```\n# hid1\n~~~",
            "````\n```\n# hid1\n```\n````",
            "<!--\n# hid1\n-->",
        )
    ),
    "- pub1\n- **Secret:** hid1\n\n  hid2\n\n  - hid3\n- pub2",
    "pub1 (GM only - hid1) pub2 (DM note — hid2) pub3 [gm_note:: hid3]",
    "GM note - hid1\n\npub1",
    "**GM note** hid1\npub1 **DM note** - hid2\npub2",
    "SECRET - hid1\n\npub1",
    "pub1\n- hid1 (GM only)\n- pub2",
    "pub1 was **hidden** - pub2. Secret-keeper pub3 (GM) pub4",
    "1. GM: hid1\n\n\n   hid2\n\npub1",
    "pub1 (GM: hid1\nhid2 (hid3)) pub2",
    "pub1 (GM: hid1\n\nhid2) pub2",
    "pub1 [DM: hid1\nhid2\n\npub2",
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
        ("Pie[^1] is hot.\n## GM notes\nx\n\n[^1]: Eel.", "Pie is hot."),
        ("Secrets", "Secrets"),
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
