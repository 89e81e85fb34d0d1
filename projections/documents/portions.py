"""A long document a portion at a time, whether it has many rows or a few long texts."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import zip_longest
from typing import Any, NamedTuple

from projections.documents.blocks import Bars, Block, Cards, Fact, Facts, Items, Paragraph, Section, Verbatim
from projections.documents.spans import Prose, Said, Span, Suggestion
from projections.documents.tables import Table
from projections.documents.text import Text, Words, plain, spans_of

# These are in about the bytes of HTML.
PORTION, GLIMPSE, AROUND_A_SPAN = 40_000, 6_000, 50
# These are in characters.
LONGEST_RUN, LONGEST_IN_A_GLIMPSE = 4_000, 280


class Portion(NamedTuple):
    blocks: list[Block]
    has_more: bool


def portion(blocks: Iterable[Block], number: int = 0) -> Portion:
    """They are counted from 0, and together hold every word. What is in one keeps the titles that it is under."""
    window = _Window(number, PORTION)
    return Portion(window.onto(blocks), window.is_past)


def glimpse(blocks: Iterable[Block]) -> Portion:
    """The first rows, and the start of each long text."""
    window = _Glimpse(0, GLIMPSE)
    return Portion(window.onto(blocks), window.is_past or window.has_clipped)


def clipped(words: Words, most: int = LONGEST_IN_A_GLIMPSE) -> Words:
    """Its start, and whatever it suggests."""
    runs = _runs(words, most)
    first = next(runs)
    if next(runs, None) is None:
        return words
    offered = (each for each in spans_of(words) if isinstance(each, Suggestion) and each.is_aside)
    return Text(*first.spans, "…", *(each for each in offered if each not in first.spans))


def _runs(words: Words, most: int) -> Iterator[Text]:
    """Only plain words and notes are cut, and at a gap if there is one near."""
    run: list[str | Span] = []
    room = most
    for span in spans_of(words):
        if isinstance(span, str | Said):
            rest, kind = (span, str) if isinstance(span, str) else (span.text, Said)
            while len(rest) > room:
                cut = rest.rfind(" ", room * 3 // 4, room) + 1 or room
                yield Text(*run, kind(rest[:cut]))
                run, room, rest = [], most, rest[cut:]
            run.append(kind(rest))
            room -= len(rest)
        elif isinstance(span, Prose):
            while len(span.source) > room:
                rest = span.source
                cut = next(
                    (at for gap in ("\n\n", "\n", " ") if (at := rest.rfind(gap, room // 2, room) + 1)), room
                )
                yield Text(*run, span._replace(source=rest[:cut]))
                run, room, span = [], most, span._replace(source=rest[cut:], title="")
            run.append(span)
            room -= len(span.source)
        elif isinstance(span, Suggestion):
            run.append(span)
        else:
            if run and len(span.text) > room:
                yield Text(*run)
                run, room = [], most
            run.append(span)
            room = max(room - len(span.text), 0)
    yield Text(*run)


def _weight(value: Any) -> int:
    if isinstance(value, Text):
        return _weight(value.plain) + AROUND_A_SPAN * sum(not isinstance(it, str) for it in value.spans)
    if isinstance(value, list):
        return sum(map(_weight, value))
    return len(escape(str(value)).encode(errors="replace")) + AROUND_A_SPAN // 2


class _Window:
    """It passes over a document once, and keeps the rows that fall in one portion."""

    def __init__(self, wanted: int, size: int) -> None:
        self.wanted, self.size = wanted, size
        self.at = self.used = 0

    @property
    def is_past(self) -> bool:
        return self.at > self.wanted

    def onto(self, blocks: Iterable[Block]) -> list[Block]:
        return [kept for block in blocks if not self.is_past for kept in self._kept(block)]

    def _kept(self, block: Block) -> Sequence[Block]:
        rows: list[Any]
        match block:
            case str() | Text():
                return [text for (text,) in self._rows([[block]])]
            case Paragraph():
                return [block._replace(text=text) for (text,) in self._rows([[block.text]])]
            case Section():
                leads = [lead for (lead,) in self._rows([[block.lead]])]
                inner, (lead, *rest) = self.onto(block.blocks), leads or [""]
                is_shown = inner or (leads and (lead or not block.blocks))
                return [block._replace(lead=lead, blocks=[*rest, *inner])] if is_shown else []
            case Facts():
                rows = [Fact(*(each or "" for each in row)) for row in self._rows(block.rows)]
            case Items():
                rows = [[each or "" for each in row] for row in self._rows(block.rows)]
            case Table():
                keys = [each.key for each in block.columns]
                values = ([row[key] for key in keys] for row in block.rows)
                rows = [dict(zip(keys, row, strict=True)) for row in self._rows(values)]
            case Verbatim():
                rows = [plain(line) for (line,) in self._rows([each] for each in block.rows)]
            case Cards() | Bars():
                rows = [row for (row,) in self._rows([each] for each in block.rows)]
        return [block._replace(rows=rows)] if rows else []

    def _rows(self, rows: Iterable[Sequence[Any]]) -> list[Sequence[Any]]:
        kept = []
        for row in (short for each in rows for short in self._shortened(each)):
            weight = sum(map(_weight, row))
            if self.used and self.used + weight > self.size:
                self.at, self.used = self.at + 1, 0
            self.used += weight
            if self.is_past:
                break
            if self.at == self.wanted:
                kept.append(row)
        return kept

    def _shortened(self, row: Sequence[Any]) -> Iterable[Sequence[Any]]:
        """A long text runs on in rows that are otherwise empty."""
        return zip_longest(*(_runs(it, LONGEST_RUN) if _is_over(it, LONGEST_RUN) else [it] for it in row))


class _Glimpse(_Window):
    has_clipped = False

    def _shortened(self, row: Sequence[Any]) -> Iterable[Sequence[Any]]:
        short = [clipped(it) if _is_over(it, LONGEST_IN_A_GLIMPSE) else it for it in row]
        self.has_clipped |= short != list(row)
        return [short]


def _is_over(value: Any, most: int) -> bool:
    return isinstance(value, str | Text) and len(plain(value)) > most
