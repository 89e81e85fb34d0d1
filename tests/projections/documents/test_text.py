"""Text is a value, and a template is read before any value is put into it."""

import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.documents.spans import Blank, Card, Code, CommandName, EntryNumber, Flag, Said, Suggestion
from projections.documents.stored import restored, stored
from projections.documents.templates import say, suggestion
from projections.documents.text import Text, card, cards, entry_number, join, listed, name_text, rule_id, said

AWKWARD = st.lists(
    st.sampled_from(
        ["--gm", "`undo 1`", "{0}", "[", "]", "  ", "\ufdd07H\ufdd2", "CARD", "a|b", '"', "x", "-"]
    ),
    min_size=1,
).map("".join)


def test_a_text_cannot_be_put_into_a_string():
    for as_string in (str, format, "{}".format, lambda text: f"{text:>9}"):
        with pytest.raises(TypeError):
            as_string(card("7H"))


def test_a_text_never_changes():
    text = card("7H")
    assert (text + "!").plain == "7H!" and ("A " + text).plain == "A 7H"
    assert text.spans == (Card("7H"),)
    with pytest.raises(AttributeError):
        text.spans = ()


def test_texts_are_equal_if_their_pieces_are_the_same_things():
    assert Text("a", "b", "") == Text("ab") and hash(Text("a", "b")) == hash(Text("ab"))
    assert len({card("7H"), said("7H"), rule_id("7H"), Text("7H")}) == 4


def test_lists_keep_their_pieces():
    assert cards(["7H", "KS"]) == Text(Card("7H"), " ", Card("KS"))
    assert cards(["The Sun", "KS"]).plain == "The Sun, KS"
    assert listed([card("7H"), "a", "b"]) == Text(Card("7H"), ", a and b")
    assert (listed([]), listed(["a", "b"])) == ("nobody", "a and b")
    assert join("; ", ["a", "", Text(), "b"]).plain == "a; b"


@pytest.mark.parametrize(
    ("template", "values", "spans"),
    [
        ("{n:#day}, {n:#person/people}, {m:,}, {n:+}", {"n": 2, "m": 1200}, ["2 days, 2 people, 1,200, +2"]),
        ("Paid[ for {why:said}].", {"why": "rope"}, ["Paid for ", Said("rope"), "."]),
        ("Paid[ for {why:said}].", {"why": ""}, ["Paid."]),
        ("[[{n:entry}]] {{a}}", {"n": 4}, ["[", EntryNumber("4", 4), "] {a}"]),
        ("Say which with --sheet.", {}, ["Say which with ", Flag("--sheet"), "."]),
        ("well--known", {}, ["well--known"]),
        ("`--corrects {n}`", {"n": 4}, [Flag("--corrects", "4")]),
        ("`@debt pay` `=leap = 4`", {}, [CommandName("debt pay"), " ", Code("leap = 4")]),
        (
            '`house set "coins" KIND won|lost --for "the {x}" --gm`',
            {"x": "a b"},
            [
                Suggestion(
                    "house set",
                    ("coins", Blank("KIND"), Blank("won|lost")),
                    (Flag("--for", "the a b", is_quoted=True), Flag("--gm")),
                )
            ],
        ),
        ("Owed (`debt pay {n}`)", {"n": 1}, ["Owed", Suggestion("debt pay", ("1",), is_aside=True)]),
    ],
)
def test_a_template_says_what_each_piece_is(template, values, spans):
    assert say(template, **values) == Text(*spans)


def test_values_may_be_given_in_their_order():
    told = say("{} owes {} (`debt pay {}`)", name_text("Vane", "pc:2"), "5gp", 3)
    assert told.plain == "Vane owes 5gp (`campaign debt pay 3`)"


@given(AWKWARD)
def test_a_value_is_only_ever_words(value):
    assert say("Note: {}.", value) == Text(f"Note: {value}.")


@given(AWKWARD)
def test_a_value_is_one_argument_of_a_suggestion_and_never_an_option(value):
    offered = suggestion("note {} --about {}", value, value)
    assert offered == Suggestion("note", (value,), (Flag("--about", value),))
    in_order = ["--about", value, "--", value] if value.startswith("-") else [value, "--about", value]
    assert shlex.split(offered.line) == ["campaign", "note", *in_order]


def test_a_stored_text_comes_back_the_same():
    text = say(
        "{} {} {} {} {} [x]", card("7H"), name_text("Vane", "pc:2"), said("é"), entry_number(3), rule_id("G2")
    )
    assert restored(stored(text)) == text
