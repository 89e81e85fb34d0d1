"""Which faction a command is meant for. Most campaigns have one, and never need to say."""

from typing import Annotated

from commands.service.arguments import names_of
from commands.service.context import Context
from commands.service.parameters import Argument, Option
from ledger.errors import BadInput
from ledger.games.factions.turn import open_turns
from ledger.world.names import WORLD, bearer_of, fold, name_of
from ledger.world.parties import for_party
from projections.games.factions.table import player_factions

Which = Annotated[
    str | None,
    Option(
        "--faction",
        metavar="NAME",
        help="The faction, if there are several.",
        type=names_of("faction"),
    ),
]
Name = Annotated[
    str | None, Argument(metavar="FACTION", help="The same as --faction.", type=names_of("faction"))
]


def _only(context: Context, factions: list[str]) -> str:
    if not factions:
        hint = "Found one with `campaign faction new NAME`, or name an NPC faction with --faction."
        raise BadInput("The players have no faction.", for_party(context.view, context.party, hint))
    if len(factions) > 1:
        names = " or ".join(name_of(context.view, ref) for ref in factions)
        raise BadInput(f"That could be meant for {names}.", "Say which with --faction.")
    return factions[0]


def faction_meant(context: Context, typed: str | None, party: str | None = None) -> str:
    """The one named, or else the only one of the party's, or of any players'."""
    if typed is not None:
        return context.find(typed, "faction")
    return _only(
        context, player_factions(context.view, context.party or party) or player_factions(context.view)
    )


def faction_playing(context: Context, typed: str | None) -> str:
    """The one named, or else the only one in the middle of a turn."""
    playing = [turn.faction for turn in open_turns(context.view) if context.party in (None, turn.party)]
    return _only(context, playing) if playing and typed is None else faction_meant(context, typed)


def owner_meant(context: Context, typed: str | None) -> str:
    """A faction, or "gm" for the GM's own side unless a faction has that name."""
    if typed is not None and fold(typed) in ("gm", "the gm", WORLD):
        bearer = bearer_of(context.view, typed, "faction") or ""
        return bearer if bearer.startswith("faction:") else WORLD
    return faction_meant(context, typed)
