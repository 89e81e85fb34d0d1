"""Where in the story each part of an amendment belongs (G18)."""

from collections import Counter
from typing import NamedTuple

MONEY = None


class Part(NamedTuple):
    # The entry whose place it has, and the day within that entry's wait.
    anchor: int
    day: int | None
    # An item, or MONEY.
    what: str | None
    giver: str
    taker: str
    amount: int
    purpose: str = ""
    inherited: bool = False


class Owing(NamedTuple):
    """What an amendment adds to a debt's `amount`, or to what was `paid` of it."""

    anchor: int
    day: int | None
    debt: int
    field: str
    more: int


def place(books, anchor, day=None):
    """What falls due in a wait goes by its day, among the late entries that come just before the wait."""
    entry = books.entries[anchor]
    if entry.late:
        return entry.late.after, True, entry.late.day, True, entry.session or 0, anchor
    if day:
        return anchor - 1, True, day, False, entry.session or 0, anchor
    return anchor, False, entry.recorded_day, True, entry.session or 0, anchor


def with_heirs(books, parts):
    """The parts, what each retirement would have passed on of them, and then whatever was not really paid."""
    entry, passed, unpaid = books.entry, [], {}
    for part in parts:
        for who, amount in ((part.giver, -part.amount), (part.taker, part.amount)):
            when = part[:2]
            for retirement, leaver, heir in books.heirs(who, entry.amends):
                when = max(when, (retirement, None), key=lambda each: place(books, *each))
                passed.append(Part(*when, part.what, leaver, heir, amount, "inheritance", inherited=True))
    due = [
        (*(books.successor(who, entry.amends) for who in (it.giver, it.taker)), -it.amount, it.purpose)
        for it in parts
        if it.what is MONEY
    ]
    paid = [each[2:6] for each in books.payments if each.entry == entry.number]
    for payer, payee, amount, purpose in (*due, *paid):
        if (payee, payer) in unpaid:
            payer, payee, amount = payee, payer, -amount
        earlier, purpose = unpaid.get((payer, payee), (0, purpose))
        unpaid[payer, payee] = earlier + amount, purpose
    rest = [Part(entry.number, None, MONEY, *sides, *terms) for sides, terms in unpaid.items()]
    totals = Counter()
    for part in passed:
        totals[part._replace(amount=0)] += part.amount
    passed = [part._replace(amount=amount) for part, amount in totals.items()]
    return [part for part in (*parts, *passed, *rest) if part.amount and part.giver != part.taker]
