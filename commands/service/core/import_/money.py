"""`import money`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from commands.formats.money.matching import Comparison, holders_in
from commands.formats.money.sheet import MoneySheet, Reading
from commands.formats.money.sides import Sides
from commands.formats.source import Source, some
from commands.service.arguments import names_of
from commands.service.context import Context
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
from commands.service.declaring import change
from commands.service.parameters import Option
from ledger.errors import BadInput
from ledger.money.purse import balance_of, coinage
from ledger.world.names import HOLDERS, creation_order, name_of
from projections.purses import purse_lines
from projections.report import Report
from projections.text import counted, heading, section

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
        help="What a column is: amount, in, out, balance, from, to, account, date, for, notes, coin, direction or ignore.",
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
) -> Report:
    """Bring in payments from CSV, TSV or xlsx: all the new rows, or none."""
    if (again or undo) and again + undo + update + restore > 1:
        raise BadInput(
            f"--{'again' if again else 'undo'} cannot be given with another of --again, --update, --restore and --undo."
        )
    context = context_for(context, dry_run=dry_run)
    source = Source(file, LARGEST_FILE_MB, encoding, sheet)
    owner = None if account is None else name_of(context.view, context.holder(account))
    with _no_garbage_collection():
        written = MoneySheet(
            source, coinage(context.view), Reading(owner, column or (), coin, decimal, dates)
        )
        start = context.view.head.number
        sides = Sides(context, written, alias or (), unknown)
        rows = sides.actions()
        recorder = Recorder(context, source)
        if again:
            recorder.add(rows)
        elif undo:
            recorder.take_back(Comparison(context.view, rows))
        else:
            recorder.bring_up_to_date(Comparison(context.view, rows), update=update, restore=restore)
    holders = sorted(holders_in(rows), key=creation_order)
    balances = {name_of(context.view, holder): balance_of(context.view, holder) for holder in holders}
    report = Report(
        {
            "entry": context.view.head.number if context.view.head.number > start else None,
            "rows": len(rows),
            "header_row": written.layout.header.number,
            "columns": {each.name: each.role for each in written.layout.columns},
            "new_names": sides.added,
            "balances": balances,
        },
        [
            heading(f"{source.name}: {counted(len(rows), 'row')} of payments"),
            *(f"  {line}" for line in written.describe()),
        ],
    )
    report.say(*[f"  New to the campaign: {some(sides.added)}."] * bool(sides.added))
    report.add(recorder.report(dry_run=dry_run)).say(*section("Purses", purse_lines(context.view, balances)))
    return concluded(
        source.with_warnings(report.say(*[""] * bool(source.warnings or dry_run))), dry_run=dry_run
    )


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Every row is held until the one save, so the collector would only walk them again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
