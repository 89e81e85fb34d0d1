"""`moves`."""

from typing import NamedTuple

from commands.service.catalogue import command_named
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.moves import Offer, offers
from commands.service.suggestions import suggest
from projections.documents.answer import Answer
from projections.documents.blocks import Section, titled
from projections.documents.templates import say
from projections.documents.text import Text, Words

TOPIC = Topic.START
MOST_CHOICES_SHOWN = 20


class Moves(NamedTuple):
    moves: list[Offer]


@read(players=any_player)
def moves(context: Context) -> Answer:
    """What can be done now in each game in progress, with an example of each."""
    found = offers(context)
    whose = f"{context.seat.player} has no move" if context.seat else "There is no move to make"
    return Answer(Moves(found), *map(_told, found), None if found else f"{whose} in any game just now.")


def _told(offer: Offer) -> Section:
    lines: list[Words] = [Text(suggest(offer.command, offer.arguments, party=offer.party))]
    if offer.about:
        lines.append(offer.about)
    for parameter in command_named(offer.command).parameters:
        choices = offer.choices.get(parameter.name, ())
        if len(choices) > 1:
            name = offer.labels.get(parameter.name) or parameter.spoken
            shown, more = (
                ", ".join(map(str, choices[:MOST_CHOICES_SHOWN])),
                max(len(choices) - MOST_CHOICES_SHOWN, 0),
            )
            lines.append(say("{} can be {}[, and {} more].", name, shown, more))
    return titled("move", offer.label, *lines)
