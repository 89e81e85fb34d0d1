"""The end of a day or a game session as it is now known (G18).

Each choice of corrections is tried on a whole copy of the books, and a counter is played again from its beginning.
"""

import copy
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.simulation.model import counters
from tests.simulation.model.books import WORLD
from tests.simulation.model.placed import MONEY, Part, place

BOOKS = {"held", "value", "own most", "counter", "debt", "schedule", "secret", "secret move"}
# What an undo takes back with them.
BESIDES = {"kind", "name", "retired", "joined", "bequest"}


class Known(NamedTuple):
    books: object
    counted: set
    # The entries that would leave someone below zero, and those that name what was then secret.
    left_out: set
    unseen: set
    # Whether a thing had to be made up from elsewhere among what its owner carried.
    is_repacked: bool

    @property
    def uncounted(self):
        return self.left_out | self.unseen


def on_day(books, day):
    last = max(number for number, each in books.entries.items() if each.recorded_day <= day)
    return _Hindsight(books, books.as_of(day), last, lambda at: at[2] <= day).known()


def after_session(books, number):
    last = books.get("session", number).ended or len(books.entries)
    return _Hindsight(
        books, books.as_it_stood(last), last, lambda at: at[1] and at[3] and at[0] < last
    ).known()


def _moved(books, entry):
    """What an entry moved when it was recorded."""
    paid = [each for each in books.payments if each.entry == entry.number]
    held = [
        (key, (after or 0) - (before or 0))
        for key, (before, after) in entry.changes.items()
        if key[0] == "held"
    ]
    return [
        *(Part(entry.number, None, MONEY, *each[2:5]) for each in paid),
        *(Part(entry.number, None, item, WORLD, holder, more) for (_, item, holder), more in held),
    ]


class _Hindsight:
    def __init__(self, books, then, last, belongs):
        self.books, self.then, self.last = books, then, last
        self.has = lambda anchor, day=None: anchor <= last or belongs(place(books, anchor, day))
        # By the entry that they all bear on.
        self.later = defaultdict(list)
        for entry in (each for each in books.entries.values() if each.number > last):
            if self._reaches_back(entry):
                self.later[self._root(entry).number].append(entry)
        self.gains = {root: self._gains(entries) for root, entries in self.later.items()}

    def _root(self, entry):
        earlier = entry.undoes or entry.amends
        return self._root(self.books.entries[earlier]) if earlier else entry

    def _is_void(self, entry):
        """Undone, or all that it did was to pass on to an heir what an undone entry brought."""
        passed = self.books.get("passed on", entry.number)
        return entry.number in self.books.undone or bool(
            passed and self._is_void(self.books.entries[passed[2]])
        )

    def _reaches_back(self, entry):
        root = self._root(entry)
        is_of_the_books = root.counted or _moved(self.books, root) or BOOKS & {key[0] for key in root.changes}
        if self._is_void(entry) or not (is_of_the_books or root.rested):
            return False
        if entry.undoes:
            return entry.undoes <= self.last
        return self.has(root.number) or any(self.has(*each[:2]) for each in (*entry.parts, *entry.owings))

    def _parts(self, entry):
        if entry.undoes:
            carried = [each for each in self.books.payments if each.entry == entry.number and each.carried_by]
            undone = _moved(self.books, self.books.entries[entry.undoes])
            return [
                *(each._replace(amount=-each.amount) for each in undone),
                *(Part(each.carried_by, None, MONEY, *each[2:5]) for each in carried),
            ]
        return entry.parts if entry.amends else _moved(self.books, entry)

    def _gains(self, entries):
        gains = Counter()
        for part in (part for entry in entries for part in self._parts(entry) if self.has(*part[:2])):
            gains.update({(part.what, part.giver): -part.amount})
            gains.update({(part.what, part.taker): part.amount})
        return {key: gain for key, gain in gains.items() if gain and (key[0] is MONEY or key[1] != WORLD)}

    def _counts(self, root):
        is_recounted = any(not each.undoes for each in self.later[root])
        entry = self.books.entries[root]
        found = {each[:2] for each in entry.counted if is_recounted}
        if not entry.rested:
            return found
        # A rest brings in nobody who came afterwards, unless it names them.
        return {key for key in found if key[1] in (WORLD, *entry.rested[1]) or self.has(self._made(key[1]))}

    def _made(self, who):
        return next(it.number for it in self.books.entries.values() if ("kind", who) in it.changes)

    def _names(self, root):
        typed = self.books.entries[root].names if root > self.last else ()
        return {*typed, *(who for key in (*self.gains[root], *self._counts(root)) for who in key)} - {MONEY}

    def known(self):
        roots = sorted(self.later, key=lambda root: place(self.books, root))
        unseen = [root for root in roots if any(self.then.get("secret", who) for who in self._names(root))]
        roots = [root for root in roots if root not in unseen]
        counting, before = set(roots), None
        while counting != before:
            before = set(counting)
            for root in reversed(roots):
                if root in counting and self._harms(root, counting):
                    counting.remove(root)
        before = None
        while counting != before:
            before = set(counting)
            for root in roots:
                if root not in counting and not self._harms(root, counting | {root}):
                    counting.add(root)
        books = self._with(counting)
        numbers = [
            {entry.number for root in some for entry in self.later[root]}
            for some in (counting, set(roots) - counting, unseen)
        ]
        return Known(books, *numbers, _repack(books))

    def _harms(self, root, counting):
        books = self._with(counting)
        for (what, who), gain in self.gains[root].items():
            if what is MONEY:
                if gain < 0 and books.purse(who) < 0 and self.books.kind(who) not in ("world", "npc"):
                    return True
            elif _is_short(books, what, who) if gain < 0 else not _owner(books, who):
                return True
            elif any(holder == what for _, holder in books.every("held")):
                there = sum(count for (item, _), count in books.every("held").items() if item == what)
                if (
                    there != 1
                    or not _owner(books, what)
                    or any(_is_short(books, *it) for it in books.every("held"))
                ):
                    return True
        return any(
            counters.value(books, *key) < books.get("counter", key[0]).least for key in self._counts(root)
        )

    def _with(self, counting):
        books = copy.copy(self.then)
        books.facts, books.purses = dict(books.facts), dict(books.purses)
        entries = sorted((entry for root in counting for entry in self.later[root]), key=lambda it: it.number)
        for entry in entries:
            if entry.undoes:
                _take_back(books, self.books.entries[entry.undoes])
            elif not entry.amends:
                self._take_late(books, entry)
        for each in (each for entry in entries for each in entry.owings if self.has(*each[:2])):
            _add_to_debt(books, each.debt, each.field, each.more)
        for root in counting:
            for (what, who), gain in self.gains[root].items():
                if what is MONEY:
                    books.purses[who] = books.purse(who) + gain
                else:
                    books.facts["held", what, who] = books.get("held", what, who, default=0) + gain
        books.facts = {key: fact for key, fact in books.facts.items() if key[0] != "held" or fact}
        for key in {key for root in counting for key in self._counts(root)}:
            kept = self._played_again(books, counting, *key)
            # A rest gives no counter to a thing that had none.
            rests = (self.books.entries[root].rested for root in counting if key in self._counts(root))
            if kept and (books.get("value", *key) or not all(rests)):
                books.facts["value", *key] = kept
        return books

    def _take_late(self, books, entry):
        known = self.books.as_it_stood(entry.number)
        for who in (who for who in self._names(entry.number) if not books.kind(who)):
            first = self.books.as_it_stood(self._made(who))
            books.facts |= {
                key: fact for key, fact in first.facts.items() if key in {("joined", who), ("counter", who)}
            }
            books.facts |= {("kind", who): known.kind(who), ("name", who): known.name(who)}
        for (kind, *key), (before, after) in entry.changes.items():
            if (kind == "own most" and after is not None) or (
                kind in ("debt", "schedule") and before is None
            ):
                books.facts[kind, *key] = after
            elif kind == "schedule" and (running := books.get(kind, *key)):
                books.facts[kind, *key] = running._replace(due=None)
            elif kind == "debt":
                _add_to_debt(books, *key, "paid", after.paid - before.paid)
            elif kind in ("value", "own most") and after is None:
                books.facts.pop((kind, *key), None)

    def _played_again(self, known, counting, counter, holder):
        books = self.books
        undone = {it.undoes for root in counting for it in self.later[root]}
        undone |= {number for number, undo in books.undone.items() if undo <= self.last}
        order = counters.in_order(books, (it for it in range(2, self.last + 1) if it not in undone))
        order += [(place(books, root), root) for root in counting if root > self.last]
        return counters.played(
            books, known, order, counter, holder, lambda number: books if number in counting else self.then
        )


def _take_back(books, entry):
    for key, (before, _) in entry.changes.items():
        if key[0] in (BOOKS | BESIDES) - {"held"}:
            books.facts.pop(key, None)
            books.facts |= {} if before is None else {key: before}


def _add_to_debt(books, number, field, more):
    if debt := books.get("debt", number):
        books.facts["debt", number] = debt._replace(**{field: getattr(debt, field) + more})


def _owner(books, holder, passed=()):
    """None for a container that nobody has, that is one of several, or that is inside itself."""
    if books.kind(holder) != "item":
        return holder
    outer = [who for (item, who), count in books.every("held").items() if item == holder and count > 0]
    there = sum(count for (item, _), count in books.every("held").items() if item == holder)
    is_placed = outer and outer[0] not in passed and there <= 1
    return _owner(books, outer[0], (*passed, holder)) if is_placed else None


def _carried_with(books, item, holder):
    owner = _owner(books, holder)
    return [
        who for each, who in books.every("held") if each == item and owner and _owner(books, who) == owner
    ]


def _is_short(books, item, holder):
    if books.get("held", item, holder, default=0) >= 0:
        return False
    return sum(books.get("held", item, who) for who in _carried_with(books, item, holder) or [holder]) < 0


def _repack(books):
    short = [key for key, count in books.every("held").items() if count < 0]
    for item, holder in short:
        for who in _carried_with(books, item, holder):
            taken = max(min(books.get("held", item, who), -books.get("held", item, holder)), 0)
            books.facts["held", item, who] -= taken
            books.facts["held", item, holder] += taken
    books.facts = {key: fact for key, fact in books.facts.items() if key[0] != "held" or fact}
    return bool(short)
