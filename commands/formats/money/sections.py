"""Headings such as Income and Expenses, which say which way the money in the rows under them went."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from commands.formats.grid import Line, words_in
from commands.formats.money.cells import amounts_in, has_minus
from commands.formats.money.columns import AMOUNT, IN, MONEY, OUT, WAYS, MoneyLayout
from commands.formats.money.sums import Kind, kind_of
from commands.formats.source import Source, some

_FILLERS = ("money", "gold", "cash", "party", "our", "session", "paid", "-")


class _Heading(NamedTuple):
    row: int
    text: str
    starts_with_a_minus: bool

    def __str__(self) -> str:
        return f'"{self.text}" (row {self.row})'


def _way(heading: str) -> str | None:
    """It must say nothing else, since "Lost Mine" is a place."""
    words = [word for word in words_in(heading) if word not in _FILLERS and not word.isdecimal()]
    return WAYS.get(words[0]) if len(words) == 1 else None


def turns_in(
    source: Source, layout: MoneyLayout, lines: Iterable[Line], usual: str, *, signed: bool
) -> list[int]:
    """The rows at which money starts, and then stops, going against its column's `usual` way. Signs outrank headings."""
    if not any(each.role == AMOUNT or each.says("cost") for each in layout.guessed(*MONEY)):
        return []
    turns: list[_Heading] = []
    for heading in _headings(source, layout, lines):
        is_title, is_against = heading.row < layout.header.number, len(turns) % 2 == 1
        way = _way(heading.text)
        if signed:
            if (usual, way) == (IN, OUT) and not (is_title or heading.starts_with_a_minus):
                source.warn(
                    f"Some amounts have a minus sign, so those under {heading} that have none are income."
                )
        elif way and (way != usual) != is_against:
            turns.append(heading)
        elif is_against and not (way or is_title):
            raise source.fault(
                heading.row,
                f'"{heading.text}" may or may not belong under {turns[-1]}.',
                "Remove it, or head that part Income or Expenses.",
            )
    if turns:
        source.warn(
            f"What is under {some(turns[::2])} is taken for {'income' if usual == OUT else 'spending'}."
        )
    return [each.row for each in turns]


def _headings(source: Source, layout: MoneyLayout, lines: Iterable[Line]) -> Iterator[_Heading]:
    """Those of a note, and rows with no amount that name a way or have one cell, if any amount comes after them."""
    waiting, money = sorted(source.headings.items()), layout.having(*MONEY)
    for line in lines:
        is_title = line.number < layout.header.number
        amounts = [] if is_title else amounts_in(money, line)
        while amounts and waiting and waiting[0][0] < line.number:
            yield _Heading(*heappop(waiting), has_minus(amounts))
        if not amounts and (line.width == 1 or _way(line.first)) and kind_of([line.first]) is Kind.PAYMENT:
            heappush(waiting, (line.number, line.first))
