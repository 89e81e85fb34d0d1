"""`faction asset`."""

from typing import Annotated

from commands.service.arguments import PERSON, PLAYING_CARD, NewName, Why, named
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.factions._choosing import AN_OWNER, faction_meant
from commands.service.parameters import Argument, Option
from commands.service.renaming import add_rename
from commands.service.suggestions import suggest
from ledger.games.factions.assets import ASSET, GrantAsset, LoseAsset, PassAsset, TieAsset
from ledger.games.factions.hints import name_to_give
from projections.documents.answer import Answer
from projections.documents.spans import Blank
from projections.documents.templates import say
from projections.games.factions import holdings

asset = Group("The named court cards that a side keeps.", default="list")

Named = Annotated[str, Argument("ASSET", named(ASSET))]
Owner = Annotated[
    str | None,
    Option(
        "--faction",
        metavar="NAME",
        help='A faction, or "gm" for the GM\'s own side.',
        type=AN_OWNER,
    ),
]


@asset.read("list", players=any_player)
def list_(
    context: Context,
    owner: Owner = None,
    lost: Annotated[bool, Option("--all", help="The lost too.")] = False,
) -> Answer:
    """Every Asset, with its card and owner."""
    report = holdings.assets_report(context.view, owner, lost=lost)
    if report.blocks:
        return report
    blanks = {
        "name": Blank("NAME"),
        "card": Blank("CARD"),
        "owner": owner and name_to_give(context.view, owner),
    }
    declare = "" if context.seat else say(", or {} declares one", suggest("faction asset grant", blanks))
    return report.say(say("No Assets. An ace Assumes one in a turn{}.", declare))


@asset.read("show", players=any_player)
def show(context: Context, name: Named) -> Answer:
    """An Asset and its history."""
    return holdings.asset_report(context.view, context.model, name)


@asset.change("grant")
def grant(
    context: Context,
    name: NewName,
    card: Annotated[str, Argument("CARD", PLAYING_CARD, "A Jack, Queen or King.")],
    owner: Owner = None,
    tie: Annotated[str | None, Option(metavar="PC", type=PERSON, help="Whom it is tied to.")] = None,
) -> Answer:
    """Declare an Asset, or bring back one that was lost. It can be used at once."""
    return context.do(GrantAsset(name, card, faction_meant(context, owner), tie))


add_rename(asset, ASSET)


@asset.change("tie")
def tie(context: Context, name: Named, pc: Annotated[str, Argument("PC", PERSON)]) -> Answer:
    """Tie an Asset to a PC. It can then be used only while they are in the garrison."""
    return context.do(TieAsset(name, pc))


@asset.change("untie")
def untie(context: Context, name: Named) -> Answer:
    """Let an Asset serve whoever is in the garrison."""
    return context.do(TieAsset(name))


@asset.change("pass")
def pass_(
    context: Context,
    name: Named,
    to: Annotated[str, Argument(metavar="FACTION", help='Or "gm".', type=AN_OWNER)],
    why: Why = "",
) -> Answer:
    """Declare that an Asset has changed sides. Any tie ends."""
    return context.do(PassAsset(name, to, why))


@asset.change("lose")
def lose(context: Context, name: Named, why: Why = "") -> Answer:
    """Record that the story has taken an Asset away."""
    return context.do(LoseAsset(name, why))


@asset.change("revoke")
def revoke(context: Context, name: Named, why: Why = "") -> Answer:
    """Declare that an Asset should not be held."""
    return context.do(LoseAsset(name, why, revoked=True))
