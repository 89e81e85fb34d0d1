"""Counters (G13)."""

import copy
import math
from typing import NamedTuple

from tests.simulation.model.books import WORLD, Change, require
from tests.simulation.model.items import require_single
from tests.simulation.model.money import present
from tests.simulation.model.placed import place
from tests.simulation.model.typed import belongs_to, command


class Counter(NamedTuple):
    of: str
    start: int
    least: int
    most: float
    reset: str | None
    stated: bool


def _kept(books, counter, holder):
    """What was last put there, unless a new day or game session has returned it to its start since."""
    kept, entry, day = books.get("value", counter, holder, default=(None, 0, 0))
    begun = [each for each in books.every("session").values() if each.started > entry]
    lapsed = {
        "day": day != books.today,
        "session": any(each.party == books.party_of(holder, each.started) for each in begun),
    }
    return None if lapsed.get(books.get("counter", counter).reset) else kept


def value(books, counter, holder):
    kept = _kept(books, counter, holder)
    return start_of(books, counter, holder) if kept is None else kept


def start_of(books, counter, holder):
    rules, own = books.get("counter", counter), books.get("own most", counter, holder)
    return rules.start if own is None else min(rules.start, own) if rules.stated else own


def most_of(books, counter, holder):
    return books.get("own most", counter, holder, default=books.get("counter", counter).most)


def _put(books, counter, holder, new):
    require(books.get("counter", counter).least <= new <= most_of(books, counter, holder), "G13")
    books.facts["value", counter, holder] = new, books.entry.number, books.today


def after(change, had, number):
    if change.how == "add":
        return min(had + number, change.most) if number > 0 else min(had, max(had + number, change.least))
    if change.how == "keep":
        return max(change.least, min(had, change.most))
    return had - number if change.how == "spend" else number


def _change(books, counter, holder, how, number=None):
    if books.kind(holder) == "item":
        require_single(books, holder)
    had, bounds = (
        value(books, counter, holder),
        (books.get("counter", counter).least, most_of(books, counter, holder)),
    )
    change = Change(
        counter, holder, how, number, had if _kept(books, counter, holder) is None else None, *bounds
    )
    books.entry.counted.append(change)
    if not books.entry.work_in:
        _put(books, counter, holder, after(change, had, number))


def amend(books, number, right):
    """G15: each has what they would have had, if the entry had been right all along."""
    changes = books.entries[number].counted
    first = changes[0]
    require(right != books.get("right number", number, default=first.number), "nothing changes")
    require(first.how != "set" or all(it.least <= right <= it.most for it in changes), "out of bounds")
    require(right > 0 or first.how != "spend", "nothing is spent")
    books.facts["right number", number] = right
    for counter, holder, *_ in changes:
        if _kept(books, counter, holder) is None:
            continue
        if (had := _today(books, counter, holder)) != value(books, counter, holder):
            _put(books, counter, holder, had)


def work_in(books):
    """G18: each has what they would have had, if the entry had been recorded on time."""
    entry = books.entry
    for counter, holder, how, number, _, least, most in entry.counted:
        require(entry.rested or how != "set" or least <= number <= most, "G13")
        if how == "spend":
            so_far = [
                it for it in _standing_entries(books) if it <= (place(books, entry.number), entry.number)
            ]
            require(played(books, books, so_far, counter, holder)[0] >= least, "G13")
        if (had := _today(books, counter, holder)) != value(books, counter, holder) or not entry.rested:
            _put(books, counter, holder, had)


def _standing_entries(books):
    return in_order(books, filter(books.is_live, books.entries))


def _today(books, counter, holder):
    now = copy.copy(books)
    kept = played(books, books, _standing_entries(books), counter, holder)
    now.facts = books.facts | {("value", counter, holder): kept or (None, 0, 0)}
    return value(now, counter, holder)


def in_order(books, numbers):
    """Each entry with the place at which it took effect."""
    return [(place(books, it) if books.entries[it].work_in else (it, False), it) for it in numbers]


def played(books, known, order, counter, holder, amounts=None):
    """What is kept after these entries. `amounts` gives the books that have an entry's right number."""
    kept, own_most = None, {}
    for at, number in sorted(order):
        entry, is_late = books.entries[number], at[1]
        changes = [each for each in entry.counted if each[:2] == (counter, holder)]
        if entry.undoes or entry.amends:
            continue
        if entry.changes.get(("value", counter, holder), (0, 0))[1] is None:
            kept = None
        if not (changes or entry.rested):
            continue
        now = books.as_it_stood(at[0])
        if ("own most", counter, holder) in entry.changes and is_late:
            own_most = {("own most", counter, holder): entry.changes["own most", counter, holder][1]}
        now.facts = {("counter", counter): known.get("counter", counter)} | now.facts | own_most
        now.facts["day",] = entry.late.day if is_late else now.today
        may_rest = kept or books.kind(holder) != "item"
        if may_rest and entry.rested and is_rested(now, counter, holder, *entry.rested):
            changes = [Change(counter, holder, "set", start_of(now, counter, holder), None)]
        for change in changes:
            now.facts["value", counter, holder] = kept or (None, 0, 0)
            right = (amounts(number) if amounts else books).get("right number", number, default=change.number)
            least, most = now.get("counter", counter).least, most_of(now, counter, holder)
            had = value(now, counter, holder)
            if change.how == "keep" and entry.command == "item identify":
                had = change.fresh
            kept = after(change._replace(least=least, most=most), had, right), at[0], now.today
            kept = min(kept[0], most), *kept[1:]
    return kept and (min(kept[0], most_of(known, counter, holder)), *kept[1:])


def _holders(books, counter, names):
    holders, of = [books.find(each) for each in names], books.get("counter", counter).of
    if holders:
        belongs_to(books, *holders)
        return holders
    if of == "character":
        return present(books)
    return [WORLD if of == "world" else belongs_to(books, must_be_clear=True)]


@command("counter new")
def new(books, name, of="character", start=None, least=0, most=None, reset=None):
    terms = Counter(
        of, int(start or 0), int(least), int(most) if most else math.inf, reset, start is not None
    )
    books.facts["counter", books.make("counter", name)] = terms


@command("counter change")
def change(books, name, most):
    counter = books.find(name)
    rules = books.get("counter", counter)
    require(int(most) != rules.most and rules.start <= int(most), "G13")
    books.facts["counter", counter] = rules._replace(most=int(most))
    for each, holder in books.every("value"):
        if each == counter:
            _change(books, counter, holder, "keep")


@command("counter add", "counter spend", "counter set")
def count(books, name, amount, *names, most=None):
    counter = books.find(name)
    if books.entry.happened and not most:
        books.entry.work_in = work_in
    for holder in _holders(books, counter, names):
        if most:
            books.facts["own most", counter, holder] = int(most)
        _change(books, counter, holder, books.entry.command.split()[1], int(amount))


def is_rested(books, counter, holder, word, named):
    """What a party holds in common rests with any of its PCs."""
    resting = [*named, *map(books.party_of, named)]
    return books.get("counter", counter).reset == word and (not named or books.owner(holder) in resting)


@command("counter reset")
def rest(books, word, *names):
    holders = [books.find(each) for each in names]
    belongs_to(books, *holders)
    books.entry.rested, books.entry.work_in = (word, holders), books.entry.happened and work_in
    for counter, holder in books.every("value"):
        start = start_of(books, counter, holder)
        if is_rested(books, counter, holder, word, holders):
            books.entry.counted.append(Change(counter, holder, "set", start, None))
            if value(books, counter, holder) != start and not books.entry.happened:
                _put(books, counter, holder, start)
