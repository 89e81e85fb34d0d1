"""`import table`."""

from typing import Annotated, NamedTuple

from commands.formats.source import Source
from commands.formats.table_keys import spelt_out
from commands.formats.tables import read_table
from commands.service.context import Context
from commands.service.core.import_._options import DryRun, Encoding, File, Name, concluded, context_for
from commands.service.declaring import change
from commands.service.parameters import Option
from ledger.chance.notation import parse
from ledger.errors import BadInput
from ledger.tables.actions import ImportTable
from ledger.tables.coverage import as_rolled, dice_for, flaws_of
from ledger.tables.table import Table, house_default, table_named
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.tables import tables

LARGEST_FILE_MB = 10


class _Standing(NamedTuple):
    dice: str | None
    replaced: bool


@change()
def table(
    context: Context,
    file: File,
    name: Name = None,
    roll: Annotated[str | None, Option(metavar="DICE", help="What is rolled on it, such as 2d6.")] = None,
    sheet: Annotated[
        str | None, Option("--sheet", metavar="NAME", help="Which sheet of a workbook, or heading of a note.")
    ] = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
) -> Answer:
    """Bring in a lookup table, from CSV, xlsx, Markdown, pasted text, TOML or Foundry VTT."""
    context = context_for(context, dry_run=dry_run)
    source = Source(file, LARGEST_FILE_MB, encoding, sheet)
    written = read_table(source)
    name = (written.name or file.stem) if name is None else name
    dice = roll or written.dice
    house_dice, house_rows = house_default(name)
    if dice:
        _check_dice(dice)
    rows = spelt_out(written.rows, dice or house_dice)
    guessed = None if dice or house_dice else dice_for([*rows, *house_rows])
    if dice := dice or guessed:
        dice = as_rolled(dice, rows)
    if guessed:
        _check_dice(guessed)
    replaced = bool(table_named(context.view, name).own)
    report = context.do(
        ImportTable.of(
            name,
            rows,
            dice,
            rolls_again=written.rolls_again and bool(flaws_of(Table(name, dice, rows, house_rows)).gaps),
        )
    )
    found = table_named(context.view, name)
    report.add(Answer(_Standing(found.dice, replaced)))
    if replaced:
        report.note("It replaces your earlier table of that name.")
    if guessed:
        report.note(say("The file names no dice, so it is rolled with {}. --roll gives others.", dice))
    report.add(tables.table(context.view, name, gm=context.gm) if dry_run else tables.flaws(found))
    if dry_run:
        report.data["rows"] = len(rows)
    return concluded(report, source.warnings, dry_run=dry_run)


def _check_dice(dice: str) -> None:
    try:
        parse(dice)
    except BadInput as error:
        raise BadInput(
            "The table's dice cannot be rolled. " + error.words, say("Give others with --roll.")
        ) from None
