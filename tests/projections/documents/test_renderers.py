"""One document, drawn three ways. In each, a user's words stay words."""

from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ledger.money.coins import Coinage
from projections.documents.answer import Answer, report_of
from projections.documents.blocks import (
    Cards,
    Verbatim,
    excerpt,
    find,
    labelled,
    length,
    lined_up,
    section,
    sentences,
    titled,
    without,
)
from projections.documents.door import Door, Offer
from projections.documents.html import Html
from projections.documents.layouts import face, row
from projections.documents.markdown import Markdown
from projections.documents.messages import messages
from projections.documents.spans import Name
from projections.documents.tables import ENTRY, Column, Kind, Table
from projections.documents.templates import say
from projections.documents.terminal import Paint, Terminal, as_piped
from projections.documents.text import card, name_text, said

VANE = name_text("Vane", "pc:2")
SHEET = [
    titled(
        "sheet", VANE + " (PC)", labelled([("Player", "Kim", "player"), ("Purse", "5gp"), ("Heart", None)])
    ),
    section(
        "debts", "Debts", lined_up([(1, say("Ask the  miller (`debt pay {}`)", 1)), (12, "Rent")], right=[0])
    ),
    section("threads", "Open threads", sentences([])),
    section("cards", "Cards", Cards([row("omens", [face("7H"), face("KS", down=True), face(None)])])),
    say("Say which with --sheet, or see {}.", card("7H")),
]
PIECES = [*"*_`[]()<>!#|~$\\&-+=.:@ \n", "  ", "1", "a", "&amp;", "<b>", "https://a.example/x_y", "\x1b"]
AWKWARD = st.lists(st.sampled_from(PIECES), min_size=1).map("".join)


class Linking(Door):
    def address(self, span):
        return f"people/{span.text} ({span.ref})" if isinstance(span, Name) else None

    def offer(self, suggestion):
        return Offer("Pay", "do?" + "&".join(suggestion.arguments))


class Read(HTMLParser):
    """The words that a browser would show, and the elements around them."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.words += data


def rendered(markdown):
    return Read(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))


def shown(words):
    return " ".join(words.replace("\x1b", "\\x1b").split())


def test_a_terminal_gets_columns_and_command_lines():
    assert as_piped(SHEET).splitlines() == [
        "Vane (PC)",
        "  Player  Kim",
        "  Purse   5gp",
        "",
        "Debts",
        "   1  Ask the  miller (`campaign debt pay 1`)",
        "  12  Rent",
        "",
        "Cards",
        "  omens  7H and KS face down and 1 card face down",
        "Say which with --sheet, or see 7H.",
    ]


def test_colour_does_not_move_a_column():
    paint = Paint(title="<{}>".format, card="[{}]".format)
    drawn = Terminal(paint).lines([titled("", "Hand", lined_up([(card("7H"), "a"), ("long", "b")]))])
    assert drawn == ["<Hand>", "  [7H]    a", "  long  b"]


def test_nobody_can_act_on_a_terminal_or_write_a_line_of_the_ledgers():
    assert as_piped([said("a\x1b[2J\nEntry 9.")]) == "a\\x1b[2J\n      Entry 9."


def test_markdown_has_commands_as_they_are_typed_unless_a_door_offers_them():
    assert Markdown().lines(SHEET[:2]) == [
        *("## Vane (PC)", "", "- Player: Kim", "- Purse: 5gp", ""),
        *("## Debts", "", "- 1 Ask the  miller (`campaign debt pay 1`)", "- 12 Rent"),
    ]
    linked = Markdown(Linking()).lines(SHEET)
    assert linked[0] == "## [Vane](people/Vane%20%28pc:2%29) (PC)"
    assert "- 1 Ask the  miller ([Pay](do?1))" in linked
    assert linked[-1] == "Say which with “Sheet”, or see 7H."


def test_a_page_has_links_buttons_and_labels_and_cuts_nothing_at_spaces():
    html = Html(Linking()).blocks(SHEET)
    assert '<a href="people/Vane (pc:2)">Vane</a>' in html
    assert '<span>Ask the  miller <a class="button small" href="do?1">Pay</a></span>' in html
    assert '<span data-chip="7H">7H</span>' in html and "Say which with “Sheet”" in html


def test_a_page_that_cannot_offer_a_command_names_it_or_does_without():
    assert Html().text(say("Owed (`debt pay 1`). See `debt list`.")) == "Owed. See “Debt list”."


@given(AWKWARD)
def test_a_users_words_are_no_markup_in_html(words):
    read = Read(Html().text(say("{}{}", said(words), name_text(words, "pc:2"))))
    assert (read.tags, read.words) == ([], words.replace("\x1b", "\\x1b") * 2)


@given(AWKWARD, AWKWARD)
def test_a_users_words_are_no_markup_in_markdown(first, second):
    words = said(first) + name_text(second, "pc:2")
    table = Table("", [Column("x", heading="")], [{"x": words}])
    for block, around in (
        (words, {"p"}),
        (titled("", words), {"h2"}),
        (sentences([words]), {"ul", "li"}),
        (table, {"table", "thead", "tbody", "tr", "th", "td"}),
    ):
        read = rendered("\n".join(Markdown().lines([block])))
        assert shown(read.words) == shown(first + second)
        assert set(read.tags) - {"a"} <= around
        assert read.tags.count("a") <= (first + second).count("https://")


@given(AWKWARD)
def test_a_users_words_cannot_change_a_link_beside_them(words):
    read = rendered("".join(Markdown(Linking()).lines([said(f"a{words}") + name_text(f"b{words}c", "pc:2")])))
    assert set(read.tags) == {"p", "a"}


def test_a_file_cannot_end_its_own_fence():
    assert rendered("\n".join(Markdown().lines([Verbatim(["```", "# a"])]))).words == "```\n# a\n\n"


def test_nobody_is_called_by_name_in_a_chat():
    assert Markdown().lines([said("@everyone <@1>")]) == [r"\@everyone \<\@1\>"]


@given(st.lists(AWKWARD, min_size=1, max_size=6), st.integers(8, 80))
def test_messages_fit_lose_nothing_and_open_no_markup(lines, size):
    lines = [line.replace("https://", "").replace("\x1b", "😀") for line in lines]
    found = messages([sentences(map(said, lines)), *map(said, lines)], size)
    assert all(len(each.encode("utf-16-le")) // 2 <= size for each in found)
    read = [rendered(each) for each in found]
    assert {tag for each in read for tag in each.tags} <= {"p", "ul", "li"}
    assert "".join("".join(each.words for each in read).split()) == "".join("".join(lines * 2).split())


@pytest.mark.parametrize("size", range(50, 70))
def test_an_address_is_neither_cut_nor_escaped(size):
    address = "https://maps.example/the_old_mill?a=1&b=2"
    found = messages([said(f"The way is drawn on the map at {address}. Bring it along.")], size)
    assert sum(f"<{address}>" in each for each in found) == 1


def test_messages_are_cut_between_entries_where_they_can_be():
    entries = [titled("entry", f"Entry {n}", sentences(["one", "two"]), lead=", day 1") for n in (1, 2)]
    assert messages(entries, 55) == [f"**Entry {n}, day 1**\n- one\n- two" for n in (1, 2)]


def test_a_report_is_one_table_for_people_and_programs():
    columns = [ENTRY, Column("who"), Column("paid", Kind.MONEY), Column("note"), Column("id", quiet=True)]
    rows = [{"entry": 7, "who": VANE, "paid": 150, "note": "", "id": "pc:2"}]
    made = report_of(
        "Payments", [Table("rows", columns, rows)], {"total": 150}, coins=Coinage.read("standard")
    )
    assert made.data == {
        "total": 150,
        "rows": [{"entry": 7, "who": "Vane", "paid": 150, "note": "", "id": "pc:2"}],
    }
    assert as_piped(made.blocks).splitlines() == ["Payments", "Entry  Who      Paid", "    7  Vane  1gp 5sp"]
    assert messages(made.blocks) == ["## Payments\n\n- Entry: 7 · Who: Vane · Paid: 1gp 5sp"]


def test_a_text_in_the_data_is_its_words():
    assert Answer({"told": [say("{} plays {:card}", VANE, "7H")]}).data == {"told": ["Vane plays 7H"]}


def test_parts_are_chosen_by_key():
    assert find(SHEET, "debts") == SHEET[1]
    assert as_piped(without(SHEET[:4], "player", "debts", "cards")) == "Vane (PC)\n  Purse  5gp"


def test_a_long_document_comes_in_parts_under_their_titles():
    blocks = Answer(None, *SHEET).blocks
    assert length(blocks) == 6
    assert as_piped(excerpt(blocks, 1, 3)).split() == [
        *("Vane", "(PC)", "Purse", "5gp", "Debts", "1", "Ask", "the", "miller"),
        *("(`campaign", "debt", "pay", "1`)"),
    ]
    assert [length(excerpt(blocks, start, start + 4)) for start in (0, 4, 8)] == [4, 2, 0]
