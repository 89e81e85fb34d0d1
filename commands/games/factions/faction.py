"""`faction`: founding, the garrison, Gifts and Flaws. The other modules here add the rest of its verbs."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import NewName, Pc, Why, names_of
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from commands.games.factions import assets, stories, turns
from commands.games.factions.choosing import Name, Which, faction_meant, faction_playing
from commands.renaming import add_rename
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

commands = Noun()
faction = commands.noun("faction", "Factions, their turns and their Assets (DCC).", default="list")

People = Annotated[list[str], Argument(metavar="PC", autocompletion=names_of(*PEOPLE))]
NAME = Argument(metavar="NAME", autocompletion=names_of("faction"))


@faction.change("new")
def new(
    desk: Desk,
    name: NewName,
    npc: Annotated[bool, Option("--npc", help="It is the GM's, and can be their side in a turn.")] = False,
    coffers: Annotated[
        str | None, Option(metavar="AMOUNT", help="Money to start with, from `world`.")
    ] = None,
) -> Report:
    """Found a faction."""
    report = desk.do(Found(name, npc, 0 if coffers is None else desk.money(coffers)))
    if npc:
        return report
    return report.say(f"Next: `{command(desk.view, desk.find(name, 'faction'), 'garrison PC')}`.")


@faction.read("list")
def list_(
    desk: Desk, disbanded: Annotated[bool, Option("--all", help="The disbanded too.")] = False
) -> Report:
    """Every faction, with its coffers and garrison."""
    report = holdings.factions(desk.view, desk.party, disbanded=disbanded)
    none = for_party(desk.view, desk.party, "No factions. Found one with `campaign faction new NAME`.")
    return report if report.lines else report.say(none)


@faction.read("show")
def show(desk: Desk, name: Name = None, which: Which = None) -> Report:
    """A faction's coffers, garrison and Assets, and its turn in progress with the legal moves."""
    return holdings.faction_report(desk.view, faction_playing(desk, name or which), gm=desk.gm)


@faction.change("garrison")
def garrison(
    desk: Desk,
    people: People,
    which: Which = None,
    no_dues: Annotated[bool, Option("--no-dues", help="Declare them in, with nothing paid (G8).")] = False,
) -> Report:
    """Put PCs in the garrison. Each pays a tenth of their purse to the coffers."""
    who = tuple(desk.find(name, *PEOPLE) for name in people)
    party = desk.view.glance(Sheet, who[0]).party
    return desk.do(Garrison(faction_meant(desk, which, party), who, not no_dues))


@faction.change("recall")
def recall(desk: Desk, people: People) -> Report:
    """Take PCs out of the garrison. They pay dues again when they come back."""
    return desk.do(Recall(tuple(desk.find(name, *PEOPLE) for name in people)))


def _add_trait(kind: str) -> None:
    def trait(
        desk: Desk,
        pc: Pc,
        text: Annotated[str, Argument(metavar="TEXT")],
        drop: Annotated[
            bool, Option("--drop", help="Give it up instead. A few of its words will do.")
        ] = False,
    ) -> Report:
        who = desk.find(pc, *PEOPLE)
        if drop:
            return desk.do(DropTrait(*stories.trait_meant(desk, [who], kind, text)))
        return desk.do(GainTrait(who, kind, text))

    trait.__doc__ = f"Give a PC a {kind.title()} for stories to draw on: at most one for each level."
    faction.change(kind)(trait)


for each in KINDS:
    _add_trait(each)
turns.add_verbs(faction)
stories.add_verbs(faction)
faction.members["asset"] = assets.asset
add_rename(faction, "faction")


@faction.change("disband")
def disband(desk: Desk, name: Annotated[str, NAME], why: Why = "") -> Report:
    """End a faction. Its garrison leaves and its Assets are lost."""
    report = desk.do(Disband(desk.find(name, "faction"), why))
    if (left := report.data["coffers"]) > 0:
        report.say(
            f"The coffers still hold {money(desk.view, left)}: hand it on with `campaign pay` or `campaign split`."
        )
    return report
