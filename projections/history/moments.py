"""Which moment `--at` means."""

import re
from collections.abc import Callable

from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.world.calendar import Moment
from ledger.world.session import Session
from projections.model.read_model import ReadModel


def view_at(view: View, model: Callable[[], ReadModel], text: str) -> View:
    """The campaign after an entry, or at the end of a day or a game session."""
    if re.fullmatch(r"[0-9]{1,18}", text.strip()):
        return view.as_of(view.check_entry(int(text)))
    moment = Moment.read(text)
    moment.check_past(view)
    if moment.unit == "session":
        session = view.load(Session, str(moment.number))
        if not session.exists:
            raise BadInput(f"There is no game session {moment.number} in this ledger.")
        return view.as_of(session.last_entry or view.head.number)
    sql = "SELECT entry, day FROM entries WHERE day <= ? AND entry <= ? ORDER BY entry DESC LIMIT 1"
    rows = model().query(sql, moment.number, view.head.number)
    if not rows:
        raise BadInput(f"The ledger starts on day {view.entry(1).header.day}, after day {moment.number}.")
    entry, day = rows[0]
    if day == moment.number:
        return view.as_of(entry)
    # It brings in debts and schedules, which no other moment needs.
    from ledger.dues.waits import end_of_day

    return end_of_day(view, entry + 1, moment.number)
