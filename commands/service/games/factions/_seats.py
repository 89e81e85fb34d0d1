"""G11: a player whose PC is in the garrison plays the faction's side, and never the GM's."""

from collections.abc import Mapping
from typing import Any

from commands.service.actors import NotAllowed
from commands.service.context import Context
from commands.service.games.factions._choosing import faction_meant, faction_playing
from ledger.games.factions.faction import Faction, garrison_of
from ledger.games.factions.rules import FACTION, GM
from ledger.games.factions.stories import active_in, turn_to_read
from ledger.games.factions.tricks import is_ace
from ledger.games.factions.turn import Turn, hand_of, turn_of
from ledger.world.names import name_of
from ledger.world.sheet import Sheet

Arguments = Mapping[str, Any]


def has_a_say(context: Context, garrison: list[str]) -> bool:
    """Whether the actor is the GM, or plays someone in this garrison."""
    return context.seat is None or any(pc in garrison for pc in context.seat.pcs)


def _own_turn(context: Context, arguments: Arguments) -> Turn:
    faction = faction_playing(context, arguments["which"])
    if not has_a_say(context, garrison_of(context.view, faction)):
        raise NotAllowed(f"{context.author} has no PC in the garrison of {name_of(context.view, faction)}.")
    return turn_of(context.view, faction)


def may_play(context: Context, arguments: Arguments) -> None:
    """This covers the first card. The rules stop a run that goes on into the GM's move."""
    turn = _own_turn(context, arguments)
    if turn.is_open and turn.to_move == GM:
        raise NotAllowed("It is the GM's move.", "Wait for their card.")


def may_swap(context: Context, arguments: Arguments) -> None:
    turn = _own_turn(context, arguments)
    if turn.is_open and turn.jokers_of == GM:
        raise NotAllowed("The Trumps are the GM's to swap.")


def may_reverse(context: Context, arguments: Arguments) -> None:
    """Only the faction's hand is looked at, so the answer tells nothing of the GM's."""
    turn, ace = _own_turn(context, arguments), arguments["ace"]
    if turn.is_open and is_ace(ace) and ace not in hand_of(context.view, turn, FACTION):
        raise NotAllowed(
            f"The faction does not hold {ace}, and a player gives up only the faction's aces.",
            "Choose one from its hand.",
        )


def may_tell(context: Context, arguments: Arguments) -> None:
    """F8: those who were in the garrison for a turn tell the stories of its Normal cards."""
    turn = turn_to_read(context.view, faction_meant(context, arguments["which"]), arguments["number"])
    if not has_a_say(context, turn.garrison):
        raise NotAllowed(f"{context.author} had no PC in the garrison for turn {turn.number}.")
    for active in active_in(turn):
        if active.card in arguments["card"] and active.teller == GM:
            raise NotAllowed(f"{active.card} is Reversed, so its story is the GM's to tell.")


def may_garrison(context: Context, arguments: Arguments) -> None:
    """Their own PCs, in a faction of their own party's."""
    people = arguments["people"]
    context.require_own(*people)
    faction = faction_meant(context, arguments["which"], context.view.load(Sheet, people[0]).party)
    context.require_member(context.view.load(Faction, faction).party)
