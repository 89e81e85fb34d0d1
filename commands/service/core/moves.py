"""`moves`."""

from collections.abc import Iterator
from typing import NamedTuple

from commands.service.catalogue import command_named
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.moves import Offer, offers
from commands.service.suggestions import Suggestion
from projections.documents.report import Report
from projections.documents.text import heading

TOPIC = Topic.START
MOST_CHOICES_SHOWN = 20


class Moves(NamedTuple):
    moves: list[Offer]


@read(players=any_player)
def moves(context: Context) -> Report:
    """What can be done now in each game in progress, with an example of each."""
    found = offers(context)
    lines = [line for offer in found for line in _lines(offer)]
    whose = f"{context.seat.player} has no move" if context.seat else "There is no move to make"
    return Report(Moves(found), lines or [f"{whose} in any game just now."])


def _lines(offer: Offer) -> Iterator[str]:
    yield heading(offer.label)
    yield f"  {Suggestion(offer.command, offer.example)}"
    for parameter in command_named(offer.command).parameters:
        choices = offer.choices.get(parameter.name, ())
        if len(choices) > 1:
            name = parameter.flags[0] if parameter.flags else parameter.declared.metavar
            name = offer.labels.get(parameter.name, name)
            more = (
                f", and {len(choices) - MOST_CHOICES_SHOWN} more" if len(choices) > MOST_CHOICES_SHOWN else ""
            )
            yield f"  {name} can be {', '.join(map(str, choices[:MOST_CHOICES_SHOWN]))}{more}."
