"""The moment at which a report's days or game sessions end."""

from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.world.calendar import Moment, today
from ledger.world.session import Session
from ledger.world.tally import Tally
from projections.history.log import Filter, number_range
from projections.model.partway import last_begun
from projections.model.read_model import ReadModel
from projections.past.hindsight import as_now_known, hindsight_of


def at_the_end_of(wanted: Filter, view: View, model: ReadModel, *, gm: bool) -> View:
    """As it is now known. With both days and game sessions, it is whichever ends first."""
    hindsight, known = hindsight_of(view), view
    if hindsight:
        known = hindsight.record.view
    elif view.timeline.partway:
        known = View(Timeline(view.timeline.store, last_begun(view)))
    ends: list[Moment | int | None] = []
    if wanted.session is not None:
        first, last = number_range(wanted.session, "--session")
        if last <= view.load(Tally, "session").last:
            ends.append(_session_that_ends(view, model, first, last))
    if wanted.day is not None and (day := number_range(wanted.day, "--day")[1]) < today(view):
        ends.append(Moment("day", day) if day >= view.entry(1).header.day else 1)
    views = [
        view.as_of(end) if isinstance(end, int) else as_now_known(known, model, end, gm=gm)
        for end in ends
        if end
    ]
    if len(views) > 1:
        views.sort(key=lambda each: (each.head.number, today(each)))
    return views[0] if views else view


def _session_that_ends(view: View, model: ReadModel, first: int, last: int) -> Moment | None:
    """Parties can play side by side, so it need not have the highest number. None while one is under way."""
    sql = "SELECT DISTINCT in_session FROM entries WHERE in_session BETWEEN ? AND ?"
    numbers = (str(number) for (number,) in model.query(sql, first, last))
    if sessions := [each for each in view.load_each(Session, numbers) if each.exists]:
        latest = max(sessions, key=lambda each: each.last_entry or view.head.number + 1)
        return Moment("session", int(latest.key)) if latest.last_entry else None
    # They came before the ledger, or their numbers were skipped.
    return Moment("session", last)
