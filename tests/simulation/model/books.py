"""What the model knows. A thing's id is its first name."""

import copy
import math
from dataclasses import dataclass, field
from typing import NamedTuple

WORLD = "world"
FIRST_PARTY = "The party"


class No(Exception):
    """The rules refuse this command."""


def require(allowed, why):
    if not allowed:
        raise No(why)


class Payment(NamedTuple):
    entry: int
    # The day on which the money moved, or on which it fell due.
    day: int
    payer: str
    payee: str
    amount: int
    purpose: str
    # Whether it is an undo's paying back, and not what the undo carries to or from an heir.
    reverses: bool = False
    # The retirement because of which an undo carried it.
    carried_by: int | None = None


class Change(NamedTuple):
    """What an entry did to one holder's counter."""

    counter: str
    holder: str
    # add, spend, set, or keep.
    how: str
    number: int | None
    # What they had, if it owed nothing to earlier changes.
    fresh: int | None
    least: float = -math.inf
    most: float = math.inf


class Late(NamedTuple):
    """Where an entry that was recorded late belongs."""

    day: int
    session: int | None
    # The entry that it comes after.
    after: int


@dataclass
class Entry:
    number: int
    command: str
    # The day when it was over.
    recorded_day: int
    party: str | None = FIRST_PARTY
    recorded_session: int | None = None
    # As typed, such as ("day", 4).
    happened: tuple | None = None
    late: "Late | None" = None
    # Each fact that it changed, as (before, after).
    changes: dict = field(default_factory=dict)
    names: set = field(default_factory=set)
    undoes: int | None = None
    amends: int | None = None
    # The retirement that it adds to, if it passes on what a late entry brought.
    adds_to: int | None = None
    # The commands that the ledger adds after it, as entries of their own.
    followed_by: list = field(default_factory=list)
    # How it changed the open items and the counters that last, by (item or counter, holder).
    gains: dict = field(default_factory=dict)
    # What it did to counters, each as a `Change`.
    counted: list = field(default_factory=list)
    # How many scheduled payments were missed in it.
    missed: int = 0
    # If it is an amendment, what it moves as `placed.Part`s, and what it does to debts as `placed.Owing`s.
    parts: list = field(default_factory=list)
    owings: list = field(default_factory=list)
    # If it is a rest, its word and those whom it names.
    rested: tuple | None = None
    # If it is a late change to counters, what makes it once its place is known.
    work_in: object = None
    # Whether the manual leaves the ledger free to refuse it.
    may_be_refused: bool = False

    @property
    def session(self):
        return self.late.session if self.late else self.recorded_session


class Books:
    def __init__(self):
        # By a tuple that starts with the kind of fact. Values are never changed in place.
        self.facts = {("day",): 1, ("kind", WORLD): "world", ("kind", FIRST_PARTY): "party"}
        self.entries = {1: Entry(1, "init", 1)}
        self.payments = []
        self.purses = {}
        self.undone = {}
        # By day, the facts and purses as it ended.
        self.evenings = {}
        # The same after each entry.
        self.records = {1: (dict(self.facts), {})}

    def copy(self):
        other = copy.copy(self)
        vars(other).update({name: copy.copy(value) for name, value in vars(self).items()})
        return other

    def as_of(self, day):
        """The facts and purses at the end of a day, going by when entries were recorded."""
        then = copy.copy(self)
        if day != self.today:
            then.facts, then.purses = self.evenings[day]
        return then

    def as_it_stood(self, number):
        then = copy.copy(self)
        then.facts, then.purses = self.records[number]
        return then

    @property
    def entry(self):
        """The latest, which is the one being made."""
        return self.entries[len(self.entries)]

    @property
    def today(self):
        return self.facts["day",]

    def get(self, *key, default=None):
        return self.facts.get(key, default)

    def every(self, kind):
        """The facts of one kind, by the rest of their keys."""
        return {
            key[1] if len(key) == 2 else key[1:]: fact for key, fact in self.facts.items() if key[0] == kind
        }

    def next_number(self, kind):
        self.facts["count of", kind] = self.get("count of", kind, default=0) + 1
        return self.facts["count of", kind]

    def kind(self, who):
        return self.get("kind", who)

    def ids(self, *kinds):
        return [who for who, kind in self.every("kind").items() if kind in kinds]

    def name(self, who):
        return self.get("name", who, default=who)

    def find(self, name):
        """The id of whatever has that name now."""
        found = next((who for who in self.every("kind") if self.name(who) == name), None)
        require(found, f"nothing is called {name}")
        self.entry.names.add(found)
        return found

    def make(self, kind, name):
        self.facts["kind", name] = kind
        return name

    def is_live(self, number):
        return number not in self.undone and not self.entries[number].undoes

    def purse(self, who):
        return self.purses.get(who, 0)

    def can_pay(self, who, amount):
        """G2: as much of the amount as their purse covers."""
        return amount if self.kind(who) in ("world", "npc") else max(0, min(amount, self.purse(who)))

    def pay(self, payer, payee, amount, purpose, *, day=None, **marks):
        """Purses are checked when the entry is whole."""
        require("party" not in (self.kind(payer), self.kind(payee)), "a party has no purse")
        if amount and payer != payee:
            self.purses[payer] = self.purse(payer) - amount
            self.purses[payee] = self.purse(payee) + amount
            self.payments.append(
                Payment(self.entry.number, day or self.today, payer, payee, amount, purpose, **marks)
            )

    def heirs(self, who, since):
        """G15: each (retirement, PC, heir) by which what they had at that entry has passed on, while they are retired."""
        line = []
        for number, (leaver, heir, *late) in sorted(
            (self.every("bequest") | self.every("passed on")).items()
        ):
            # What a late entry brought passes on by itself.
            if number > since and late in ([], [since]) and leaver == who and self.get("retired", who):
                line.append((number, who, heir))
                who, since = heir, number
        return line

    def successor(self, who, since):
        return [who, *(heir for _, _, heir in self.heirs(who, since))][-1]

    def day_of(self, moment):
        unit, number = moment
        return number if unit == "day" else self.entries[self.get("session", number).ended].recorded_day

    def is_by_then(self, number, moment):
        """Whether an entry belongs no later than the end of a day or a game session."""
        entry = self.entries[number]
        if moment[0] == "session" and not entry.happened:
            return number <= self.get("session", moment[1]).ended
        return self.day_of(entry.happened or ("day", entry.recorded_day)) <= self.day_of(moment)

    def around(self, holder):
        """G12: a holder, each container that it is in, and whoever has the outermost."""
        line = [holder]
        while outer := [who for item, who in self.every("held") if item == line[-1]]:
            require(outer[0] not in line, "it would be inside itself")
            line.append(outer[0])
        return line

    def owner(self, holder):
        return self.around(holder)[-1] if self.kind(holder) == "item" else holder

    def party_of(self, who, at=math.inf):
        """A PC's party at an entry. A party is its own."""
        joined = [party for number, party in self.get("joined", who, default=()) if number <= at]
        return who if self.kind(who) == "party" else joined[-1] if joined else None
