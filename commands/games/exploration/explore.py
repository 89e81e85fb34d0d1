"""`explore`."""

import re
from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import Amount, Payer, Purpose, Why, names_of
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from ledger.cards.reading import PLAYING
from ledger.engine.act import FIRST_PARTY
from ledger.engine.action import Action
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

commands = Noun()
explore = commands.noun("explore", "Forage for a restaurant, on a grid of cards.", default="show")

Cell = Annotated[str | None, Option("--cell", metavar="CELL", help="Which card, if not the latest.")]


def _party(desk: Desk, who: str | None = None) -> str:
    """G7: the one named, else the acting PC's, else the one that is on a job."""
    named = desk.party or (who and desk.view.glance(Sheet, who).party)
    return party_playing(desk.view, named, lambda party: desk.view.glance(Job, party).is_open, "a job")


def _categories(desk: Desk, party: str) -> list[str]:
    job = desk.view.glance(Job, party)
    return [*(job.needs if job.is_open else ()), *shelves(desk.view, party)]


def _portions(desk: Desk, party: str, typed: list[str] | None) -> Portions:
    return tuple(totalled(read_portions("; ".join(typed or ())), _categories(desk, party)).items())


def _move(desk: Desk, action: Action, party: str, *, drawn: bool = False) -> Report:
    report = desk.do(action, party)
    job = desk.view.glance(Job, party)
    if drawn:
        report.add(board.layout(job))
    elif job.needs:
        report.say(*(f"  {line}" for line in board.progress(job)))
    return report.add(board.next_moves(desk.view, job))


def _size(typed: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:x|×|\*|by)\s*([0-9]{1,9}))?\s*", typed.lower())
    if not match:
        raise BadInput(f'"{typed}" is not the size of a grid.', "Write columns by rows, such as --grid 5x3.")
    return int(match[1]), int(match[2] or match[1])


@explore.change("start", chance=True)
def start(
    desk: Desk,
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
    party, chosen = desk.party or FIRST_PARTY, None if faces is None else tuple(PLAYING.cards(faces))
    job = actions.Start(stars, tier, title, _portions(desk, party, need), *_size(grid), chosen, order)
    return _move(desk, job, party, drawn=True)


@explore.change("flip", chance=True)
def flip(
    desk: Desk,
    cell: Annotated[str | None, Argument(metavar="CELL", help="Such as B3. Default: the next one.")] = None,
) -> Report:
    """Turn a card of the grid face up."""
    return _move(desk, actions.Flip(cell), _party(desk), drawn=True)


@explore.change("resolve", chance=True)
def resolve(
    desk: Desk,
    pc: Annotated[
        str | None,
        Argument(metavar="PC", help="Not needed in a party of one.", autocompletion=names_of("pc")),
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
    who = None if pc is None else desk.find(pc, "pc")
    party = _party(desk, who)
    if who is None and len(pcs := members(desk.view, party)) == 1:
        who = pcs[0]
    gathered = None if category is None else category_named(category, _categories(desk, party))
    money = 0 if reward is None else desk.money(reward)
    return _move(desk, Resolve(who, cell, stat, bonus, gathered, outcome, portions, money, note), party)


@explore.change("buy")
def buy(
    desk: Desk,
    payer: Payer,
    amount: Amount,
    goods: Purpose = "",
    ingredient: Annotated[
        list[str] | None, Option(metavar="PORTIONS", help="Portions bought: spice=2. Repeat for more.")
    ] = None,
    cell: Cell = None,
) -> Report:
    """Pay a merchant who is on the grid."""
    who = desk.holder(payer)
    party = _party(desk, who)
    return _move(desk, Buy(who, desk.money(amount), goods, _portions(desk, party, ingredient), cell), party)


@explore.change("end")
def end(desk: Desk) -> Report:
    """Go home. The job is completed if it has gathered what it needs, and otherwise fails."""
    party = _party(desk)
    return desk.do(actions.End(), party).add(in_stock(desk.view, party))


@explore.change("abandon")
def abandon(desk: Desk, why: Why) -> Report:
    """Drop the job. What was gathered stays in the pantry."""
    return desk.do(actions.Abandon(why), _party(desk))


@explore.change("tier")
def tier(desk: Desk, tier: Annotated[int, Argument(metavar="N", help="From 1 to 4.")]) -> Report:
    """Set the restaurant's tier, which gives the yield die: d6, d8, d10 or d12."""
    return desk.do(SetTier(tier))


@explore.read("show")
def show(desk: Desk) -> Report:
    """The grid of the job in progress or of the last one, and what can be done next."""
    job = desk.view.glance(Job, _party(desk))
    return board.board(desk.view, job if job.status else open_job(desk.view, job.key), whole=True)
