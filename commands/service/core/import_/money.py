"""`import money`."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Annotated, Any, NamedTuple

from commands.formats.layout import UNUSED
from commands.formats.money.columns import MONEY, ROLES, Known
from commands.formats.money.sheet import MoneySheet, Reading
from commands.formats.packed import Packed
from commands.formats.plan import IGNORE
from commands.formats.source import numbered, some
from commands.service.arguments import names_of
from commands.service.context import Context
from commands.service.core.import_._importing import Import, importing, plan_options
from commands.service.core.import_._knowing import Earlier, Trace
from commands.service.core.import_._openings import Openings
from commands.service.core.import_._options import DecimalMark, File
from commands.service.core.import_._recorder import Recorder
from commands.service.core.import_._sides import Sides
from commands.service.declaring import change
from commands.service.parameters import Option
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.money.importing import holders_of, imported_before, purse_before
from ledger.money.purse import balance_of, coinage
from ledger.world.names import HOLDERS, WORLD, bearer_of, everyone, name_of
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
ReplaceOpening = Annotated[
    bool,
    Option("--replace-opening", help="The file is the history of the money that its purses have already."),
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


@change(more=plan_options(ROLES))
def money(
    context: Context,
    file: File,
    account: Account = None,
    alias: Aliases = None,
    unknown: Unknown = None,
    coin: Coin = None,
    decimal: DecimalMark = None,
    dates: DateOrder = None,
    replace_opening: ReplaceOpening = False,
    again: Again = False,
    update: Update = False,
    restore: Restore = False,
    undo: TakeBack = False,
    **options: Any,
) -> Answer:
    """Bring in payments from a spreadsheet or a note: all the new rows, or none."""
    if (again or undo) and again + undo + update + restore > 1:
        raise BadInput(
            say(
                "{:option} cannot be given with another of --again, --update, --restore and --undo.",
                "--again" if again else "--undo",
            )
        )
    with importing(context, "money", file, LARGEST_FILE_MB, ROLES, options) as run:
        view, start = run.context.view, run.context.view.head.number
        owner = None if account is None else _owner(run.context, account)
        # Each sheet of a workbook is a log of its own.
        name = ", ".join(filter(None, (run.source.name, run.source.sheet)))
        known = _known(view, name)
        sheet = MoneySheet(run.source, known, Reading(owner, coin, decimal, dates))
        sides, recorder = Sides(run.context, sheet, alias or (), unknown), Recorder(run, name)
        rows = Packed(sides.traces())
        earlier = () if again else _earlier(run, name, sides.holders())
        if undo:
            _take_back(run, recorder, rows, earlier)
        else:
            old, to_undo = (
                (set(), [])
                if again
                else _compare(run, recorder, rows, earlier, sides, update=update, restore=restore)
            )
            openings = Openings(run.plan, view, *_starts(sheet, sides, old))
            if replace_opening or not again:
                going_on = (
                    {ref for row in rows if to_undo or row.row in old for ref in row.subject}
                    if old or to_undo
                    else set()
                )
                openings.go_on({ref: known.purses(name_of(view, ref))[1] for ref in going_on})
                openings.begin(
                    [ref for ref in sides.holders(in_public=True) if ref not in going_on],
                    (row for row in rows if row.row not in sheet.secret_rows),
                    replace=replace_opening,
                )
            sheet.totals += {*openings.left_out.values()}
            _bring_in(run, recorder, sheet, sides, openings.around(rows, old), to_undo)
        return run.finish(
            _report(view, sheet, sides, recorder.report(dry_run=run.dry_run), start), set_apart=True
        )


def _owner(context: Context, typed: str) -> str:
    """A name that nobody has is asked about, like any in the file."""
    try:
        return name_of(context.view, context.holder(typed))
    except BadInput:
        return typed


def _compare(
    run: Import,
    recorder: Recorder,
    rows: Packed[Trace],
    earlier: Iterable[Earlier],
    sides: Sides,
    *,
    update: bool,
    restore: bool,
) -> tuple[set[int], list[int]]:
    """The rows that are not to be added again, and the entries that are to be undone."""
    found = run.compare(rows, earlier, update=update, file=recorder.file, among=sides.holders())
    recorder.changed = [match.row for match in found.changed]
    recorder.known = sum(not match.undone for match in found.known)
    recorder.kept_out = [] if restore else sorted(match.row for match in found.known if match.undone)
    old = {match.row for match in chain(found.known, found.changed) if not (restore and match.undone)}
    return old, found.to_undo


def _starts(
    sheet: MoneySheet, sides: Sides, old: Collection[int]
) -> tuple[dict[str, tuple[int, int]], dict[str, int]]:
    stated = {sides.ref(row.own): (row.number, row.net) for row in sheet.openings if row.number not in old}
    return stated, {sides.ref(name): amount for name, amount in sheet.before.items()}


def _bring_in(
    run: Import, recorder: Recorder, sheet: MoneySheet, sides: Sides, rows: Packed[Trace], to_undo: list[int]
) -> None:
    secret = [row for row in rows if row.row in sheet.secret_rows] if sheet.secret_rows else []
    if secret:
        rows = Packed(row for row in rows if row.row not in sheet.secret_rows)
    rows = recorder.in_payable_order(rows, sides.holders())
    run.stop_if_in_doubt()
    recorder.add(rows)
    recorder.undo(to_undo, f"{run.source.name} has changed")
    for row in secret:
        recorder.add_in_secret(row)
    for number, words in sheet.asides.items():
        if words:
            subject = sheet.asides_on.get(number)
            recorder.secrets += run.note_in_secret("\n".join(words) + (f" ({subject})" if subject else ""))


def _known(view: View, file: str) -> Known:
    @cache
    def purses(name: str) -> list[int]:
        ref = bearer_of(view, name, "pc")
        return [balance_of(view, ref), purse_before(view, file, ref)] if ref else []

    holders = {each.name: each.key for each in everyone(view, *HOLDERS) if each.name and each.key != WORLD}
    return Known(coinage(view), holders, purses)


def _earlier(run: Import, name: str, holders: Collection[str]) -> Iterator[Earlier]:
    """An earlier release recorded no sheet beside the file's name."""
    view = run.context.view
    for entry, row in imported_before(view, holders):
        trace = Trace(row.row, holders_of(row.payments), row.payments, row.date, row.purpose)
        yield Earlier(
            entry, name if row.file == run.source.name else row.file, trace, view.undone_by(entry) is not None
        )


def _take_back(run: Import, recorder: Recorder, rows: Packed[Trace], earlier: Iterable[Earlier]) -> None:
    """Undoes every row that came in before, and whatever opened its purses."""
    before = Packed(earlier)
    found = run.compare(rows, before, file=recorder.file, quietly=True)
    live = [match.entry for match in chain(found.known, found.changed) if not match.undone]
    if not live:
        raise Refused(
            "G6", f"No row of {run.source.name} is in the campaign.", "Give the options that it came in with."
        )
    live += (
        each.entry for each in before if not (each.trace.row or each.undone) and each.file == recorder.file
    )
    recorder.undo(live, f"the import of {run.source.name} is taken back")


def _report(view: View, sheet: MoneySheet, sides: Sides, recorded: Answer, start: int) -> Answer:
    balances = {named(view, holder): balance_of(view, holder) for holder in sides.holders(in_public=True)}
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
        elif each.role not in (UNUSED, IGNORE):
            used.append(f'"{each.name}" as {each.role}')
    header = f"The header is row {layout.header.number}." if layout.header.number else "There is no header."
    yield f"{header} Read {', '.join(used)}."
    if unused := layout.names(UNUSED, IGNORE):
        yield f"Not used: {', '.join(unused)}."
    passed = [f"{numbered(sheet.blank)}, with no money"] if sheet.blank else []
    if sheet.totals:
        passed.append(f"the sums in {numbered(sorted(sheet.totals))}")
    if sheet.skipped:
        passed.append(f"{numbered(sheet.skipped)}, which moved no purse here")
    if passed:
        yield f"Passed over: {'; '.join(passed)}."
    if sheet.amounts.mark == ",":
        yield "A comma starts a fraction."
    if sheet.newest_first:
        yield "The newest row is first, so they are taken from the bottom up."
