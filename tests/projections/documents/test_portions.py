"""A long document comes in portions that are small, and that lose nothing."""

from itertools import count

import pytest

from projections.documents.blocks import Verbatim, labelled, lined_up, section, titled
from projections.documents.html import Html
from projections.documents.portions import clipped, glimpse, portion
from projections.documents.tables import headed
from projections.documents.templates import button, say
from projections.documents.text import name_text, plain, said

LONG = " ".join(f"w{n}é&" for n in range(30_000))
LONG_DOCUMENTS = {
    "a paragraph": [said(LONG)],
    "a word": [LONG.replace(" ", "")],
    "a lead": [titled("receipt", "Entry 4.", "The end.", lead=said(LONG))],
    "a fact": [labelled([("About", LONG)])],
    "a row": [section("notes", "Notes", lined_up([(4, say("Note: {:said}", LONG))]))],
    "a cell": [headed(["Entry", "Text"], [("4", LONG)])],
    "a file": [Verbatim([LONG])],
    "many rows": [lined_up((name_text(word, "pc:2"),) for word in LONG.split())],
}


@pytest.mark.parametrize("kind", LONG_DOCUMENTS)
def test_portions_are_small_and_hold_every_word(kind):
    drawn = []
    for number in count():
        blocks, has_more = portion(LONG_DOCUMENTS[kind], number)
        drawn.append(Html().blocks(blocks))
        if not has_more:
            break
    assert max(len(each.encode()) for each in drawn) < 50_000
    assert "".join(drawn).count("é") == 30_000
    assert len(Html().blocks(glimpse(LONG_DOCUMENTS[kind]).blocks)) < 8_000
    assert glimpse(LONG_DOCUMENTS[kind]).has_more


def test_a_short_document_is_left_as_it_is():
    blocks = [titled("pc", "Vane"), section("notes", "Notes", "A line.", lined_up([(4, "Short")]))]
    for shown in (portion(blocks), glimpse(blocks)):
        assert (Html().blocks(shown.blocks), shown.has_more) == (Html().blocks(blocks), False)


def test_a_clipped_text_ends_at_a_word_and_keeps_its_button():
    pay = button("Pay", "debt pay {}", 1)
    short = clipped(said("one two three four") + pay, 16)
    assert plain(short) == "one two three …"
    assert short.spans[-1] == pay.spans[0]
