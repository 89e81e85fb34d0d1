"""A document as lines for a terminal or a pipe. Nobody's words can act on the terminal, or pass for a line of its own."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from projections.documents.blocks import (
    Bars,
    Block,
    Cards,
    Facts,
    Items,
    Paragraph,
    Section,
    Verbatim,
    filled,
    walk,
)
from projections.documents.controls import visible
from projections.documents.layouts import in_words
from projections.documents.spans import Card, Prose, Suggestion
from projections.documents.tables import Table
from projections.documents.text import Text, Words, plain

INDENT = "  "
# What follows a line break in someone's words.
RUNS_ON = "\n      "
# In wrapped facts, a longer label has its value on the next line.
WIDEST_LABEL = 30


class Paint(NamedTuple):
    """What makes words stand out. Neither may change how wide they are."""

    title: Callable[[str], str]
    card: Callable[[str], str]


class Terminal:
    """`room` is the screen's width. With `wraps`, paragraphs and facts are broken to fit it, as help is."""

    def __init__(self, paint: Paint | None = None, room: int = 110, *, wraps: bool = False) -> None:
        self.paint = paint
        self.room = room
        self.wraps = wraps

    def lines(self, blocks: Iterable[Block]) -> list[str]:
        found = list(self._blocks(blocks, ""))
        return found[1:] if found[:1] == [""] else found

    def text(self, words: Words) -> str:
        if self.paint is None or isinstance(words, str):
            return _harmless(plain(words))
        return "".join(
            self.paint.card(_harmless(span.text)) if isinstance(span, Card) else _harmless(Text(span).plain)
            for span in words.spans
        )

    def _title(self, words: Words) -> str:
        title = _harmless(plain(words))
        return self.paint.title(title) if self.paint and title else title

    def _blocks(self, blocks: Iterable[Block], indent: str) -> Iterator[str]:
        for block in filled(blocks):
            if isinstance(block, Section) and block.apart:
                yield ""
            if isinstance(block, Section):
                yield from self._section(block, indent)
            else:
                yield from (indent + line for line in self._block(block, self.room - len(indent)))

    def _section(self, section: Section, indent: str) -> Iterator[str]:
        if section.title or section.lead:
            yield indent + self._title(section.title) + self.text(section.lead)
        if section.abreast:
            yield from (indent + line for line in self._abreast(section.blocks))
        else:
            yield from self._blocks(section.blocks, indent if section.flush else indent + INDENT)

    def _block(self, block: Block, room: int) -> Iterable[str]:
        match block:
            case Text(spans=[Suggestion(is_aside=False) as alone]):
                # On a line of its own it needs no backticks, and can be copied whole.
                return [visible(alone.line)]
            case Text(spans=[Prose() as prose]):
                return [visible(line.expandtabs(4)) for line in prose.text.split("\n")]
            case str() | Text():
                return wrap(_harmless(plain(block)), room) if self.wraps else [self.text(block)]
            case Paragraph():
                return self._block(block.text, room)
            case Facts() if self.wraps:
                return _wrapped_facts(block, room)
            case Facts():
                return self._columns([each[:2] for each in block.rows])
            case Items():
                lines = self._columns(block.rows, block.right)
                return (f"- {line}" for line in lines) if block.bulleted else lines
            case Table():
                return self._table(block)
            case Cards() if block.as_grid:
                return self._block(block.as_grid, room)
            case Cards():
                return self._columns([(each["label"], in_words(each["cards"])) for each in block.rows])
            case Bars():
                return (
                    line for it in block.rows for line in wrap(it.in_a_line, room, subsequent_indent=INDENT)
                )
            case Verbatim():
                return map(visible, block.rows)
        return self._blocks([block], "")

    def _table(self, table: Table) -> list[str]:
        shown = table.shown
        rows = [[_on_one_line(cell) for cell in row] for row in table.cells(shown)]
        right = [at for at, each in enumerate(shown) if each.is_numeric]
        return self._columns([[each.title for each in shown], *rows], right, is_headed=True)

    def _columns(
        self, rows: Sequence[Sequence[Words]], right: Collection[int] = (), *, is_headed: bool = False
    ) -> list[str]:
        """Rows as aligned lines. A column with nothing in it is left out."""
        bare = [[_harmless(plain(cell)) for cell in row] for row in rows]
        drawn = [list(map(self.text, row)) for row in rows] if self.paint else bare
        if is_headed and self.paint:
            drawn[0] = list(map(self._title, rows[0]))
        sizes = [list(map(width, row)) for row in bare]
        widths = [max(column) for column in zip(*sizes, strict=True)]
        return [
            "  ".join(
                " " * (most - size) + cell if at in right else cell + " " * (most - size)
                for at, (cell, size, most) in enumerate(zip(cells, own, widths, strict=True))
                if most
            ).rstrip()
            for cells, own in zip(drawn, sizes, strict=True)
        ]

    def _abreast(self, sides: Sequence[Block]) -> list[str]:
        """Two sections, each of sentences."""
        room = max(min(self.room, 160) // 2 - 2, 24)

        def wrapped(side: Block) -> list[str]:
            lines = (row[0] for each in walk([side]) if isinstance(each, Items) for row in each.rows)
            return [
                part for line in lines for part in wrap(visible(plain(line)), room, subsequent_indent=INDENT)
            ]

        titles = [side.title for side in sides if isinstance(side, Section)]
        pairs: list[Sequence[Words]] = [titles, *zip_longest(*map(wrapped, sides), fillvalue="")]
        return self._columns([(left, "|", right) for left, right in pairs], is_headed=True)


def as_piped(blocks: Iterable[Block]) -> str:
    """With no colour."""
    return "\n".join(Terminal().lines(blocks))


def width(shown: str) -> int:
    """How many columns of a terminal it takes."""
    if shown.isascii():
        return len(shown)
    # Most output can do without it, and it takes 4 ms to import.
    from rich.cells import cell_len

    return cell_len(shown)


def _harmless(words: str) -> str:
    return words if words.isprintable() else RUNS_ON.join(map(visible, words.split("\n")))


def _on_one_line(cell: Words) -> Words:
    """A line break would push the rest of a table's row out of its columns."""
    if isinstance(cell, str):
        return " ".join(cell.splitlines())
    return cell if cell.plain.isprintable() else " ".join(cell.plain.splitlines())


def _wrapped_facts(facts: Facts, room: int) -> Iterator[str]:
    rows = [(visible(plain(each.label)), visible(plain(each.value))) for each in facts.rows]
    margin = min(max(width(label) for label, _ in rows), WIDEST_LABEL) + 2
    for label, value in rows:
        first, *rest = wrap(value, max(room - margin, 10)) or [""]
        if width(label) + 2 > margin:
            yield label
            rest = [first, *rest] if first else rest
        else:
            yield (label + " " * (margin - width(label)) + first).rstrip()
        yield from (" " * margin + line for line in rest)
