"""Secret preparation. Only a view that has the GM's secrets laid over it shows any."""

from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.secrets.overlay import Overlay
from projections.formatting import Formatter, Phrase
from projections.prep import NOTE, as_made, described, unrevealed_lines
from projections.report import Report
from projections.text import section

MOST_IN_STATUS = 8


def _kept(formatter: Formatter, values: Json) -> str:
    if formatter.reveal is None:
        return "Something secret is recorded."
    return f"Secret: {as_made(formatter, formatter.reveal(values['account']), in_full=False)}"


def _dice(formatter: Formatter, values: Json) -> str:
    if values["seeded"]:
        return "The dice follow from that entry's own seed, which is now public."
    return "The dice were rolled at the table, and typed in then."


PHRASES: dict[str, Phrase] = {
    "prep.kept": _kept,
    "prep.revealed": "Revealed from entry {entry}, day {day}:",
    "prep.dice": _dice,
    "prep.overruled": lambda t, v: f"The GM overruled {' and '.join(v['rules'])}: {v['reason']}",
}


def status(view: View, party: str | None) -> Report:
    """All that no longer hold, and the latest few of the rest, without the changes that followed them."""
    if not isinstance(view.timeline, Overlay):
        return Report()
    own = [each for each in view.timeline.preparations if not (each.problem or each.plan.follows)]
    broken = [each for each in view.timeline.preparations if each.problem]
    shown = described(view, [*broken, *own[-MOST_IN_STATUS:]])
    more = ["There are more: `campaign reveal --gm`."] if len(own) > MOST_IN_STATUS else []
    return Report({"unrevealed": shown}, section("Not yet revealed", [*unrevealed_lines(shown), *more]))


def sheet(view: View, ref: str, gm: bool) -> Report:
    """The secret entries that tell of someone. Notes are listed with their other notes."""
    if not isinstance(view.timeline, Overlay):
        return Report()
    about = (each for each in view.timeline.preparations if repr(ref) in repr(each.steps))
    shown = described(view, about)
    lines = unrevealed_lines(each for each in shown if each.action != NOTE)
    return Report({"unrevealed": shown}, section("Not yet revealed", lines))
