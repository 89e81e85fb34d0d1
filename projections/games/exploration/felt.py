"""Each party's latest job, as it lies on the table."""

from collections.abc import Iterator

from ledger.engine.view import View
from ledger.games.exploration.job import Job
from ledger.world.names import everyone
from projections.cards.felt import InPlay, ending
from projections.engine.formatting import Formatter
from projections.games.exploration.board import cell_line, cell_view, progress, title_of
from projections.games.exploration.layouts import grid_of


def jobs(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for party in everyone(view, "party"):
        if (job := view.load(Job, party.key)).is_open:
            waiting = [cell_line(cell_view(view, job, cell)) for cell in job.waiting]
            yield InPlay(job.entry, title_of(view, job), grid_of(job), [*waiting, *progress(job)])


def _jobs_ended(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for party in everyone(view, "party"):
        job = view.load(Job, party.key)
        if job.entry and not job.is_open and job.status != "abandoned":
            result = ending(view, formatter, job.entry, ["explore.ended"])
            yield result._replace(layout=grid_of(job), remarks=[*result.remarks, *progress(job)])


RESULTS = {"explore": _jobs_ended}
IN_PLAY = {"explore": jobs}
