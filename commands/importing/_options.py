"""What the import commands have in common."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from commands.framework.desk import Desk
from ledger.engine.timeline import Timeline
from ledger.engine.work import Work
from ledger.errors import BadInput
from projections.report import Report

File = Annotated[Path, Argument(metavar="FILE")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The file's encoding, such as cp1251, if it is not recognised.")
]
SheetName = Annotated[str | None, Option("--sheet", metavar="NAME", help="Which sheet of a workbook.")]
DryRun = Annotated[bool, Option("--dry-run", help="Show what was understood, and record nothing.")]
DecimalMark = Annotated[
    str | None, Option("--decimal", metavar="MARK", help="point or comma: which one starts a fraction.")
]


def desk_for(desk: Desk, *, dry_run: bool) -> Desk:
    """For a dry run, a desk whose work is never saved."""
    timeline = desk.view.timeline
    if not dry_run:
        return desk
    if timeline.unsaved:
        raise BadInput("One line of a command file cannot be a dry run.", "Give --dry-run to `run` instead.")
    return Desk(Work(Timeline(timeline.store, timeline.loader.at)), desk.shared)


def concluded(report: Report, *, dry_run: bool) -> Report:
    report.data["dry_run"] = dry_run
    if dry_run:
        report.add(Report({"entry": None}, ["This was a dry run, so nothing was recorded."]))
    return report
