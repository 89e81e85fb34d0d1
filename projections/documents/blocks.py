"""The few things that a document is made of. A front door picks and leaves out by key, and never by wording."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from projections.documents.bars import Chart
from projections.documents.layouts import Layout
from projections.documents.tables import Table
from projections.documents.text import Text, Words

# The keys of a prompt for the next move, and of a game in progress. A front door may show these in its own way.
NEXT, IN_PROGRESS = "next", "in_progress"

Cell = Words | int | None


class Paragraph(NamedTuple):
    """Wherever a block is wanted, plain words or a Text will do for a paragraph that has no key."""

    text: Words
    key: str = ""


class Fact(NamedTuple):
    label: Words
    value: Words
    key: str = ""


class Facts(NamedTuple):
    rows: Sequence[Fact]


class Items(NamedTuple):
    """A list. An item may be in several pieces, which line up with those of the others where there is room."""

    rows: Sequence[Sequence[Words]]
    # Which pieces are numbers.
    right: Collection[int] = ()
    bulleted: bool = False


class Cards(NamedTuple):
    rows: Layout
    # How a terminal sets them out, if they lie in a grid.
    as_grid: Items | None = None


class Bars(NamedTuple):
    """Bar charts. Where there are no pictures, each is a line of counts."""

    rows: Sequence[Chart]


class Verbatim(NamedTuple):
    """The text of a file, such as a rule file or CSV, line for line."""

    rows: Sequence[str]


class Section(NamedTuple):
    """Blocks under a title. With no title they are under the `lead`, or else under whatever comes before."""

    key: str
    title: Words
    blocks: Sequence["Block"]
    # What runs on from the title, in the same line.
    lead: Words = ""
    # How a terminal lays it out: after an empty line, with its blocks not indented, or with them side by side.
    apart: bool = False
    flush: bool = False
    abreast: bool = False


Block = str | Text | Paragraph | Facts | Items | Table | Cards | Bars | Verbatim | Section
_ROWS = (Facts, Items, Table, Cards, Bars, Verbatim)


def is_empty(block: Block) -> bool:
    match block:
        case str() | Text():
            return not block
        case Paragraph():
            return not block.text
        case Section():
            return not (block.title or block.lead or block.blocks)
    return not block.rows


def filled(blocks: Iterable[Block | None]) -> list[Block]:
    """Without those that have nothing to show."""
    return [each for each in blocks if each is not None and not is_empty(each)]


def section(key: str, title: Words, *blocks: Block | None, lead: Words = "") -> Section:
    """A part of a page. It is left out, title and all, if there is nothing in it."""
    shown = filled(blocks)
    return Section(key, title if shown else "", shown, lead if shown else "", apart=True)


def titled(key: str, title: Words, *blocks: Block | None, lead: Words = "", flush: bool = False) -> Section:
    """What an answer is about. It is shown even if there is only its title."""
    return Section(key, title, filled(blocks), lead, flush=flush)


def under(*blocks: Block | None, lead: Words = "", key: str = "") -> Section:
    """Particulars of the `lead`, or else of whatever comes before."""
    return Section(key, "", filled(blocks), lead)


def apart(*blocks: Block | None) -> Section:
    """A new subject, which has no title."""
    return Section("", "", filled(blocks), apart=True, flush=True)


def next_up(text: Words) -> Paragraph:
    """A prompt for the next move."""
    return Paragraph(text, NEXT)


def labelled(rows: Iterable[tuple[Words, Cell] | tuple[Words, Cell, str]]) -> Facts:
    """Each is a label, a value and perhaps a key. One with no value is left out."""
    found = (Fact(row[0], _words(row[1]), *row[2:]) for row in rows)
    return Facts([each for each in found if each.value])


def lined_up(rows: Iterable[Sequence[Cell]], *, right: Collection[int] = ()) -> Items:
    return Items([[_words(piece) for piece in row] for row in rows], right)


def sentences(lines: Iterable[Words], *, bulleted: bool = False) -> Items:
    """A list whose items are each in one piece."""
    return Items([[line] for line in lines], bulleted=bulleted)


def either(block: Block, otherwise: Words) -> Block:
    """The block, or what to say if it is empty."""
    return otherwise if is_empty(block) else block


def _words(value: Cell) -> Words:
    return "" if value is None else str(value) if isinstance(value, int) else value


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block, with each section before those in it."""
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from walk(block.blocks)


def find(blocks: Iterable[Block], key: str) -> Section | None:
    """The first section with that key, at any depth."""
    return next((each for each in walk(blocks) if isinstance(each, Section) and each.key == key), None)


def without(blocks: Iterable[Block], *keys: str) -> list[Block]:
    """With no section, paragraph or fact that has one of these keys, at any depth."""
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Section | Paragraph) and block.key in keys:
            continue
        if isinstance(block, Section):
            block = block._replace(blocks=without(block.blocks, *keys))
        elif isinstance(block, Facts):
            block = Facts([each for each in block.rows if each.key not in keys])
        kept.append(block)
    return filled(kept)


def length(blocks: Iterable[Block]) -> int:
    """How many paragraphs and rows there are. A section with nothing in it counts as one."""
    return sum(
        length(each.blocks) or 1
        if isinstance(each, Section)
        else len(each.rows)
        if isinstance(each, _ROWS)
        else 1
        for each in blocks
    )


def excerpt(blocks: Iterable[Block], start: int, stop: int) -> list[Block]:
    """A part of a long document, as `length` counts. What is in it keeps the titles that it is under."""
    kept: list[Block] = []
    at = 0
    for block in blocks:
        size, first, last = length([block]), max(start - at, 0), stop - at
        at += size
        if last <= 0 or first >= size:
            continue
        if isinstance(block, Section):
            block = block._replace(blocks=excerpt(block.blocks, first, last))
        elif isinstance(block, _ROWS):
            block = block._replace(rows=block.rows[first:last])  # type: ignore[arg-type]
        kept.append(block)
    return kept
