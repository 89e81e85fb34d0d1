"""Which entry `--at` means."""

import re
from collections.abc import Callable

from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.world.calendar import Moment
from ledger.world.sessions import Session
from projections.model.read_model import ReadModel


def entry_at(view: View, model: Callable[[], ReadModel], text: str) -> int:
    """An entry's number, or the last entry of a day or a game session."""
    if re.fullmatch(r"[0-9]{1,18}", text.strip()):
        return view.check_entry(int(text))
    moment = Moment.read(text)
    moment.check_past(view)
    if moment.unit == "session":
        session = view.load(Session, str(moment.number))
        if not session.exists:
            raise BadInput(f"There is no game session {moment.number} in this ledger.")
        return session.last_entry or view.head.number
    rows = model().query(
        "SELECT entry FROM entries WHERE day <= ? ORDER BY entry DESC LIMIT 1", moment.number
    )
    if not rows:
        raise BadInput(f"The ledger starts on day {view.entry(1).header.day}, after day {moment.number}.")
    return int(rows[0][0])
