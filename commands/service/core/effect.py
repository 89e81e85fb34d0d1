"""`effect`."""

from typing import Annotated

from commands.service.arguments import PERSON, Purpose
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option
from ledger.effects.actions import ApplyEffects, EndEffect
from ledger.errors import Remedies
from projections.documents.answer import Answer
from projections.effects import waiting as views

TOPIC = Topic.CHANCE

effect = Group("Conditions, and the bonuses and bars that wait for a later roll.", default="list")


@effect.change("apply", chance=True)
def apply(
    context: Context,
    text: Annotated[
        str,
        Argument(
            "EFFECTS",
            help='Such as "condition poisoned for 2 days", "take -2 on next social roll" or "lose 1d6 gp".',
            joined=" ",
        ),
    ],
    to: Annotated[
        str | None, Option(metavar="NAME", type=PERSON, help="Whom it befalls. Default: the party.")
    ] = None,
    purpose: Purpose = "",
) -> Answer:
    """Apply effects, spelt as in a table's `=applies` column."""
    return context.do(ApplyEffects(text, to, purpose), None if to else context.party_to_receive())


@effect.change("end")
def end(
    context: Context,
    number: Annotated[int, Argument("N")],
    why: Annotated[str, Option(metavar="TEXT", help="What ended it.")] = "",
) -> Answer:
    """End a condition or a bonus, or lift a bar."""
    return context.do(EndEffect(number, why))


@effect.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Every condition, and every bonus and bar that is waiting."""
    report = views.listing(context.view, context.party)
    return report if report.blocks else report.say("No bonus or bar is waiting, and nobody has a condition.")


REMEDIES: Remedies = {
    "effect.lift": "The GM can lift the bar with `effect end {id}`.",
    "effect.list": "`effect list` shows those that are.",
    "effect.turn_on": 'The GM can have them applied with `house set "effects" applied`.',
}
