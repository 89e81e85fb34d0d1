"""G18: where in the story an entry will belong, for a rule that must know before the entry is recorded."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.view import View
from ledger.journal.entry import Entry, Header
from ledger.world.calendar import Moment, today
from ledger.world.parties import Sitting

READ_AT_ONCE = 50


class Placed(NamedTuple):
    # The entry that it comes after.
    after: int
    day: int


def place_of(view: View, moment: Moment, party: str) -> Placed | None:
    """As the read model will place it. None for today, or for the game session that the party is in."""
    if moment.unit == "day":
        return None if moment.number == today(view) else _on_day(view, moment.number, party)
    return None if moment.number == view.load(Sitting, party).session else _in_session(view, moment.number)


def on_time(view: View, until: int) -> Iterator[Entry]:
    """The entries up to that one that were not recorded late, the latest first."""
    for last in range(until, 0, -READ_AT_ONCE):
        entries = view.entries(range(max(last - READ_AT_ONCE, 0) + 1, last + 1))
        for entry in sorted(entries, key=lambda each: -each.number):
            moment = Moment.read(entry.header.happened) if entry.header.happened else None
            if not moment or moment.number == getattr(entry.header, moment.unit):
                yield entry


def is_in_play(header: Header, day: int, party: str) -> bool:
    is_play = bool(header.session) and header.action not in ("session.start", "chance.cut")
    return is_play and (header.day, header.party) == (day, party)


def beside(entry: Entry) -> Placed:
    return Placed(entry.number - (entry.header.action == "session.end"), entry.header.day)


def _on_day(view: View, day: int, party: str) -> Placed:
    """After the party's last entry in play on that day, or else at the day's end."""
    last = 0
    for entry in on_time(view, view.head.number):
        header = entry.header
        if header.day <= day:
            last = last or entry.number
        if header.day < day:
            break
        if is_in_play(header, day, party):
            return beside(entry)
    return Placed(last or 1, day)


def _in_session(view: View, number: int) -> Placed | None:
    """One from before the ledger, or whose number was skipped, ends where the next begins."""
    before_the_next = None
    for entry in on_time(view, view.head.number):
        if entry.header.session == number:
            return beside(entry)
        if (entry.header.session or 0) > number:
            before_the_next = Placed(entry.number - 1, entry.header.day)
    return before_the_next
