"""`dispute`."""

from typing import Annotated

from commands.service.arguments import EntryNumber
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option
from ledger.errors import BadInput, Remedies
from ledger.history.disputes import OPEN, Dispute, OpenDispute, RuleOnDispute
from projections.documents.answer import Answer
from projections.documents.blocks import next_up
from projections.documents.templates import say
from projections.history import corrections, disputes
from projections.history.overturned import later_with_the_same

TOPIC = Topic.HISTORY

dispute = Group("Claims that an entry is wrong, and the GM's rulings.", default="list")


@dispute.change("open", players=any_player)
def open_(
    context: Context,
    entry: EntryNumber,
    claim: Annotated[str, Argument("CLAIM", joined=" ")],
    by: Annotated[
        str | None, Option(metavar="NAME", help="The player who makes the claim.", gm_only=True)
    ] = None,
) -> Answer:
    """Put a claim on the record. This cannot be undone."""
    if context.seat:
        report = context.do(OpenDispute(entry, claim, context.seat.player))
        return report.say(say("Next: `replay {}` tells it step by step, and the GM rules.", entry))
    opened = context.perform(OpenDispute(entry, claim, by))
    then = "Next: `replay {}`, then `dispute rule {} --uphold REASON` or the same with --overturn."
    return opened.report.say(next_up(say(then, entry, opened.outcome.id)))


@dispute.change("rule")
def rule(
    context: Context,
    id: Annotated[int, Argument("ID", help="Its number in `@dispute list`.")],
    reason: Annotated[str, Argument("REASON", joined=" ")],
    uphold: Annotated[bool, Option(help="The entry stands.")] = False,
    overturn: Annotated[bool, Option(help="The entry was wrong: list how to put it right.")] = False,
) -> Answer:
    """Rule on a dispute. The ruling changes nothing by itself, and cannot be undone."""
    if uphold == overturn:
        raise BadInput(say("Say which, with either --uphold (the entry stands) or --overturn."))
    ruled = context.perform(RuleOnDispute(id, overturn, reason))
    if overturn:
        ruled.report.add(corrections.corrections(context.view, ruled.outcome.disputed))
        ruled.report.add(later_with_the_same(context.view, ruled.outcome.disputed))
    return ruled.report


@dispute.read("list", players=any_player)
def list_(
    context: Context,
    only_open: Annotated[bool, Option("--open", help="Only those not yet ruled on.")] = False,
) -> Answer:
    """Every dispute, and how it ended."""
    found = [each for each in context.view.all(Dispute) if each.status == OPEN or not only_open]
    report = disputes.listing(found)
    return report if found else report.say("There are none.")


REMEDIES: Remedies = {
    "dispute.list": "`dispute list` shows them.",
    "dispute.reopen": "To reopen the matter, use `dispute open {entry} CLAIM`.",
}
