"""`roll`."""

from typing import Annotated

from commands.service.actors import seats
from commands.service.arguments import PERSON, Purpose
from commands.service.context import Context
from commands.service.declaring import Topic, change, owner_of
from commands.service.parameters import Argument, Option
from commands.service.suggestions import suggest
from ledger.chance.rolling import check_always_fits
from ledger.engine.view import View
from ledger.errors import BadInput, Remedies
from ledger.play.free_roll import Roll
from ledger.world.names import PEOPLE, bearer_of, find, fold, name_of
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import listed

TOPIC = Topic.CHANCE


def _roller(view: View, typed: str) -> str:
    try:
        return find(view, typed, *PEOPLE)
    except BadInput:
        for seat in seats(view):
            if fold(seat.player) == fold(typed):
                names = listed(name_of(view, pc) for pc in seat.pcs)
                raise BadInput(f"{seat.player} is a player.", f"Name their character: {names}.") from None
        raise


ROLLER = PERSON._replace(read=_roller)


@change(players=owner_of("by"), chance=True, secret=True)
def roll(
    context: Context,
    notation: Annotated[
        str, Argument("DICE", help='Such as 2d6+1, d%, 4dF, 4d6kh3, "d6!" or "3d6*10".', joined=" ")
    ],
    purpose: Purpose = "",
    by: Annotated[str | None, Option(metavar="NAME", type=ROLLER, help="The character who rolls.")] = None,
) -> Answer:
    """Roll dice, on the record."""
    dice, _, last = notation.rpartition(" ")
    if by is None and dice and last.isalpha() and (who := bearer_of(context.view, last, "pc")):
        meant = suggest("roll", {"notation": dice, "by": name_of(context.view, who)})
        raise BadInput(f"{last} is not part of the dice.", say("Did you mean {}?", meant))
    if context.seat:
        check_always_fits(notation)
    elif by is None and context.speaker and len(context.speaker.pcs) == 1:
        # A roll that a player asked for is not among the GM's dice.
        (by,) = context.speaker.pcs
    return context.do(Roll(notation, purpose, by))


REMEDIES: Remedies = {
    "chance.give_more": "{so_far}Give them in order with {what:option}.",
    "chance.give_fewer": "Leave the rest out of {what:option}.",
    "chance.give_none": "Leave out {what:option}.",
    "chance.write_dice": 'Give the numbers rolled, like `--dice "4 2"`.',
    "chance.cut": 'Ask a player for any: `cut "salt and iron"`.',
}
