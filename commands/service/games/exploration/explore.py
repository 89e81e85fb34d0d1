"""`explore`."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from commands.service.actors import NotAllowed
from commands.service.arguments import MONEY, PC, Payer, Purpose, Why, some_cards
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.exploration._explore_moves import what_next
from commands.service.parameters import Argument, Option
from ledger.cards.card_parser import PLAYING
from ledger.engine.action import Action
from ledger.errors import BadInput
from ledger.games.exploration import actions
from ledger.games.exploration.encounters import Resolve
from ledger.games.exploration.job import Job, open_job
from ledger.games.exploration.merchants import Buy, merchant_meant, wares_left
from ledger.games.exploration.pantry import shelves
from ledger.games.exploration.portions import Portions, category_named, read_portions, totalled
from ledger.games.exploration.restaurant import SetTier
from ledger.games.exploration.rules import WALKING_AWAY
from ledger.world.parties import party_playing
from ledger.world.sheet import Sheet, members
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.games.exploration import board
from projections.games.exploration.pantry import in_stock

explore = Group("Forage for a restaurant, on a grid of cards.", default="show")

Cell = Annotated[str | None, Option("--cell", metavar="CELL", help="Which card, if not the latest.")]


def _party(context: Context, who: str | None = None) -> str:
    """G7: the one named, else the acting PC's, else the one that is on a job."""
    named = context.party or (who and context.view.load(Sheet, who).party)
    return party_playing(context.view, named, lambda party: context.view.load(Job, party).is_open, "a job")


def _party_member(context: Context, arguments: Mapping[str, Any]) -> None:
    """G11: any player with a PC on the job."""
    context.require_member(_party(context))


def _may_resolve(context: Context, arguments: Mapping[str, Any]) -> None:
    """G11: a player rolls for their own PC, or walks away. That a PC won or lost is not theirs to say."""
    pc, outcome = arguments["pc"], arguments["outcome"]
    if pc:
        context.require_own(pc)
    context.require_member(_party(context, pc))
    if outcome is not None and outcome.strip().lower() not in WALKING_AWAY.values():
        raise NotAllowed(
            "Only the GM can say how it went without a roll.",
            say("Roll for it, or walk away with --outcome {}.", " or ".join(WALKING_AWAY.values())),
        )


def _may_buy(context: Context, arguments: Mapping[str, Any]) -> None:
    """G11: from their own PC's purse. What portions a payment brings is the GM's to say, where no row prices them."""
    context.require_own(arguments["payer"])
    if arguments["ingredient"]:
        job = context.view.load(Job, _party(context, arguments["payer"]))
        cell = merchant_meant(job, arguments["cell"]) if job.is_open else None
        if cell and wares_left(context.view, job, cell) is None:
            raise NotAllowed(say("This merchant has no set prices, so only the GM can give --ingredient."))


def _categories(context: Context, party: str) -> list[str]:
    job = context.view.load(Job, party)
    return [*(job.needs if job.is_open else ()), *shelves(context.view, party)]


def _portions(context: Context, party: str, typed: list[str] | None) -> Portions:
    return tuple(totalled(read_portions("; ".join(typed or ())), _categories(context, party)).items())


def _play(context: Context, action: Action, party: str, *, drawn: bool = False) -> Answer:
    """With `drawn`, the grid is shown."""
    report = context.do(action, party)
    job = context.view.load(Job, party)
    if drawn:
        report.add(board.grid_report(job))
    elif job.needs:
        report.note(*board.progress(job))
    return report.add(what_next(context, job))


def _size(typed: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:x|×|\*|by)\s*([0-9]{1,9}))?\s*", typed.lower())
    if not match:
        raise BadInput(
            f'"{typed}" is not the size of a grid.', say("Write columns by rows, such as `--grid 5x3`.")
        )
    return int(match[1]), int(match[2] or match[1])


@explore.change("start", chance=True)
def start(
    context: Context,
    stars: Annotated[int, Option(metavar="N", help="From 1 to 5. More stars bring harder face cards.")] = 1,
    tier: Annotated[
        int | None, Option(metavar="N", help="The restaurant's tier from now on, 1 to 4.")
    ] = None,
    title: Annotated[str, Option(metavar="TEXT", help="What the job is called.")] = "",
    need: Annotated[
        list[str] | None,
        Option(metavar="PORTIONS", help="A required ingredient: protein=6."),
    ] = None,
    order: Annotated[
        bool, Option("--order", help="Roll for the title and the required ingredients.")
    ] = False,
    grid: Annotated[str, Option(metavar="SIZE", help="Columns by rows.")] = "4x4",
    faces: Annotated[
        tuple[str, ...] | None,
        Option(
            metavar="CARDS",
            type=some_cards(PLAYING),
            help="The deck's face cards, in place of those that the stars allow.",
        ),
    ] = None,
) -> Answer:
    """Take a job, and lay out its grid face down."""
    party = context.party_meant
    job = actions.Start(stars, tier, title, _portions(context, party, need), *_size(grid), faces, order)
    return _play(context, job, party, drawn=True)


@explore.change("flip", players=_party_member, chance=True)
def flip(
    context: Context,
    cell: Annotated[str | None, Argument(metavar="CELL", help="Such as B3. Default: the next one.")] = None,
) -> Answer:
    """Turn a card of the grid face up."""
    return _play(context, actions.Flip(cell), _party(context), drawn=True)


@explore.change("resolve", players=_may_resolve, chance=True)
def resolve(
    context: Context,
    pc: Annotated[
        str | None,
        Argument(metavar="PC", help="Not needed in a party of one.", type=PC),
    ] = None,
    stat: Annotated[str | None, Option("--stat", metavar="STAT", help="Combat, foraging or social.")] = None,
    category: Annotated[
        str | None,
        Option(metavar="NAME", help="What is gathered. Default: something that the job still needs."),
    ] = None,
    bonus: Annotated[
        int, Option(metavar="N", help="Add to the d20, or take from it, for the situation.", gm_only=True)
    ] = 0,
    cell: Cell = None,
    outcome: Annotated[
        str | None,
        Option(
            metavar="WORD",
            help="With no roll: won, lost or fled; done, failed or declined; traded or passed.",
        ),
    ] = None,
    portions: Annotated[
        int | None, Option(metavar="N", help="What a boss or a side quest yields.", gm_only=True)
    ] = None,
    reward: Annotated[
        int | None,
        Option(metavar="AMOUNT", type=MONEY, help="Money for a boss or a side quest.", gm_only=True),
    ] = None,
    note: Annotated[str, Option(metavar="TEXT", help="What happened, for the record.")] = "",
) -> Answer:
    """Resolve a flipped card.

    With --dice: the d20, then any yield die, then any table's die.
    """
    party = _party(context, pc)
    if pc is None and len(pcs := members(context.view, party)) == 1:
        pc = pcs[0]
    gathered = None if category is None else category_named(category, _categories(context, party))
    return _play(
        context, Resolve(pc, cell, stat, bonus, gathered, outcome, portions, reward or 0, note), party
    )


@explore.change("buy", players=_may_buy, chance=True)
def buy(
    context: Context,
    payer: Payer,
    amount: Annotated[int | None, Argument("AMOUNT", MONEY, "Default: the merchant's price.")] = None,
    goods: Purpose = "",
    ingredient: Annotated[
        list[str] | None,
        Option(metavar="PORTIONS", help="Portions bought: spice=2."),
    ] = None,
    cell: Cell = None,
) -> Answer:
    """Buy from a merchant who is on the grid."""
    party = _party(context, payer)
    return _play(context, Buy(payer, amount, goods, _portions(context, party, ingredient), cell), party)


@explore.change("end", players=_party_member)
def end(context: Context) -> Answer:
    """Go home. The job is completed if it has gathered what it needs, and otherwise fails."""
    party = _party(context)
    return context.do(actions.End(), party).add(in_stock(context.view, party))


@explore.change("abandon")
def abandon(context: Context, why: Why) -> Answer:
    """Drop the job. What was gathered stays in the pantry."""
    return context.do(actions.Abandon(why), _party(context))


@explore.change("tier")
def tier(context: Context, tier: Annotated[int, Argument(metavar="N", help="From 1 to 4.")]) -> Answer:
    """Set the restaurant's tier, which gives the yield die: d6, d8, d10 or d12."""
    return context.do(SetTier(tier))


@explore.read("show", players=any_player)
def show(context: Context) -> Answer:
    """The grid of the job in progress or of the last one, and what can be done next."""
    job = context.view.load(Job, _party(context))
    if not job.status:
        job = open_job(context.view, job.key)
    return board.job_report(context.view, job, what_next(context, job), whole=True)
