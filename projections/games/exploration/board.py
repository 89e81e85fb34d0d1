"""A job as it lies on the table."""

from typing import NamedTuple

from ledger.cards.playing import suit_of
from ledger.engine.view import View
from ledger.games.exploration import prompts, rules
from ledger.games.exploration.job import Job
from ledger.games.exploration.restaurant import Restaurant
from ledger.values import Inline
from ledger.world.names import name_of
from projections.documents import text
from projections.documents.report import Report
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
    party: str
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


def grid(job: Job) -> list[str]:
    """A card that still has to be resolved is starred."""

    def shown(cell: str) -> str:
        if cell not in job.cards:
            return FACE_DOWN
        card = text.card(job.cards[cell])
        return card if cell in job.outcomes else f"{card}*"

    def padded(cell: str) -> str:
        # One width for every column, so that the grid holds still as cards are flipped.
        return cell + " " * (len("10H*") - text.width(cell))

    letters = ["", *(padded(cell[0]) for cell in job.grid[0])]
    rows = ([str(number), *(padded(shown(cell)) for cell in row)] for number, row in enumerate(job.grid, 1))
    return text.columns([letters, *rows], right=[0])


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


def cell_line(cell: CellView) -> str:
    return (
        f"{cell.cell} {text.card(cell.card)}, {meaning(cell.card)}: {cell.outcome or sourced(*cell.prompt)}"
    )


def title_of(view: View, job: Job) -> str:
    called = f', "{job.title}"' if job.title else ""
    state = "is on" if job.is_open else job.status
    return f"{name_of(view, job.key)} {state} a {job.stars}-star job{called}"


def _cards(job: Job) -> Grid:
    return Grid([[job.cards.get(cell) for cell in row] for row in job.grid])


def grid_report(job: Job) -> Report:
    return Report(_cards(job), [f"  {line}" for line in grid(job)])


def job_report(view: View, job: Job, coming: Report, *, whole: bool = False) -> Report:
    """`coming` says what can be done next. With `whole`, the resolved cards are listed too."""
    shown = JobView(
        kind="job",
        party=name_of(view, job.key),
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
    title = f"{title_of(view, job)} (entry {job.entry})"
    lines = text.section(title, [*grid(job), *listed, *progress(job), *coming.lines])
    return Report(shown, lines).add(Report(coming.data))
