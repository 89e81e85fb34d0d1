"""G13, G18: how things stood at the day or game session that a late entry belongs to."""

from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.play.attendance import present
from ledger.play.versions import entry_that_made, versions_of
from ledger.world.belonging import beside, is_in_play, on_time
from ledger.world.calendar import Calendar, Moment
from ledger.world.heirs import RETIRE
from ledger.world.names import Named
from ledger.world.session import Session
from ledger.world.sheet import members


def day_of(view: View, moment: Moment) -> int:
    """A game session's is the day on which it ended. One from before the ledger has the ledger's first."""
    if moment.unit == "day":
        return moment.number
    session = view.load(Session, str(moment.number))
    return view.entry(session.last_entry or view.head.number if session.exists else 1).header.day


def is_by_then(view: View, entry: Entry, moment: Moment) -> bool:
    """Whether an entry belongs no later than the end of that day or game session."""
    own = Moment.read(entry.header.happened) if entry.header.happened else None
    if moment.unit == "session" and not own:
        session = view.load(Session, str(moment.number))
        return session.exists and entry.number <= (session.last_entry or view.head.number)
    return (day_of(view, own) if own else entry.header.day) <= day_of(view, moment)


def _last_by(view: View, day: int) -> int:
    """The last entry up to the end of a day, or 0. An undo can turn the days back, so they are not in order."""
    if day < view.entry(1).header.day:
        return 0
    version = max((each.version for each in versions_of(view, Calendar) if each.day <= day), default=0)
    return entry_that_made(view, Calendar, "", version + 1) - 1


def _comes_after(view: View, party: str, moment: Moment) -> int | None:
    """The entry that the party's late one follows in the story: their last in play that day, or else the day's last."""
    if moment.unit == "session":
        session = view.load(Session, str(moment.number))
        return session.last_entry - 1 if session.party == party and session.last_entry else None
    if moment.number >= view.load(Calendar).day:
        return None
    last = _last_by(view, moment.number)
    for entry in on_time(view, last):
        if entry.header.day < moment.number:
            break
        if is_in_play(entry.header, moment.number, party):
            return beside(entry).after
    return last


def _had_left(view: View, pc: str, moment: Moment) -> bool:
    """By a retirement that was recorded late. On its own day or in its game session, what they did came first."""
    named = view.load(Named, pc)
    for entry in reversed(view.entries(view.timeline.touching(named.id, 0))) if named.retired else ():
        header = entry.header
        if header.action == RETIRE and header.args["who"] == pc and not view.undone_by(entry.number):
            return header.happened not in (None, str(moment)) and is_by_then(view, entry, moment)
    return False


def present_at(view: View, party: str, moment: Moment) -> list[str]:
    """Those who were there, with any whose own adding was recorded late. Before the party had anyone, it is today's."""
    if not (last := _comes_after(view, party, moment)) or not members(then := view.as_of(last), party):
        return present(view, party)
    newer = (pc for pc in members(view, party) if not then.load(Named, pc).name)
    adding = ((pc, view.entry(next(view.timeline.touching(Named.blank(pc).id, last)))) for pc in newer)
    return [
        *(pc for pc in present(then, party) if view.load(Named, pc).name and not _had_left(view, pc, moment)),
        *(pc for pc, entry in adding if entry.header.happened and is_by_then(view, entry, moment)),
    ]
