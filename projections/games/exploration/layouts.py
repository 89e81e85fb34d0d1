"""How an exploration job's cards lie on the table."""

from ledger.games.exploration.job import Job
from projections.chronicle.layouts import Layout, Layouts, one_card, row
from projections.reports.scope import Told


def board(layouts: Layouts, step: Told) -> Layout:
    job = layouts.scope.view.as_of(step.entry).load(Job, step.party)
    return [
        row("", (layouts.face(job.cards.get(cell), cell) for cell in cells), grid=True) for cells in job.grid
    ]


LAYOUTS = {"explore.ended": board, "explore.flipped": one_card}
