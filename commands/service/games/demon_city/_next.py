"""What a party can do next, as told after each play."""

from typing import NamedTuple

from commands.service.context import Context
from commands.service.games.demon_city._fate_moves import choices_on
from commands.service.games.demon_city._horror_moves import combat_moves
from commands.service.moves import Move, prompts
from commands.service.suggestions import suggest
from ledger.games.demon_city.case import latest_case
from ledger.world.names import name_of
from ledger.world.parties import has_several_parties
from projections.documents.answer import Answer
from projections.documents.blocks import next_up
from projections.documents.spans import Blank, CommandName, Suggestion
from projections.documents.templates import say
from projections.documents.text import Text, join
from projections.games.demon_city.fate import choosers, open_offers


class Next(NamedTuple):
    next: list[str]


def next_line(context: Context, party: str) -> Answer:
    """The "Next:" line, with only what is this actor's to do."""
    view = context.view
    whose = name_of(view, party) if has_several_parties(view) else None
    moves: list[Move | Suggestion] = [
        move for offer in open_offers(view, party) for move in choices_on(view, offer)
    ]
    if (case := latest_case(view, party)) and case.is_open:
        # The line leaves the foe blank, so it need not look up every NPC.
        moves += combat_moves(view, case, foes={})
    else:
        moves.append(suggest("horror open", {"name": Blank("NAME")}, party=whose))
    found = prompts(context, moves)
    if not found:
        return Answer(Next([]))
    others = (
        Suggestion(each.command).given("--party", whose) if whose else CommandName(each.command)
        for each in found[1:]
    )
    line = say("Next: {}[, or {}].", found[0], join(", ", map(Text, others)))
    return Answer(Next([each.line for each in found]), next_up(line))


def what_next(context: Context, party: str) -> Answer:
    """Who has yet to choose from each offer, and the "Next:" line."""
    report, offers = Answer(), open_offers(context.view, party)
    for offer in offers:
        which = say(" (`--offer {}`)", offer.number) if len(offers) > 1 else ""
        report.say(say("To choose from {:cards}: {}.{}", offer.left, choosers(context.view, offer), which))
    return report.add(next_line(context, party))
