"""Rows that say where a purse stands, such as "Brought forward". Only one that opens a purse is a payment."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from commands.formats.grid import has_digit
from commands.formats.money.rows import Row

_OPENING = r"opening|starting|initial|(brought|carried) (forward|over|down)|[bc]/?f(wd)?"
_MONEY = r"balance|gold|gp|money|cash|funds|purse|coins?"
STANDING = re.compile(
    rf"(?i)(balance|net|(({_MONEY}) )?(remaining|left|left over|on hand|{_OPENING})( ({_MONEY}))?)[:* ]*"
)


class Restated(NamedTuple):
    row: Row
    # What the earlier rows of that purse come to.
    expected: int


def restatements(rows: Sequence[Row], named: Collection[int], bare: Collection[int]) -> Iterator[Restated]:
    """`rows` are oldest first. Those `named` have such words, and the `bare` have a figure only under Balance."""
    plain = [row for row in rows if row.number not in named and row.number not in bare]
    dated = any(has_digit(row.date) for row in plain)
    counts = Counter(row.own for row in plain)
    whole: Counter[str] = Counter()
    for row in plain:
        whole[row.own] += row.net
    so_far: dict[str, int] = {}
    for row in rows:
        if row.number in named or row.number in bare:
            undated = not has_digit(row.date)
            if row.own not in so_far:
                opens = re.search(f"(?i){_OPENING}", f"{row.date} {row.purpose}")
                if undated and not opens and counts[row.own] > 1 and row.net == whole[row.own]:
                    yield Restated(row, row.net)
                    continue
            elif row.number in bare or row.net == so_far[row.own] or (dated and undated):
                yield Restated(row, so_far[row.own])
                continue
        so_far[row.own] = so_far.get(row.own, 0) + row.net
