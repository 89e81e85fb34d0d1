"""Characters, accounts, parties and game sessions (G7, G10)."""

from typing import NamedTuple

from tests.simulation.model import items, story
from tests.simulation.model.books import FIRST_PARTY, WORLD, require
from tests.simulation.model.money import Dealing
from tests.simulation.model.typed import belongs_to, command, cp


class Session(NamedTuple):
    party: str
    started: int
    ended: int | None = None


@command("pc add", "npc add", "account add", "party add")
def add(books, name, purse=None, player=None):
    who = books.make(books.entry.command.split()[0], name)
    if books.kind(who) == "pc":
        books.facts["joined", who] = ((books.entry.number, belongs_to(books)),)
    if purse:
        Dealing(WORLD, (who,), cp(purse), "opening purse").make(books)


@command("pc set")
def move(books, name):
    who = books.find(name)
    books.facts["joined", who] += ((books.entry.number, books.entry.party),)


@command(*(f"{kind} rename" for kind in ("pc", "npc", "account", "party", "item", "counter")))
def rename(books, old, new):
    books.facts["name", books.find(old)] = new


@command("pc retire")
def retire(books, name, heir=None):
    who, heir = books.find(name), heir and books.find(heir)
    require(who != heir and not books.get("retired", who), "G10")
    belongs_to(books, who)
    books.facts["retired", who] = True
    if heir:
        books.facts["bequest", books.entry.number] = who, heir
        books.pay(who, heir, books.purse(who), "inheritance")
        for (item, holder), count in books.every("held").items():
            if holder == who:
                items.move(books, item, count, who, heir)


@command("pass on")
def pass_on(books, late, retirement):
    """The entry that the ledger adds after a late one, for an heir."""
    entry, late, retirement = books.entry, books.entries[int(late)], books.entries[int(retirement)]
    who, heir = books.get("bequest", retirement.number)
    books.facts["passed on", entry.number] = who, heir, late.number
    entry.party, entry.adds_to = retirement.party, retirement.number
    entry.names.update((who, heir))
    for what, gain in story.brought(books, late, who).items():
        if what is None:
            books.pay(who, heir, books.can_pay(who, gain), "inheritance")
        elif count := min(gain, books.get("held", what, who, default=0)):
            items.move(books, what, count, who, heir)


@command("pc return")
def come_back(books, name):
    who = books.find(name)
    belongs_to(books, who)
    require(books.facts.pop(("retired", who), None), "they are in play")


@command("session start")
def start_session(books, absent=None):
    absent = absent and books.find(absent)
    party = books.entry.party = books.entry.party or FIRST_PARTY
    require(not books.get("under way", party), "one is under way")
    number = books.facts["under way", party] = books.next_number("session")
    books.facts["session", number] = Session(party, books.entry.number)
    if absent:
        _attend(books, absent, present=False)


@command("session end")
def end_session(books):
    number = books.facts.pop(("under way", belongs_to(books)), None)
    require(number, "none is under way")
    books.facts["session", number] = books.get("session", number)._replace(ended=books.entry.number)


@command("session arrive", "session leave")
def arrive_or_leave(books, name):
    _attend(books, books.find(name), present=books.entry.command == "session arrive")


def _attend(books, who, *, present):
    party = belongs_to(books, who)
    number = books.get("under way", party)
    require(number and books.party_of(who) == party and not books.get("retired", who), "not of this session")
    require(books.get("absent", number, who, default=False) == present, "nothing changes")
    books.facts["absent", number, who] = not present
