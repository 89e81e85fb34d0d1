"""G10, G15: who has taken the place of a retired character."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.view import View
from ledger.world.names import Named


class Bequest(NamedTuple):
    # The entry that retired them.
    entry: int
    who: str
    heir: str


def next_bequest(view: View, ref: str, after: int) -> Bequest | None:
    """The first time since that entry that they retired and named an heir. Only the journal keeps the heir."""
    named = view.rely_on(Named, ref)
    if not (named.retired or named.has_returned):
        return None
    for number in view.timeline.touching(named.id, after):
        header = view.entry(number).header
        is_theirs = header.action == "character.retire" and header.args["who"] == ref
        if is_theirs and header.args.get("heir") and view.undone_by(number) is None:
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
