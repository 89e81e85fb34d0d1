"""`explore`."""

import re
from typing import Annotated

from commands.service.arguments import Amount, Payer, Purpose, Why, names_of
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.parameters import Argument, Option
from ledger.cards.reading import PLAYING
from ledger.engine.action import Action
from ledger.engine.decision import FIRST_PARTY
from ledger.errors import BadInput
from ledger.games.exploration import actions
from ledger.games.exploration.encounters import Buy, Resolve
from ledger.games.exploration.job import Job, open_job
from ledger.games.exploration.pantry import shelves
from ledger.games.exploration.portions import Portions, category_named, read_portions, totalled
from ledger.games.exploration.restaurant import SetTier
from ledger.world.parties import party_playing
from ledger.world.sheet import Sheet, members
from projections.games.exploration import board
from projections.games.exploration.pantry import in_stock
from projections.report import Report

explore = Group("Forage for a restaurant, on a grid of cards.", default="show")

Cell = Annotated[str | None, Option("--cell", metavar="CELL", help="Which card, if not the latest.")]


def _party(context: Context, who: str | None = None) -> str:
    """G7: the one named, else the acting PC's, else the one that is on a job."""
    named = context.party or (who and context.view.load(Sheet, who).party)
    return party_playing(context.view, named, lambda party: context.view.load(Job, party).is_open, "a job")


def _categories(context: Context, party: str) -> list[str]:
    job = context.view.load(Job, party)
    return [*(job.needs if job.is_open else ()), *shelves(context.view, party)]


def _portions(context: Context, party: str, typed: list[str] | None) -> Portions:
    return tuple(totalled(read_portions("; ".join(typed or ())), _categories(context, party)).items())


def _move(context: Context, action: Action, party: str, *, drawn: bool = False) -> Report:
    report = context.do(action, party)
    job = context.view.load(Job, party)
    if drawn:
        report.add(board.layout(job))
    elif job.needs:
        report.say(*(f"  {line}" for line in board.progress(job)))
    return report.add(board.next_moves(context.view, job))


def _size(typed: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:x|×|\*|by)\s*([0-9]{1,9}))?\s*", typed.lower())
    if not match:
        raise BadInput(f'"{typed}" is not the size of a grid.', "Write columns by rows, such as --grid 5x3.")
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
        Option(metavar="PORTIONS", help="A required ingredient: protein=6. Repeat for more."),
    ] = None,
    order: Annotated[
        bool, Option("--order", help="Roll for the title and the required ingredients.")
    ] = False,
    grid: Annotated[str, Option(metavar="SIZE", help="Columns by rows.")] = "4x4",
    faces: Annotated[
        str | None,
        Option(metavar="CARDS", help="The deck's face cards, in place of those that the stars allow."),
    ] = None,
) -> Report:
    """Take a job, and lay out its grid face down."""
    party, chosen = context.party or FIRST_PARTY, None if faces is None else tuple(PLAYING.cards(faces))
    job = actions.Start(stars, tier, title, _portions(context, party, need), *_size(grid), chosen, order)
    return _move(context, job, party, drawn=True)


@explore.change("flip", chance=True)
def flip(
    context: Context,
    cell: Annotated[str | None, Argument(metavar="CELL", help="Such as B3. Default: the next one.")] = None,
) -> Report:
    """Turn a card of the grid face up."""
    return _move(context, actions.Flip(cell), _party(context), drawn=True)


@explore.change("resolve", chance=True)
def resolve(
    context: Context,
    pc: Annotated[
        str | None,
        Argument(metavar="PC", help="Not needed in a party of one.", type=names_of("pc")),
    ] = None,
    stat: Annotated[str | None, Option("--stat", metavar="STAT", help="Combat, foraging or social.")] = None,
    category: Annotated[
        str | None,
        Option(metavar="NAME", help="What is gathered. Default: something that the job still needs."),
    ] = None,
    bonus: Annotated[
        int, Option(metavar="N", help="Add to the d20, or take from it, for the situation.")
    ] = 0,
    cell: Cell = None,
    outcome: Annotated[
        str | None,
        Option(
            metavar="WORD",
            help="With no roll: won, lost or fled; done, failed or declined; traded or passed.",
        ),
    ] = None,
    portions: Annotated[int | None, Option(metavar="N", help="What a boss or a side quest yields.")] = None,
    reward: Annotated[str | None, Option(metavar="AMOUNT", help="Money for a boss or a side quest.")] = None,
    note: Annotated[str, Option(metavar="TEXT", help="What happened, for the record.")] = "",
) -> Report:
    """Resolve a flipped card. With --dice: the d20, then any yield die, then any table's die."""
    who = pc and context.find(pc, "pc")
    party = _party(context, who)
    if who is None and len(pcs := members(context.view, party)) == 1:
        who = pcs[0]
    gathered = None if category is None else category_named(category, _categories(context, party))
    money = 0 if reward is None else context.money(reward)
    return _move(context, Resolve(who, cell, stat, bonus, gathered, outcome, portions, money, note), party)


@explore.change("buy")
def buy(
    context: Context,
    payer: Payer,
    amount: Amount,
    goods: Purpose = "",
    ingredient: Annotated[
        list[str] | None, Option(metavar="PORTIONS", help="Portions bought: spice=2. Repeat for more.")
    ] = None,
    cell: Cell = None,
) -> Report:
    """Pay a merchant who is on the grid."""
    who = payer
    party = _party(context, who)
    return _move(context, Buy(who, amount, goods, _portions(context, party, ingredient), cell), party)


@explore.change("end")
def end(context: Context) -> Report:
    """Go home. The job is completed if it has gathered what it needs, and otherwise fails."""
    party = _party(context)
    return context.do(actions.End(), party).add(in_stock(context.view, party))


@explore.change("abandon")
def abandon(context: Context, why: Why) -> Report:
    """Drop the job. What was gathered stays in the pantry."""
    return context.do(actions.Abandon(why), _party(context))


@explore.change("tier")
def tier(context: Context, tier: Annotated[int, Argument(metavar="N", help="From 1 to 4.")]) -> Report:
    """Set the restaurant's tier, which gives the yield die: d6, d8, d10 or d12."""
    return context.do(SetTier(tier))


@explore.read("show", players=any_player)
def show(context: Context) -> Report:
    """The grid of the job in progress or of the last one, and what can be done next."""
    job = context.view.load(Job, _party(context))
    return board.board(context.view, job if job.status else open_job(context.view, job.key), whole=True)
