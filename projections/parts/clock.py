"""The words for a clock's steps. A clock is a counter, so its views are with theirs."""

from ledger.journal.encoding import Json
from projections.formatting import Formatter, Phrase


def _ticked(formatter: Formatter, values: Json) -> str:
    moves = "goes on" if values["segments"] > 0 else "goes back"
    now = (
        "It is full."
        if values["value"] == values["high"]
        else f"It stands at {values['value']} of {values['high']}."
    )
    template = 'The clock "{clock:name}" {moves} by {by}[ for {purpose}]. {now}'
    return formatter.fill(template, values | {"moves": moves, "by": abs(values["segments"]), "now": now})


PHRASES: dict[str, Phrase] = {
    "clock.made": 'The clock "{clock:name}" is set going, with {high:#segment}.',
    "clock.ticked": _ticked,
}
