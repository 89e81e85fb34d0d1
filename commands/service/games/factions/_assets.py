"""`faction asset`."""

from typing import Annotated

from commands.service.arguments import PERSON, NewName, Why, names_of
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.factions._choosing import owner_meant
from commands.service.parameters import Argument, Option
from commands.service.renaming import add_rename
from ledger.cards.reading import PLAYING
from ledger.games.factions.assets import ASSET, GrantAsset, LoseAsset, PassAsset, TieAsset
from ledger.world.names import PEOPLE
from projections.games.factions import holdings
from projections.report import Report

asset = Group("The named court cards that a side keeps.", default="list")

Named = Annotated[str, Argument(metavar="ASSET", type=names_of(ASSET))]
Owner = Annotated[
    str | None,
    Option(
        "--faction",
        metavar="NAME",
        help='A faction, or "gm" for the GM\'s own side.',
        type=names_of("faction"),
    ),
]


@asset.read("list", players=any_player)
def list_(
    context: Context,
    owner: Owner = None,
    lost: Annotated[bool, Option("--all", help="The lost too.")] = False,
) -> Report:
    """Every Asset, with its card and owner."""
    return holdings.assets_report(
        context.view, None if owner is None else owner_meant(context, owner), lost=lost
    )


@asset.read("show", players=any_player)
def show(context: Context, name: Named) -> Report:
    """An Asset and its history."""
    return holdings.asset_report(context.view, context.model, context.find(name, ASSET))


@asset.change("grant")
def grant(
    context: Context,
    name: NewName,
    card: Annotated[str, Argument(metavar="CARD", help="A Jack, Queen or King.")],
    owner: Owner = None,
    tie: Annotated[str | None, Option(metavar="PC", help="Whom it is tied to.")] = None,
) -> Report:
    """Declare an Asset, or bring back one that was lost. It can be used at once."""
    who = None if tie is None else context.find(tie, *PEOPLE)
    return context.do(GrantAsset(name, PLAYING.card(card), owner_meant(context, owner), who))


add_rename(asset, ASSET)


@asset.change("tie")
def tie(context: Context, name: Named, pc: Annotated[str, Argument("PC", PERSON)]) -> Report:
    """Tie an Asset to a PC. It can then be used only while they are in the garrison."""
    return context.do(TieAsset(context.find(name, ASSET), pc))


@asset.change("untie")
def untie(context: Context, name: Named) -> Report:
    """Let an Asset serve whoever is in the garrison."""
    return context.do(TieAsset(context.find(name, ASSET)))


@asset.change("pass")
def pass_(
    context: Context,
    name: Named,
    to: Annotated[str, Argument(metavar="FACTION", help='Or "gm".', type=names_of("faction"))],
    why: Why = "",
) -> Report:
    """Declare that an Asset has changed sides. Any tie ends."""
    return context.do(PassAsset(context.find(name, ASSET), owner_meant(context, to), why))


@asset.change("lose")
def lose(context: Context, name: Named, why: Why = "") -> Report:
    """Record that the story has taken an Asset away."""
    return context.do(LoseAsset(context.find(name, ASSET), why))


@asset.change("revoke")
def revoke(context: Context, name: Named, why: Why = "") -> Report:
    """Declare that an Asset should not be held."""
    return context.do(LoseAsset(context.find(name, ASSET), why, revoked=True))
