"""How an exploration job's cards lie on the table."""

from ledger.games.exploration.job import Job
from projections.chronicle.layouts import Layouts, one_card
from projections.documents.layouts import Layout, face, row
from projections.reports.scope import StepRow


def grid_of(job: Job) -> Layout:
    """A card that still has to be resolved is marked."""
    return [
        row(
            "",
            (face(job.cards.get(cell), cell, won=job.is_open and cell in job.waiting) for cell in cells),
            grid=True,
        )
        for cells in job.grid
    ]


def board(layouts: Layouts, step: StepRow) -> Layout:
    return grid_of(layouts.scope.view.as_of(step.entry).load(Job, step.party))


LAYOUTS = {"explore.ended": board, "explore.flipped": one_card}
