"""What a GM is told once."""

from commands.service.context import Context
from ledger.world.settings import EFFECTS, HouseRule
from projections.report import Report

EFFECTS_ARE_OFF = (
    "This campaign began before the ledger applied effects, so it has only recorded this one. "
    "`campaign house set effects applied` turns them on, and leaves earlier entries as they are."
)


def effects_notice(context: Context) -> Report:
    """G17: for the first of the GM's entries that had an effect to apply, in a campaign that has never chosen."""
    view, rule = context.view, f"{HouseRule.KIND}:{EFFECTS.name}"
    asked = [each.entry.number for each in context.performed if rule in (each.header.reads or ())]
    if not asked or context.seat or view.load(HouseRule, EFFECTS.name).value:
        return Report()
    first = next(
        number for number in view.timeline.touching(rule, after=0) if not view.entry(number).header.seat
    )
    return Report({"notice": EFFECTS_ARE_OFF}, [EFFECTS_ARE_OFF]) if first in asked else Report()
