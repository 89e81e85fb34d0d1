"""Rows that only add up others: totals, and balances such as "Brought forward"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from commands.formats.money.columns import PLAIN_WORDS, WAYS

_SUMMED = "|".join(map(re.escape, (*WAYS, *PLAIN_WORDS, "gold", "gp")))
_OPENING = r"opening|starting|initial|(brought|carried) (forward|over|down)|[bc]/?f(wd)?"
_LEFT = r"remaining|left|left over|on hand"
_MONEY = r"balance|gold|gp|money|cash|funds|purse|coins?"
_TOTAL = re.compile(
    rf"(?i)(((grand|sub|running|session|final|net)[- ]?)?totals?( ({_SUMMED}))*|({_SUMMED}) totals?|sum"
    r"|(closing|final|ending|current) balance)[:* ]*"
)
STANDING = re.compile(rf"(?i)(balance|net|(({_MONEY}) )?({_LEFT}|{_OPENING})( ({_MONEY}))?)[:* ]*")
_NAMES_A_TOTAL = re.compile(r"(?i)\b((sub)?totals?|summe|gesamt)\b")
_MAY_NAME_A_TOTAL = re.compile(r"(?i)\b(sum|balance|net)\b")
# Nearly every row has none of these, and needs no closer look.
_ANY_HINT = re.compile(f"total|sum|gesamt|balance|net|{_LEFT}|{_OPENING}")


class Kind(Enum):
    PAYMENT = auto()
    TOTAL = auto()
    # A total if it equals the rows above, and otherwise a payment.
    LIKE_A_TOTAL = auto()
    # These say where a purse stands: by such words, or by having a figure only under Balance.
    NAMED_BALANCE = auto()
    BARE_BALANCE = auto()


class Row(NamedTuple):
    """`gained` goes from `other` to `own`, and `spent` goes back. An empty name is the world."""

    number: int
    own: str
    other: str
    gained: int
    spent: int
    purpose: str
    date: str
    kind: Kind

    @property
    def net(self) -> int:
        return self.gained - self.spent

    @property
    def is_balance(self) -> bool:
        return self.kind in (Kind.NAMED_BALANCE, Kind.BARE_BALANCE)


def kind_of(words: list[str], date: str = "") -> Kind:
    """What a row's words make it. A "net" or a "balance" may be bought, so those suggest a sum only with no date."""
    text = " ".join(words).lower()
    if not _ANY_HINT.search(text):
        return Kind.PAYMENT
    if any(map(_TOTAL.fullmatch, words)):
        return Kind.TOTAL
    if any(map(STANDING.fullmatch, words)):
        return Kind.NAMED_BALANCE
    named = _NAMES_A_TOTAL.search(text) or (not _is_a_date(date) and _MAY_NAME_A_TOTAL.search(text))
    return Kind.LIKE_A_TOTAL if named else Kind.PAYMENT


def _is_a_date(cell: str) -> bool:
    """Words such as "Balance" are often written in the column of dates."""
    return any(map(str.isdecimal, cell))


def without_totals(rows: Iterable[Row], totals: list[int]) -> Iterator[Row]:
    """Their numbers go into `totals`. `rows` are in the file's order."""
    count = net = net_at_last_total = 0
    for row in rows:
        adds_up = count > 1 and (row.gained or row.spent) and row.net in (net, net - net_at_last_total)
        if row.kind is Kind.TOTAL or (row.kind is Kind.LIKE_A_TOTAL and adds_up):
            totals.append(row.number)
            net_at_last_total = net
        else:
            net += 0 if row.is_balance and count else row.net
            count += bool(row.gained or row.spent)
            yield row


def restatements(rows: Iterable[Row]) -> Iterator[tuple[Row, int]]:
    """Each balance that does not open a purse, with what the other rows come to. `rows` are oldest first."""
    counts: Counter[str] = Counter()
    whole: Counter[str] = Counter()
    dated = False
    for row in rows:
        if not row.is_balance:
            counts[row.own] += 1
            whole[row.own] += row.net
            dated = dated or _is_a_date(row.date)
    so_far: Counter[str] = Counter()
    for row in rows:
        undated = row.is_balance and not _is_a_date(row.date)
        if row.own in so_far:
            repeats = row.is_balance and row.net == so_far[row.own]
            restates = row.kind is Kind.BARE_BALANCE or repeats or (dated and undated)
        else:
            opens = re.search(f"(?i){_OPENING}", f"{row.date} {row.purpose}")
            restates = undated and not opens and counts[row.own] > 1 and row.net == whole[row.own]
        if restates:
            yield row, so_far.get(row.own, row.net)
        else:
            so_far[row.own] += row.net
