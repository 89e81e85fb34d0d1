"""Where in the story an entry belongs, when `--happened` says that it was recorded late."""

from typing import NamedTuple

from ledger.world.calendar import Moment
from ledger.world.heirs import PASS_ON
from projections.model.batches import Batches
from projections.model.wording import Worded

LATEST = (
    "SELECT entry, day, session, action FROM entries WHERE {} AND position = entry ORDER BY {} DESC LIMIT 1"
)


class Place(NamedTuple):
    day: int
    session: int | None
    # The entry that it comes after.
    position: int


class Places:
    """A late entry goes at the end of its day or game session. The day gives the game session, and the other way round."""

    def __init__(self, earlier: Batches) -> None:
        self.earlier = earlier
        # An import brings thousands of late entries in a row, and none of them moves the others.
        self._found: dict[tuple[Moment, str], Place | None] = {}

    def of(self, entry: Worded) -> tuple[int, int | None, int]:
        own = self._as_given(entry)
        if entry.action != PASS_ON:
            return own
        # What passes to an heir goes with the retirement, though never before the late entry that brought it.
        sql = "SELECT on_day, in_session, position FROM entries WHERE entry = ?"
        retirement = Place(*self.earlier.execute(sql, entry.corrects).fetchone())
        return own if entry.happened and own[2] >= retirement.position else retirement

    def _as_given(self, entry: Worded) -> tuple[int, int | None, int]:
        moment = Moment.read(entry.happened) if entry.happened else None
        if moment and moment.number != getattr(entry, moment.unit):
            key = (moment, entry.party)
            if key not in self._found:
                self._found[key] = (
                    _on_day(moment.number, entry.party, self.earlier)
                    if moment.unit == "day"
                    else _in_session(moment.number, self.earlier)
                )
            if place := self._found[key]:
                return place
        self._found.clear()
        return (
            entry.day,
            moment.number if moment and moment.unit == "session" else entry.session,
            entry.number,
        )


def _in_session(number: int, earlier: Batches) -> Place | None:
    last = earlier.execute(LATEST.format("in_session = ?", "entry"), number).fetchone()
    if last:
        return _beside(last)
    # A game session from before the ledger, or one whose number was skipped.
    sql = "SELECT entry, day FROM entries WHERE in_session > ? AND position = entry ORDER BY in_session, entry LIMIT 1"
    following = earlier.execute(sql, number).fetchone()
    return Place(following[1], number, following[0] - 1) if following else None


def _on_day(day: int, party: str, earlier: Batches) -> Place:
    last = _last_by(day, earlier)
    if last is None:
        return Place(day, None, 0)
    # A game session that merely opened on that day, and then moved the calendar on, did not play it.
    in_play = "session IS NOT NULL AND action NOT IN ('session.start', 'chance.cut')"
    played = LATEST.format(f"day = ? AND party = ? AND entry > ? AND {in_play}", "entry")
    if found := earlier.execute(played, day, party, _last_by(day - 1, earlier) or 0).fetchone():
        return _beside(found)
    # The day may have gone by in the middle of one of the party's game sessions.
    latest = (
        "SELECT max(entry) FROM entries WHERE action = ? AND party = ? AND entry <= ? AND undone_by IS NULL"
    )
    start, end = (
        earlier.execute(latest, action, party, last).fetchone()[0] or 0
        for action in ("session.start", "session.end")
    )
    if start <= end:
        return Place(day, None, last)
    return Place(
        day, earlier.execute("SELECT session FROM entries WHERE entry = ?", start).fetchone()[0], last
    )


def _last_by(day: int, earlier: Batches) -> int | None:
    """The last entry up to the end of a day. An undo can turn the days back, so those before it do not count."""
    undo = earlier.execute(LATEST.format("action = 'journal.undo' AND +day <= ?", "entry"), day).fetchone()
    since = LATEST.format("day <= ? AND +entry >= ?", "day DESC, entry")
    last = earlier.execute(since, day, undo[0] if undo else 0).fetchone()
    return int(last[0]) if last else None


def _beside(last: tuple[int, int, int | None, str]) -> Place:
    entry, day, session, action = last
    return Place(day, session, entry - (action == "session.end"))
