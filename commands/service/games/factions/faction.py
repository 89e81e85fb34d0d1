"""`faction`: founding, the garrison, Gifts and Flaws. The other modules here add the rest of its verbs."""

from typing import Annotated

from commands.service.arguments import PERSON, NewName, Why, names_of
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.factions import _assets as assets
from commands.service.games.factions import _stories as stories
from commands.service.games.factions import _turns as turns
from commands.service.games.factions._choosing import Name, Which, faction_meant, faction_playing
from commands.service.parameters import Argument, Option
from commands.service.renaming import add_rename
from ledger.games.factions.disbanding import Disband
from ledger.games.factions.faction import Found, Garrison, Recall
from ledger.games.factions.traits import KINDS, DropTrait, GainTrait
from ledger.money.purse import money
from ledger.world.names import PEOPLE
from ledger.world.parties import for_party
from ledger.world.sheet import Sheet
from projections.games.factions import holdings
from projections.games.factions.table import command
from projections.report import Report

faction = Group("Factions, their turns and their Assets (DCC).", default="list")

People = Annotated[list[str], Argument(metavar="PC", type=names_of(*PEOPLE))]
NAME = Argument(metavar="NAME", type=names_of("faction"))


@faction.change("new")
def new(
    context: Context,
    name: NewName,
    npc: Annotated[bool, Option("--npc", help="It is the GM's, and can be their side in a turn.")] = False,
    coffers: Annotated[
        str | None, Option(metavar="AMOUNT", help="Money to start with, from `world`.")
    ] = None,
) -> Report:
    """Found a faction."""
    report = context.do(Found(name, npc, 0 if coffers is None else context.money(coffers)))
    if npc:
        return report
    return report.say(f"Next: `{command(context.view, context.find(name, 'faction'), 'garrison PC')}`.")


@faction.read("list", players=any_player)
def list_(
    context: Context, disbanded: Annotated[bool, Option("--all", help="The disbanded too.")] = False
) -> Report:
    """Every faction, with its coffers and garrison."""
    report = holdings.factions(context.view, context.party, disbanded=disbanded)
    none = for_party(context.view, context.party, "No factions. Found one with `campaign faction new NAME`.")
    return report if report.lines else report.say(none)


@faction.read("show", players=any_player)
def show(context: Context, name: Name = None, which: Which = None) -> Report:
    """A faction's coffers, garrison and Assets, and its turn in progress with the legal moves."""
    return holdings.faction_report(context.view, faction_playing(context, name or which), gm=context.gm)


@faction.change("garrison")
def garrison(
    context: Context,
    people: People,
    which: Which = None,
    no_dues: Annotated[bool, Option("--no-dues", help="Declare them in, with nothing paid (G8).")] = False,
) -> Report:
    """Put PCs in the garrison. Each pays a tenth of their purse to the coffers."""
    who = tuple(context.find(name, *PEOPLE) for name in people)
    party = context.view.load(Sheet, who[0]).party
    return context.do(Garrison(faction_meant(context, which, party), who, not no_dues))


@faction.change("recall")
def recall(context: Context, people: People) -> Report:
    """Take PCs out of the garrison. They pay dues again when they come back."""
    return context.do(Recall(tuple(context.find(name, *PEOPLE) for name in people)))


def _add_trait(kind: str) -> None:
    def trait(
        context: Context,
        pc: Annotated[str, Argument("PC", PERSON)],
        text: Annotated[str, Argument(metavar="TEXT")],
        drop: Annotated[
            bool, Option("--drop", help="Give it up instead. A few of its words will do.")
        ] = False,
    ) -> Report:
        who = pc
        if drop:
            return context.do(DropTrait(*stories.trait_meant(context, [who], kind, text)))
        return context.do(GainTrait(who, kind, text))

    trait.__doc__ = f"Give a PC a {kind.title()} for stories to draw on: at most one for each level."
    faction.change(kind)(trait)


for each in KINDS:
    _add_trait(each)
turns.add_verbs(faction)
stories.add_verbs(faction)
faction.members["asset"] = assets.asset
add_rename(faction, "faction")


@faction.change("disband")
def disband(context: Context, name: Annotated[str, NAME], why: Why = "") -> Report:
    """End a faction. Its garrison leaves and its Assets are lost."""
    report = context.do(Disband(context.find(name, "faction"), why))
    if (left := report.data["coffers"]) > 0:
        report.say(
            f"The coffers still hold {money(context.view, left)}: hand it on with `campaign pay` or `campaign split`."
        )
    return report
