"""G10, G15: who has taken the place of a retired character."""

from collections.abc import Iterator
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.world.names import Named

RETIRE, PASS_ON = "character.retire", "character.pass_on"
# Where an inheritance is listed by item, this is its money.
MONEY = ""


class Legacy(Aggregate):
    """Keyed by the entry that passed on what a late one brought. Whatever rests on that relies on this."""

    KIND = "character.legacy"

    def __init__(self) -> None:
        self.who = self.heir = ""

    @event("Left", topic="character.left")
    def leave(self, who: str, heir: str) -> None:
        self.who, self.heir = who, heir


class Bequest(NamedTuple):
    # The entry that retired them, or that added to their retirement.
    entry: int
    who: str
    heir: str


def next_bequest(view: View, ref: str, after: int) -> Bequest | None:
    """The first time since that entry that they retired and named an heir. Only the journal keeps the heir.

    If that entry was recorded late, it may be the one that passed on what it brought them.
    """
    named = view.rely_on(Named, ref)
    if not (named.retired or named.has_returned):
        return None
    for number in view.timeline.touching(named.id, after):
        header = view.entry(number).header
        bequeaths = header.action == RETIRE or (header.action == PASS_ON and header.args["entry"] == after)
        is_theirs = bequeaths and header.args["who"] == ref
        if is_theirs and header.args.get("heir") and view.undone_by(number) is None:
            if header.action == PASS_ON:
                view.rely_on(Legacy, str(number))
            return Bequest(number, ref, header.args["heir"])
    return None


class Homecoming(NamedTuple):
    entry: int
    who: str
    reclaims: bool


def next_homecoming(view: View, ref: str, after: int) -> Homecoming | None:
    """The first time since that entry that they came out of retirement."""
    named = view.rely_on(Named, ref)
    for number in view.timeline.touching(named.id, after) if named.has_returned else ():
        header = view.entry(number).header
        if header.action == "character.return" and header.args["who"] == ref and not view.undone_by(number):
            return Homecoming(number, ref, bool(header.args.get("reclaim")))
    return None


def succession(view: View, ref: str, since: int) -> Iterator[Bequest]:
    """How what they had at that entry has passed from heir to heir. It ends with anyone who is in play."""
    while view.rely_on(Named, ref).retired and (bequest := next_bequest(view, ref, since)):
        yield bequest
        ref, since = bequest.heir, bequest.entry


def successor(view: View, ref: str, since: int) -> str:
    """Who answers now for their part in that entry."""
    return [ref, *(each.heir for each in succession(view, ref, since))][-1]
