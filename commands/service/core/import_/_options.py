"""What the import commands have in common."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from commands.service.context import Context
from commands.service.parameters import Argument, Option
from ledger.engine.timeline import Timeline
from ledger.errors import BadInput
from ledger.unit_of_work import UnitOfWork
from projections.documents.answer import Answer
from projections.documents.blocks import apart
from projections.documents.templates import say
from projections.documents.text import Words

File = Annotated[Path, Argument(metavar="FILE")]
Name = Annotated[
    str | None, Option("--name", metavar="NAME", help="What to call it. Default: the file says.")
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The file's encoding, such as cp1251, if it is not recognised.")
]
DryRun = Annotated[bool, Option("--dry-run", help="Show what was understood, and record nothing.")]
DecimalMark = Annotated[
    str | None, Option("--decimal", metavar="MARK", help="point or comma: which one starts a fraction.")
]


def context_for(context: Context, *, dry_run: bool) -> Context:
    """For a dry run, a context whose work is never committed."""
    timeline = context.view.timeline
    if not dry_run:
        return context
    if timeline.last_unsaved:
        raise BadInput(
            "One line of a command file cannot be a dry run.", say("Give --dry-run to `@run` instead.")
        )
    unsaved = Timeline(timeline.store, timeline.stored if timeline.is_past else None)
    return Context(UnitOfWork(unsaved), context.actor, context.options, context.host)


def concluded(report: Answer, warnings: Sequence[Words], *, dry_run: bool, set_apart: bool = False) -> Answer:
    """The report, with its warnings, saying whether it was a dry run."""
    ending = Answer({"warnings": warnings, "dry_run": dry_run}, *("Warning: " + each for each in warnings))
    if dry_run:
        ending.add(Answer({"entry": None}, "This was a dry run, so nothing was recorded."))
    return report.add(ending.shown_as(apart(*ending.blocks)) if set_apart else ending)
