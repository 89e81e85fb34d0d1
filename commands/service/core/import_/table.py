"""`import table`."""

from typing import Annotated, Any, NamedTuple

from commands.formats.table_columns import ROLES
from commands.formats.table_dice import fitted
from commands.formats.tables import read_table
from commands.service.context import Context
from commands.service.core.import_._importing import importing, plan_options
from commands.service.core.import_._options import File, Name
from commands.service.core.import_._secrets import Secrets
from commands.service.declaring import change
from commands.service.parameters import Option
from ledger.tables.actions import ImportTable
from ledger.tables.table import house_default, table_named
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.tables import tables

LARGEST_FILE_MB = 10


class _Standing(NamedTuple):
    dice: str | None
    replaced: bool


@change(more=plan_options(ROLES), tried_on_secrets=False)
def table(
    context: Context,
    file: File,
    name: Name = None,
    roll: Annotated[str | None, Option(metavar="DICE", help="What is rolled on it, such as 2d6.")] = None,
    **options: Any,
) -> Answer:
    """Bring in a lookup table, from a spreadsheet, Markdown, pasted text, TOML or Foundry VTT."""
    with importing(context, "table", file, LARGEST_FILE_MB, ROLES, options) as run:
        context, written = run.context, read_table(run.source)
        name = (written.name or file.stem) if name is None else name
        rows, dice, rolls_again = fitted(run.plan, written, roll, *house_default(name))
        replaced = bool(table_named(context.view, name).own)
        report = context.do(ImportTable.of(name, rows, dice, rolls_again=rolls_again))
        found = table_named(context.view, name)
        report.add(Answer(_Standing(found.dice, replaced)))
        if replaced:
            report.note("It replaces your earlier table of that name.")
        if dice and not (roll or written.dice):
            report.note(say("The file names no dice, so it is rolled with {}. --roll gives others.", dice))
        report.add(tables.table(context.view, name, gm=context.gm) if run.dry_run else tables.flaws(found))
        if run.dry_run:
            report.data["rows"] = len(rows)
        secrets = Secrets(run)
        secrets.note_the_rest()
        return run.finish(report.add(secrets.report()))
