"""Counters (G13)."""

import math
from typing import NamedTuple

from tests.simulation.model.books import WORLD, require
from tests.simulation.model.money import present
from tests.simulation.model.typed import belongs_to, command


class Counter(NamedTuple):
    of: str
    start: int
    least: int
    most: float
    reset: str | None


def value(books, counter, holder):
    """What was last put there, unless a new day or game session has returned it to its start since."""
    rules = books.get("counter", counter)
    kept, entry, day = books.get("value", counter, holder, default=(None, 0, 0))
    begun = [each for each in books.every("session").values() if each.started > entry]
    lapsed = {
        "day": day != books.today,
        "session": any(each.party == books.party_of(holder, each.started) for each in begun),
    }
    return _start(books, counter, holder) if kept is None or lapsed.get(rules.reset) else kept


def _start(books, counter, holder):
    return books.get("own most", counter, holder, default=books.get("counter", counter).start)


def _most(books, counter, holder):
    return books.get("own most", counter, holder, default=books.get("counter", counter).most)


def _put(books, counter, holder, new):
    require(books.get("counter", counter).least <= new <= _most(books, counter, holder), "G13")
    books.facts["value", counter, holder] = new, books.entry.number, books.today


def _holders(books, counter, names):
    holders, of = [books.find(each) for each in names], books.get("counter", counter).of
    if holders:
        belongs_to(books, *holders)
        return holders
    if of == "character":
        return present(books)
    return [WORLD if of == "world" else belongs_to(books, must_be_clear=True)]


@command("counter new")
def new(books, name, of="character", start=0, least=0, most=None, reset=None):
    most = int(most) if most else math.inf
    books.facts["counter", books.make("counter", name)] = Counter(of, int(start), int(least), most, reset)


@command("counter add")
def add(books, name, amount, *names):
    counter = books.find(name)
    for holder in _holders(books, counter, names):
        new = min(value(books, counter, holder) + int(amount), _most(books, counter, holder))
        _put(books, counter, holder, max(new, books.get("counter", counter).least))


@command("counter spend")
def spend(books, name, amount, *names):
    counter = books.find(name)
    for holder in _holders(books, counter, names):
        _put(books, counter, holder, value(books, counter, holder) - int(amount))


@command("counter set")
def put(books, name, amount, *names, most=None):
    counter = books.find(name)
    for holder in _holders(books, counter, names):
        if most:
            books.facts["own most", counter, holder] = int(most)
        _put(books, counter, holder, int(amount))


@command("counter reset")
def rest(books, word, *names):
    holders = [books.find(each) for each in names]
    belongs_to(books, *holders)
    for counter, holder in books.every("value"):
        start = _start(books, counter, holder)
        is_theirs = books.get("counter", counter).reset == word and holder in (holders or [holder])
        if is_theirs and value(books, counter, holder) != start:
            _put(books, counter, holder, start)
