"""A row of a money sheet, and whether its words make it a payment, a total or a balance."""

import re
from enum import Enum, auto
from typing import NamedTuple

from commands.formats.money.columns import PLAIN_WORDS, WAYS

_SUMMED = "|".join(map(re.escape, (*WAYS, *PLAIN_WORDS, "gold", "gp")))
_OPENING = r"opening|starting|initial|previous|(brought|carried) (forward|over|down)|[bc]/?f(wd)?"
OPENS = re.compile(rf"(?i)\b({_OPENING})\b")
_LEFT = r"remaining|left|left over|on hand"
_MONEY = r"balance|gold|gp|money|cash|funds|purse|coins?"
_TOTAL = re.compile(
    rf"(?i)(((grand|sub|running|session|final|net)[- ]?)?totals?( ({_SUMMED}))*|({_SUMMED}) totals?|sum"
    r"|(closing|final|ending|current) balance)[:* ]*"
)
_STANDING = re.compile(
    rf"(?i)(balance|net|(current|final|closing|ending) ({_MONEY})|(({_MONEY}) )?({_LEFT}|{_OPENING})( ({_MONEY}))?)[:* ]*"
)
_NAMES_A_TOTAL = re.compile(r"(?i)\b((sub)?totals?|summe|gesamt|average)\b")
_MAY_NAME_A_TOTAL = re.compile(r"(?i)\b(sum|balance|net)\b")
# Nearly every row has none of these, and needs no closer look.
_ANY_HINT = re.compile(
    f"total|sum|gesamt|average|balance|net|current|final|closing|ending|{_LEFT}|{_OPENING}"
)


class Kind(Enum):
    PAYMENT = auto()
    TOTAL = auto()
    # A total if it equals the rows above, and otherwise a payment.
    LIKE_A_TOTAL = auto()
    # It says where a purse stands, as "Brought forward" does.
    BALANCE = auto()


class Row(NamedTuple):
    """`gained` goes from `other` to `own`, and `spent` goes back. An empty name is the world."""

    number: int
    own: str
    other: str
    gained: int
    spent: int
    purpose: str
    date: str
    # The balance beside it.
    stated: int | None = None
    is_secret: bool = False
    is_opening: bool = False

    @property
    def net(self) -> int:
        return self.gained - self.spent

    def with_net(self, net: int) -> "Row":
        return self._replace(gained=max(net, 0), spent=max(-net, 0))


def kind_of(words: list[str], date: str = "") -> Kind:
    """What a row's words make it. A "net" or a "balance" may be bought, so those suggest a sum only with no date."""
    text = " ".join(words).lower()
    if not _ANY_HINT.search(text):
        return Kind.PAYMENT
    if any(map(_TOTAL.fullmatch, words)):
        return Kind.TOTAL
    if any(map(_STANDING.fullmatch, words)):
        return Kind.BALANCE
    named = _NAMES_A_TOTAL.search(text) or (not is_a_date(date) and _MAY_NAME_A_TOTAL.search(text))
    return Kind.LIKE_A_TOTAL if named else Kind.PAYMENT


def is_a_date(cell: str) -> bool:
    """Words such as "Balance" are often written in the column of dates."""
    return any(map(str.isdecimal, cell))
