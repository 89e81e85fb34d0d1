"""What is still secret, in `status` and in dossiers. Only a view with the GM's secrets laid over it shows any."""

from ledger.engine.view import View
from ledger.secrets.overlay import Overlay
from projections.documents.report import Report
from projections.documents.text import section
from projections.secrets.unrevealed import NOTE, described, unrevealed_lines

MOST_IN_STATUS = 8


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
