"""What is still secret, in `status` and in dossiers. Only a view with the GM's secrets laid over it shows any."""

from ledger.engine.view import View
from ledger.secrets.overlay import Overlay
from projections.documents.answer import Answer
from projections.documents.blocks import section
from projections.documents.templates import say
from projections.secrets.unrevealed import NOTE, described, unrevealed_lines

MOST_IN_STATUS = 8


def status(view: View, party: str | None) -> Answer:
    """All that no longer hold, and the latest few of the rest, without the changes that followed them."""
    if not isinstance(view.timeline, Overlay):
        return Answer()
    own = [each for each in view.timeline.preparations if not (each.problem or each.plan.follows)]
    broken = [each for each in view.timeline.preparations if each.problem]
    shown = described(view, [*broken, *own[-MOST_IN_STATUS:]])
    more = say("There are more: `reveal --gm`.") if len(own) > MOST_IN_STATUS else None
    return Answer(
        {"unrevealed": shown}, section("unrevealed", "Not yet revealed", unrevealed_lines(shown), more)
    )


def sheet(view: View, ref: str, gm: bool) -> Answer:
    """The secret entries that tell of someone. Notes are listed with their other notes."""
    if not isinstance(view.timeline, Overlay):
        return Answer()
    shown = described(view, view.timeline.telling_of.get(ref, ()))
    lines = unrevealed_lines(each for each in shown if each.action != NOTE)
    return Answer({"unrevealed": shown}, section("unrevealed", "Not yet revealed", lines))
