"""How an exploration job's cards lie on the table."""

from ledger.games.exploration.job import Job
from projections.chronicle.layouts import Layout, Layouts, one_card, row
from projections.reports.scope import Told


def _grid(layouts: Layouts, job: Job) -> Layout:
    return [
        row("", (layouts.face(job.cards.get(cell), cell) for cell in cells), grid=True) for cells in job.grid
    ]


def board(layouts: Layouts, step: Told) -> Layout:
    return _grid(layouts, layouts.scope.view.as_of(step.entry).load(Job, step.party))


def open_jobs(layouts: Layouts) -> dict[int, Layout]:
    return {job.entry: _grid(layouts, job) for job in layouts.scope.view.all(Job) if job.is_open}


LAYOUTS = {"explore.ended": board, "explore.flipped": one_card}
IN_PLAY = {"explore": open_jobs}
