"""Debts, threads and schedules as tables."""

from collections.abc import Iterable
from functools import partial

from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.tables import ENTRY, Column, Kind, Table
from projections.dues.debts import DebtView, all_debts_of
from projections.dues.schedules import ScheduleView, schedules_of
from projections.dues.threads import ThreadView, threads_of
from projections.engine.views import Reports
from projections.reports.listing import Listing
from projections.reports.scope import Scope

ID, DAY, DUE = (Column(key, Kind.NUMBER) for key in ("id", "day", "due"))
DEBTS = (
    ID,
    ENTRY,
    DAY,
    Column("debtor"),
    Column("creditor"),
    Column("purpose"),
    Column("original", Kind.MONEY, heading="In all"),
    Column("owed", Kind.MONEY),
    DUE,
    Column("status"),
    Column("consequence", Kind.NUMBER),
)
THREADS = (ID, ENTRY, DAY, Column("text"), Column("about", Kind.LIST), DUE, Column("status"), Column("how"))
SCHEDULES = (
    ID,
    ENTRY,
    Column("payer"),
    Column("payee"),
    Column("purpose"),
    Column("amount", Kind.MONEY),
    Column("every", Kind.NUMBER),
    Column("unit"),
    DUE,
    Column("status"),
)


def _rows(scope: Scope, found: Iterable[DebtView | ThreadView | ScheduleView]) -> list[Json]:
    """--character and --party choose by the entry that began each one."""
    return [each._asdict() for each in found if scope.admits([each.entry])]


def debts(scope: Scope, *, past: bool = False) -> Answer:
    scope = scope.at_its_end()
    rows = [row | {"owed": row["amount"]} for row in _rows(scope, all_debts_of(scope.view, past=past))]
    return scope.report("Debts", [Table("debts", DEBTS, rows)], if_empty="Nothing is owed.")


def threads(scope: Scope, *, past: bool = False) -> Answer:
    scope = scope.at_its_end()
    table = Table("threads", THREADS, _rows(scope, threads_of(scope.view, past=past)))
    return scope.report("Threads", [table], if_empty="No thread is open.")


def schedules(scope: Scope, *, past: bool = False) -> Answer:
    scope = scope.at_its_end()
    table = Table("schedules", SCHEDULES, _rows(scope, schedules_of(scope.view, past=past)))
    return scope.report("Scheduled payments", [table], if_empty="No payment is scheduled.")


REPORTS = Reports(
    listings={
        "debts": Listing(DEBTS, partial(debts, past=True)),
        "threads": Listing(THREADS, partial(threads, past=True)),
        "schedules": Listing(SCHEDULES, partial(schedules, past=True)),
    }
)
