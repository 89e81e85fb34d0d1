"""`faction`: founding, the garrison, Gifts and Flaws. The other modules here add the rest of its verbs."""

from typing import Annotated

from commands.service.arguments import MONEY, PERSON, NewName, Why
from commands.service.context import Context
from commands.service.declaring import Group, any_player, owner_of
from commands.service.games.factions import _assets as assets
from commands.service.games.factions import _stories as stories
from commands.service.games.factions import _turns as turns
from commands.service.games.factions._choosing import (
    A_FACTION,
    Name,
    Which,
    between_turns,
    faction_meant,
    faction_playing,
)
from commands.service.games.factions._faction_moves import in_progress
from commands.service.games.factions._seats import may_garrison
from commands.service.moves import prompts
from commands.service.parameters import Argument, Option, ValueType
from commands.service.renaming import add_rename
from commands.service.suggestions import suggest
from ledger.games.factions.disbanding import Disband
from ledger.games.factions.faction import Faction, Found, Garrison, Recall, garrison_of
from ledger.games.factions.feud import Align
from ledger.games.factions.rules import DICE
from ledger.games.factions.traits import KINDS, DropTrait, GainTrait
from ledger.games.factions.turn import OVER, turn_of
from ledger.money.purse import money
from ledger.world.names import Named, name_of
from ledger.world.parties import has_several_parties
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import apart, next_up
from projections.documents.spans import Blank
from projections.documents.templates import say
from projections.documents.text import Text, join
from projections.games.factions import holdings
from projections.overviews.dossier import dossier

faction = Group("Factions, their turns and their Assets (DCC).", default="list")

ALIGNMENT = ValueType("alignment", None, lambda _: list(DICE))
People = Annotated[list[str], Argument("PC", PERSON)]


@faction.change("new")
def new(
    context: Context,
    name: NewName,
    npc: Annotated[bool, Option("--npc", help="It is the GM's, and can be their side in a turn.")] = False,
    coffers: Annotated[
        int | None, Option(metavar="AMOUNT", type=MONEY, help="Money to start with, from `=world`.")
    ] = None,
) -> Answer:
    """Found a faction."""
    report = context.do(Found(name, npc, coffers or 0))
    if npc:
        return report
    garrison = between_turns(context.view, context.find(name, "faction"), "garrison", people=Blank("PC"))
    return report.say(next_up(say("Next: {}.", garrison)))


@faction.read("list", players=any_player)
def list_(
    context: Context, disbanded: Annotated[bool, Option("--all", help="The disbanded too.")] = False
) -> Answer:
    """Every faction, with its coffers and garrison."""
    view = context.view
    report = holdings.factions_report(view, context.party, disbanded=disbanded)
    if report.blocks:
        return report
    party = name_of(view, context.party) if context.party and has_several_parties(view) else None
    found = suggest("faction new", {"name": Blank("NAME")}, party=party)
    return report.say("No factions." if context.seat else say("No factions. Found one with {}.", found))


@faction.read("show", players=any_player)
def show(context: Context, name: Name = None, which: Which = None) -> Answer:
    """A faction's coffers, garrison, Assets and dossier, and its turn in progress with the legal moves."""
    view, ref = context.view, faction_playing(context, name or which)
    report, turn = holdings.faction_report(view, ref), turn_of(view, ref)
    report.add(dossier(view, context.model, ref, gm=context.gm))
    if turn.is_open:
        shown = in_progress(context, turn)
        return report.add(Answer({"turn": shown.data}, *shown.blocks))
    report.add(Answer({"turn": None}))
    manned = bool(garrison_of(view, ref))
    if view.load(Named, ref).retired or (view.load(Faction, ref).npc and not manned):
        return report
    coming = [between_turns(view, ref, "read")] if turn.status == OVER else []
    coming.append(
        between_turns(view, ref, "turn")
        if manned
        else between_turns(view, ref, "garrison", people=Blank("PC"))
    )
    ways = join(" or ", map(Text, prompts(context, coming)))
    return report.say(apart(next_up(say("Next: {}.", ways)))) if ways else report


@faction.change("garrison", players=may_garrison)
def garrison(
    context: Context,
    people: People,
    which: Which = None,
    no_dues: Annotated[
        bool, Option("--no-dues", help="Declare them in, with nothing paid (G8).", gm_only=True)
    ] = False,
) -> Answer:
    """Put PCs in the garrison. Each pays a tenth of their purse to the coffers."""
    party = context.view.load(Sheet, people[0]).party
    return context.do(Garrison(faction_meant(context, which, party), tuple(people), not no_dues))


@faction.change("recall", players=owner_of("people"))
def recall(context: Context, people: People) -> Answer:
    """Take PCs out of the garrison. They pay dues again when they come back."""
    return context.do(Recall(tuple(people)))


@faction.change("align")
def align(
    context: Context,
    name: Annotated[str, Argument("FACTION", A_FACTION)],
    alignment: Annotated[str, Argument("ALIGNMENT", ALIGNMENT, "lawful, neutral or chaotic.")],
) -> Answer:
    """Give an NPC faction the alignment that it rolls by in a feud."""
    return context.do(Align(name, alignment))


def _add_trait(kind: str) -> None:
    def trait(
        context: Context,
        pc: Annotated[str, Argument("PC", PERSON)],
        text: Annotated[str, Argument(metavar="TEXT")],
        drop: Annotated[
            bool, Option("--drop", help="Give it up instead. A few of its words will do.")
        ] = False,
    ) -> Answer:
        if drop:
            return context.do(DropTrait(*stories.trait_meant(context, [pc], kind, text)))
        return context.do(GainTrait(pc, kind, text))

    trait.__doc__ = f"Give a PC a {kind.title()} for stories to draw on: at most one for each level."
    faction.change(kind)(trait)


for each in KINDS:
    _add_trait(each)
turns.add_verbs(faction)
stories.add_verbs(faction)
faction.members["asset"] = assets.asset
add_rename(faction, "faction")


@faction.change("disband")
def disband(context: Context, name: Annotated[str, Argument("NAME", A_FACTION)], why: Why = "") -> Answer:
    """End a faction. Its garrison leaves and its Assets are lost."""
    _, disbanded, report = context.perform(Disband(name, why))
    if (left := disbanded.coffers) > 0:
        report.say(
            say("The coffers still hold {}: hand it on with `pay` or `split`.", money(context.view, left))
        )
    return report
