"""`import calendar`."""

from pathlib import Path
from typing import Annotated, Any

from commands.formats.calendars import Written, read_calendar
from commands.service.context import Context
from commands.service.core.import_._importing import importing, plan_options
from commands.service.core.import_._options import concluded, context_for
from commands.service.declaring import change
from commands.service.parameters import Argument, Option
from ledger.errors import BadInput
from ledger.play.dates import ImportCalendar
from ledger.world.almanac import BUILT_IN, dated_today
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.world.calendar import months

# An export holds the calendar's notes too.
LARGEST_FILE_MB = 50


@change(more=plan_options())
def calendar(
    context: Context,
    file: Annotated[Path, Argument(metavar="FILE", help="Or one that is built in: gregorian or gelgelim.")],
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="What to call it, and which one if the file has several."),
    ] = None,
    **options: Any,
) -> Answer:
    """Bring in a calendar, from Simple Calendar's JSON or from TOML."""
    dry_run = options["dry_run"]
    if str(file).lower() in BUILT_IN and not file.is_file():
        report = _bring_in(
            context_for(context, dry_run=dry_run), Written(BUILT_IN[str(file).lower()]), name, dry_run=dry_run
        )
        return concluded(report, [], dry_run=dry_run)
    if not file.exists():
        raise BadInput(f"There is no file {file}.", f"The calendars built in are {' and '.join(BUILT_IN)}.")
    with importing(context, "calendar", file, LARGEST_FILE_MB, (), options) as run:
        return run.finish(
            _bring_in(run.context, read_calendar(run.source, file.stem, name), name, dry_run=dry_run)
        )


def _bring_in(context: Context, written: Written, name: str | None, *, dry_run: bool) -> Answer:
    reckoning, date = written.reckoning._replace(name=name or written.reckoning.name), written.today
    # Play has moved on since the file was saved, so the campaign's own date stands if it can.
    if (known := dated_today(context.view).date) and reckoning.has(known):
        date = known
    report = context.do(ImportCalendar(reckoning.to_json(), date._asdict() if date else None))
    if dry_run:
        report.say(*months(context.view).blocks)
    report.note(
        say("{} which date today is with `day label DATE`.", "If that is wrong, say" if date else "Next, say")
    )
    return report
