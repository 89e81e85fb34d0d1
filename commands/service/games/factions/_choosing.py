"""Which faction a command is meant for. Most campaigns have one, and never need to say."""

from typing import Annotated

from commands.service.arguments import named, names_of
from commands.service.context import Context
from commands.service.parameters import Argument, Option
from commands.service.suggestions import suggest
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.games.factions.faction import Faction, garrison_of
from ledger.games.factions.turn import open_turns
from ledger.world.names import WORLD, bearer_of, everyone, find, fold, name_of
from ledger.world.parties import in_party
from projections.documents.spans import Blank, Suggestion
from projections.documents.templates import say


def _read_owner(view: View, typed: str) -> str:
    """A faction, or "gm" for the GM's own side unless a faction has that name."""
    if fold(typed) in ("gm", "the gm", WORLD):
        bearer = bearer_of(view, typed, "faction") or ""
        return bearer if bearer.startswith("faction:") else WORLD
    return find(view, typed, "faction")


A_FACTION = named("faction")
AN_OWNER = names_of("faction")._replace(read=_read_owner)

Which = Annotated[
    str | None, Option("--faction", metavar="NAME", help="The faction, if there are several.", type=A_FACTION)
]
Name = Annotated[str | None, Argument("FACTION", A_FACTION, "The same as --faction.")]


def _player_factions(view: View, party: str | None = None) -> list[str]:
    factions = (view.load(Faction, each.key) for each in everyone(view, "faction") if not each.retired)
    return [faction.key for faction in factions if not faction.npc and party in (None, faction.party)]


def _npc_factions(view: View) -> list[str]:
    return [
        each.name
        for each in everyone(view, "faction")
        if not each.retired and view.load(Faction, each.key).npc
    ]


AN_NPC_FACTION = A_FACTION._replace(choices=_npc_factions, named=())


def before_any_turn(view: View) -> Suggestion | None:
    """A turn needs a faction with a garrison."""
    if any(garrison_of(view, each.key) for each in everyone(view, "faction") if not each.retired):
        return None
    if factions := _player_factions(view):
        return between_turns(view, factions[0], "garrison", people=Blank("PC"))
    return suggest("faction new", {"name": Blank("NAME")})


def _only(context: Context, factions: list[str]) -> str:
    if not factions:
        hint = in_party(context.view, context.party, Remedy("faction.found"))
        raise BadInput("The players have no faction.", hint)
    if len(factions) > 1:
        names = " or ".join(name_of(context.view, ref) for ref in factions)
        raise BadInput(f"That could be meant for {names}.", say("Say which with --faction."))
    return factions[0]


def faction_meant(context: Context, given: str | None, party: str | None = None) -> str:
    """The one given, or else the only one of the party's, or of any players'."""
    view = context.view
    return given or _only(context, _player_factions(view, context.party or party) or _player_factions(view))


def faction_playing(context: Context, given: str | None) -> str:
    """The one given, or else the only one in the middle of a turn."""
    playing = [turn.faction for turn in open_turns(context.view) if context.party in (None, turn.party)]
    return _only(context, playing) if playing and given is None else faction_meant(context, given)


def naming_in_turn(view: View, faction: str) -> dict[str, str]:
    """The argument that a command in this faction's turn needs, if another faction is in a turn too."""
    return {} if len(open_turns(view)) == 1 else {"which": name_of(view, faction)}


def naming_between_turns(view: View, faction: str) -> dict[str, str]:
    """The argument that any other command for this faction needs, if it could be meant for another."""
    return {} if _player_factions(view) == [faction] else {"which": name_of(view, faction)}


def between_turns(view: View, faction: str, verb: str, **arguments: object) -> Suggestion:
    return suggest(f"faction {verb}", {**arguments, **naming_between_turns(view, faction)})
