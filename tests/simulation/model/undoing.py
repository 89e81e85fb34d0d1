"""Undo (G6, G15)."""

import shlex
from collections import Counter

from tests.simulation.model import items
from tests.simulation.model.books import require
from tests.simulation.model.typed import command

NEVER = {"init", "session end", "reveal"}
AT_ANY_AGE = {"pay", "split"}


@command("undo")
def undo(books, number):
    number, entry = int(number), books.entry
    undone = books.entries[number]
    require(books.is_live(number) and undone.command not in NEVER, "G6")
    later = [books.entries[each] for each in range(number + 1, entry.number) if books.is_live(each)]
    made = {key[1] for key in undone.changes if key[0] == "kind"}
    require(
        not any(number in (each.amends, each.adds_to) or each.names & made for each in later),
        "a later entry needs it",
    )
    # The manual does not list all that a later entry depends on.
    entry.may_be_refused = bool(later) and undone.command not in AT_ANY_AGE
    entry.undoes, entry.party = number, entry.party or undone.party
    books.undone[number] = entry.number
    for key, (before, after) in undone.changes.items():
        if books.facts.get(key) != after:
            # A number that has been passed stays used.
            require(key[0] == "count of", "it has changed since")
        elif before is None:
            del books.facts[key]
        else:
            books.facts[key] = before
    _pay_back(books, number)
    require(all(books.purse(who) == 0 for who in made), "their purse is not as it began")
    # This refuses to leave a secret move without its item.
    items.secret_holdings(books)
    _things_to_heirs(books, undone)


def _pay_back(books, number):
    first, payments = len(books.payments), list(books.payments)
    for each in reversed(payments):
        if each.entry == number:
            books.pay(each.payee, each.payer, each.amount, each.purpose, reverses=True)
    for each in payments:
        if each.carried_by == number:
            books.pay(each.payee, each.payer, each.amount, "inheritance", carried_by=number)
    net = Counter()
    for each in books.payments[first:]:
        net.update({each.payer: -each.amount, each.payee: each.amount})
    for who, got in net.items():
        for retirement, *sides in books.heirs(who, number):
            books.pay(
                *(sides if got > 0 else reversed(sides)), abs(got), "inheritance", carried_by=retirement
            )


def _things_to_heirs(books, undone):
    for (kind, *key), (before, after) in undone.changes.items():
        back = kind == "held" and (before or 0) - (after or 0)
        if back > 0 and (heir := books.successor(key[1], undone.number)) != key[1]:
            item, who, heir = (shlex.quote(books.name(each)) for each in (*key, heir))
            books.entry.followed_by.append(f"item give {item} --from {who} --to {heir} --count {back}")
