"""Statements, and income and spending by purpose."""

from collections.abc import Iterator, Sequence
from typing import Any

from ledger.journal.encoding import Json
from ledger.world.names import fold, kind_of
from projections.reports.document import WHEN, Column, Document, Kind, ReportTable
from projections.reports.scope import STORY_ORDER, Scope, when

# The players' side, when a report is not about anyone in particular.
OURS = ("pc", "account", "faction")
IMPORTED_ROW = "money.import"
STATEMENT = (
    *WHEN,
    Column("date"),
    Column("with"),
    Column("purpose"),
    Column("amount", Kind.MONEY),
    Column("balance", Kind.MONEY),
    Column("note"),
)


def postings(scope: Scope, holder: str, *, undone: bool = False) -> Iterator[tuple[Any, int]]:
    """Each of a holder's postings in the story's order, with the balance after it. `chosen` says if the filters do."""
    sql = f"""SELECT entry, action, on_day, in_session, other, purpose, amount, happened, undoes, corrects,
            undone_by <= {scope.view.head.number} AS undone, undone_by, declared, {scope.chosen} AS chosen
        FROM postings JOIN entries USING (entry)
        WHERE holder = ? AND {scope.so_far if undone else scope.live} ORDER BY {STORY_ORDER}, line"""
    balance = 0
    for row in scope.model.query(sql, *scope.parameters, holder):
        balance += row["amount"]
        yield row, balance


def _note(row: Any) -> str:
    notes = (
        row["declared"] and "declared",
        row["happened"] and "recorded later",
        row["corrects"] and f"corrects {row['corrects']}",
        row["undoes"] and f"undoes {row['undoes']}",
        row["undone"] and f"undone by {row['undone_by']}",
    )
    return ", ".join(filter(None, notes))


def _imported_dates(scope: Scope) -> dict[int, str | None]:
    """A row that was imported has the date that its file gave it, not that of the day that it came in."""
    steps = scope.steps_where(f"{scope.so_far} AND key = 'money.imported'")
    return {step.entry: step.values["date"] or None for step in steps}


def statement(scope: Scope, holder: str, *, undone: bool = False) -> Document:
    chosen = [(row, balance) for row, balance in postings(scope, holder, undone=undone) if row["chosen"]]
    labels = _imported_dates(scope) if any(row["action"] == IMPORTED_ROW for row, _ in chosen) else {}
    rows: list[Json] = [
        when(row)
        | {"date": labels[row["entry"]] if row["entry"] in labels else scope.date(row["on_day"])}
        | {"with": scope.name(row["other"]), "purpose": row["purpose"], "note": _note(row)}
        | {"amount": row["amount"], "balance": balance}
        for row, balance in chosen
    ]
    facts = {
        "holder": scope.name(holder),
        "opening": rows[0]["balance"] - rows[0]["amount"] if rows else None,
        "income": sum(row["amount"] for row in rows if row["amount"] > 0),
        "spending": -sum(row["amount"] for row in rows if row["amount"] < 0),
        "closing": rows[-1]["balance"] if rows else None,
    }
    summary = "Before: {opening:money}. In: {income:money}. Out: {spending:money}. After: {closing:money}."
    notes = [scope.formatter.fill(summary, facts)] if rows else []
    table = ReportTable("postings", STATEMENT, rows)
    return Document(f"Statement for {facts['holder']}", [table], facts, notes, "No payment matches.")


def spending(scope: Scope, holders: Sequence[str]) -> Document:
    """Money that moves among the holders is neither income nor spending."""
    side = set(holders) or {ref for ref in scope.names if kind_of(ref) in OURS}
    sql = f"""SELECT holder, other, purpose, amount FROM postings JOIN entries USING (entry)
        WHERE {scope.live} AND {scope.chosen} ORDER BY entry, line"""
    totals: dict[str, Json] = {}
    for holder, other, purpose, amount in scope.model.query(sql, *scope.parameters):
        if holder in side and other not in side:
            blank = {
                "purpose": purpose or "(none given)",
                "payments": 0,
                "income": 0,
                "spending": 0,
                "net": 0,
            }
            total = totals.setdefault(fold(purpose), blank)
            total["payments"] += 1
            total["income" if amount > 0 else "spending"] += abs(amount)
            total["net"] += amount
    rows = sorted(totals.values(), key=lambda row: -row["income"] - row["spending"])
    sums = ("income", "spending", "net")
    facts = {key: sum(row[key] for row in rows) for key in sums}
    columns = (Column("purpose"), Column("payments", Kind.NUMBER), *(Column(key, Kind.MONEY) for key in sums))
    whose = scope.formatter.names(holders) if holders else "the PCs, accounts and factions"
    notes = [
        scope.formatter.fill("In: {income:money}. Out: {spending:money}. Net: {net:money}.", facts)
    ] * bool(rows)
    return Document(
        f"Income and spending of {whose}",
        [ReportTable("purposes", columns, rows)],
        facts,
        notes,
        "No payment matches.",
    )
