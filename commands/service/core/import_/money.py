"""`import money`."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Annotated, NamedTuple

from commands.formats.layout import UNUSED
from commands.formats.money.columns import AMOUNT, MONEY, ROLES
from commands.formats.money.sheet import MoneySheet, Reading
from commands.formats.source import Source, numbered, some
from commands.service.arguments import names_of
from commands.service.context import Context
from commands.service.core.import_._matching import Comparison
from commands.service.core.import_._options import (
    DecimalMark,
    DryRun,
    Encoding,
    File,
    SheetName,
    concluded,
    context_for,
)
from commands.service.core.import_._recorder import Recorder
from commands.service.core.import_._sides import Sides
from commands.service.declaring import change
from commands.service.parameters import Option
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.money.purse import balance_of, coinage
from ledger.world.names import HOLDERS, name_of
from projections.documents.answer import Answer
from projections.documents.blocks import section, titled
from projections.documents.templates import say
from projections.documents.text import Text, counted
from projections.engine.formatting import named
from projections.money.purses import purse_lines

LARGEST_FILE_MB = 100

Account = Annotated[
    str | None,
    Option(metavar="NAME", help="Whose money it is, if no column says.", type=names_of(*HOLDERS)),
]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="ROLE=HEADER",
        help=f"What a column is: {', '.join(ROLES[:-1])} or {ROLES[-1]}.",
    ),
]
Aliases = Annotated[
    list[str] | None, Option("--alias", metavar="NAME=KNOWN", help="Whom a name in the file means.")
]
Unknown = Annotated[
    str | None,
    Option(metavar="KIND", help="What names that the campaign lacks are: npc, account, pc or world."),
]
Coin = Annotated[
    str | None, Option("--coin", metavar="COIN", help="The coin of bare numbers. Default: the main one.")
]
DateOrder = Annotated[
    str | None, Option("--dates", metavar="ORDER", help="dmy or mdy: how to read 01/02/2024.")
]
Again = Annotated[bool, Option("--again", help="Add every row, even one that came in before.")]
Update = Annotated[
    bool, Option("--update", help="Replace rows whose amounts have changed since they came in.")
]
Restore = Annotated[bool, Option("--restore", help="Add back rows that came in before and were undone.")]
TakeBack = Annotated[bool, Option("--undo", help="Undo every row of the file that came in before.")]


class Imported(NamedTuple):
    entry: int | None
    rows: int
    header_row: int
    columns: dict[str, str]
    new_names: list[str]
    balances: dict[Text, int]


@change()
def money(
    context: Context,
    file: File,
    account: Account = None,
    column: Columns = None,
    alias: Aliases = None,
    unknown: Unknown = None,
    coin: Coin = None,
    decimal: DecimalMark = None,
    dates: DateOrder = None,
    sheet: SheetName = None,
    encoding: Encoding = None,
    again: Again = False,
    update: Update = False,
    restore: Restore = False,
    undo: TakeBack = False,
    dry_run: DryRun = False,
) -> Answer:
    """Bring in payments from CSV, TSV or xlsx: all the new rows, or none."""
    if (again or undo) and again + undo + update + restore > 1:
        raise BadInput(
            say(
                "{:option} cannot be given with another of --again, --update, --restore and --undo.",
                "--again" if again else "--undo",
            )
        )
    context = context_for(context, dry_run=dry_run)
    source = Source(file, LARGEST_FILE_MB, encoding, sheet)
    owner = None if account is None else name_of(context.view, context.holder(account))
    written = MoneySheet(source, coinage(context.view), Reading(owner, column or (), coin, decimal, dates))
    start, recorder = context.view.head.number, Recorder(context, source)
    with context.view.timeline.store.connection.rolled_back() if dry_run else nullcontext():
        sides = Sides(context, written, alias or (), unknown)
        rows, holders = sides.actions(), sides.holders()
        opened_again = [row for row in written.opening if balance_of(context.view, sides.ref(row.own))]
        if again:
            recorder.add(rows)
        elif undo:
            recorder.take_back(Comparison(context.view, rows, holders))
        else:
            found = Comparison(context.view, rows, holders)
            recorder.bring_up_to_date(rows, found, update=update, restore=restore)
        for row in opened_again if len(recorder.added) == len(rows) else ():
            source.warn(
                f"The opening balance in row {row.number} was added to the money that {row.own} had already."
            )
        report = _report(context.view, written, sides, recorder.report(dry_run=dry_run), start)
    return concluded(report, source.warnings, dry_run=dry_run, set_apart=True)


def _report(view: View, sheet: MoneySheet, sides: Sides, recorded: Answer, start: int) -> Answer:
    balances = {named(view, holder): balance_of(view, holder) for holder in sides.holders()}
    owners = {sides.ref(row.own) for row in sheet.rows}
    sheet.compare_sums(balance_of(view, owners.pop()) if len(owners) == 1 else None)
    imported = Imported(
        entry=view.head.number if view.head.number > start else None,
        rows=len(sheet.rows),
        header_row=sheet.layout.header.number,
        columns={each.name: each.role for each in sheet.layout.columns if each.role != UNUSED},
        new_names=sides.added,
        balances=balances,
    )
    title = f"{sheet.source.name}: {counted(imported.rows, 'row')} of payments"
    report = Answer(imported, titled("sheet", title, *_how_it_was_read(sheet)))
    if sides.added:
        report.note(f"New to the campaign: {some(sides.added)}.")
    return report.add(recorded).say(section("purses", "Purses", purse_lines(view, balances)))


def _how_it_was_read(sheet: MoneySheet) -> Iterator[str]:
    layout, used = sheet.layout, []
    for each in layout.columns:
        if each.role in MONEY and "coin" not in layout.at:
            used.append(f'"{each.name}" as {each.role} ({each.coin or sheet.coin})')
        elif each.role not in (UNUSED, "ignore"):
            used.append(f'"{each.name}" as {each.role}')
    yield f"The header is row {layout.header.number}. Read {', '.join(used)}."
    if unused := layout.names(UNUSED, "ignore"):
        yield f"Not used: {', '.join(unused)}."
    passed = [f"{numbered(sheet.blank)}, with no money"] if sheet.blank else []
    if sheet.totals:
        passed.append(f"the totals in {numbered(sheet.totals)}")
    if passed:
        yield f"Passed over: {'; '.join(passed)}."
    if layout.guessed(AMOUNT) and not (layout.is_transfers or any(row.spent for row in sheet.rows)):
        yield "Nothing marks a row as spending, so every row is income."
    if sheet.amounts.mark == ",":
        yield "A comma starts a fraction."
    if sheet.newest_first:
        yield "The newest row is first, so they are taken from the bottom up."
