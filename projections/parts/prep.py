"""Secret preparation. Only a view that has the GM's secrets laid over it shows any."""

from copy import copy

from ledger.engine.view import View
from ledger.journal.encoding import Json, decode
from ledger.journal.steps import Step
from ledger.secrets.overlay import Overlay
from projections.formatting import Formatter, Phrase
from projections.prep import described, unrevealed_lines
from projections.report import Report
from projections.text import section

MOST_IN_STATUS = 8


def _kept(formatter: Formatter, values: Json) -> str:
    if formatter.reveal is None:
        return "Something secret is recorded."
    account = decode(formatter.reveal(values["account"]).encode())
    then = copy(formatter)
    then.name = lambda ref: account["names"].get(ref) or formatter.name(ref)
    return f"Secret: {then.headline(map(Step.from_stored, account['steps']))}"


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
    """The latest few, without the changes that followed them."""
    if not isinstance(view.timeline, Overlay):
        return Report()
    own = [each for each in view.timeline.preparations if each.problem or not each.plan.follows]
    shown = described(view, own[-MOST_IN_STATUS:])
    more = ["There are more: `campaign reveal --gm`."] if len(own) > MOST_IN_STATUS else []
    return Report({"unrevealed": shown}, section("Not yet revealed", [*unrevealed_lines(shown), *more]))


def sheet(view: View, ref: str, gm: bool) -> Report:
    """The secret entries that tell of someone."""
    if not isinstance(view.timeline, Overlay):
        return Report()
    about = (each for each in view.timeline.preparations if repr(ref) in repr(each.steps))
    shown = described(view, about)
    return Report({"unrevealed": shown}, section("Not yet revealed", unrevealed_lines(shown)))
