"""A job as it lies on the table."""

from typing import NamedTuple

from ledger.cards.playing import suit_of
from ledger.engine.view import View
from ledger.games.exploration import prompts, rules
from ledger.games.exploration.job import Job
from ledger.games.exploration.restaurant import Restaurant
from ledger.values import Inline
from projections.documents.answer import Answer
from projections.documents.blocks import IN_PROGRESS, Cards, lined_up, section, under
from projections.documents.templates import say
from projections.documents.text import Words, card, plain
from projections.engine.formatting import named
from projections.games.exploration.layouts import grid_of
from projections.games.exploration.pantry import spelled
from projections.tables.tables import HOUSE_DEFAULT

FACE_DOWN = "##"
MEANINGS = {
    "H": "ingredients, in an easy spot",
    "D": "ingredients, in a risky spot",
    "S": "a social encounter",
    "C": "an event",
}


class CellView(NamedTuple):
    cell: str
    card: str
    kind: str
    tier: int | None
    outcome: str | None
    prompt: Inline[prompts.Prompt]


class Grid(NamedTuple):
    # Row by row, with None for a card that is face down.
    grid: list[list[str | None]]


class JobView(NamedTuple):
    kind: str
    party: Words
    status: str
    entry: int
    title: str
    stars: int
    needs: dict[str, int]
    gathered: dict[str, int]
    missing: dict[str, int]
    tier: int
    grid: Inline[Grid]
    cells: list[CellView]
    waiting: list[str]


def meaning(card: str) -> str:
    """What a flipped card stands for."""
    tier = rules.tier_of(card)
    return f"a tier {tier} {rules.kind_of_card(card)}" if tier else MEANINGS[suit_of(card) or ""]


def sourced(row_text: str | None, house_default: bool) -> str:
    """A row's words, marked if they are the house's."""
    words = row_text or "The table has no row for it."
    return f"{words} ({HOUSE_DEFAULT})" if house_default else words


def grid(job: Job) -> Cards:
    """In a terminal, a card that still has to be resolved is starred."""

    def shown(cell: str) -> Words:
        if cell not in job.cards:
            return FACE_DOWN
        return card(job.cards[cell]) + ("" if cell in job.outcomes else "*")

    def padded(cell: Words) -> Words:
        # One width for every column, so that the grid holds still as cards are flipped.
        return cell + " " * (len("10H*") - len(plain(cell)))

    letters = ["", *(padded(cell[0]) for cell in job.grid[0])]
    rows = ([str(number), *(padded(shown(cell)) for cell in row)] for number, row in enumerate(job.grid, 1))
    return Cards(grid_of(job), lined_up([letters, *rows], right=[0]))


def progress(job: Job) -> list[str]:
    """What has been gathered, against what is needed."""
    if not job.needs:
        return [f"Gathered: {spelled(job.gathered)}."] if job.gathered else []
    counts = (f"{name} {job.gathered.get(name, 0)} of {count}" for name, count in sorted(job.needs.items()))
    needed = f"Needed: {', '.join(counts)}."
    return [needed if job.missing else f"{needed} That is everything."]


def cell_view(view: View, job: Job, cell: str) -> CellView:
    card = job.cards[cell]
    prompt = prompts.described(prompts.prompt_for(view, card))
    return CellView(cell, card, rules.kind_of_card(card), rules.tier_of(card), job.outcomes.get(cell), prompt)


def cell_line(cell: CellView) -> Words:
    return say(
        "{} {:card}, {}: {}", cell.cell, cell.card, meaning(cell.card), cell.outcome or sourced(*cell.prompt)
    )


def title_of(view: View, job: Job) -> Words:
    called = f', "{job.title}"' if job.title else ""
    state = "is on" if job.is_open else job.status
    return say("{} {} a {}-star job{}", named(view, job.key), state, job.stars, called)


def _cards(job: Job) -> Grid:
    return Grid([[job.cards.get(cell) for cell in row] for row in job.grid])


def grid_report(job: Job) -> Answer:
    return Answer(_cards(job), under(grid(job)))


def job_report(view: View, job: Job, coming: Answer, *, whole: bool = False) -> Answer:
    """`coming` says what can be done next. With `whole`, the resolved cards are listed too."""
    shown = JobView(
        kind="job",
        party=named(view, job.key),
        status=job.status,
        entry=job.entry,
        title=job.title,
        stars=job.stars,
        needs=job.needs,
        gathered=job.gathered,
        missing=job.missing,
        tier=view.load(Restaurant, job.key).tier,
        grid=_cards(job),
        cells=[cell_view(view, job, cell) for cell in job.flipped],
        waiting=job.waiting,
    )
    listed = [cell_line(each) for each in shown.cells if whole or not each.outcome]
    title = say("{} (entry {:entry})", title_of(view, job), job.entry)
    table = section(IN_PROGRESS, title, grid(job), *listed, *progress(job), *coming.blocks)
    return Answer(shown, table).add(coming.shown_as())
