"""Statements, and income and spending by purpose."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ledger.amending.actions import AMOUNT, quantities
from ledger.amending.amounts import AMENDABLE
from ledger.journal.encoding import Json
from ledger.money.importing import OPENING_REPLACED
from ledger.world.names import fold, kind_of
from projections.amending.amendments import lowering
from projections.amending.offsets import offsets
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.documents.templates import say
from projections.documents.text import Words
from projections.model.partway import last_begun
from projections.reports.scope import AMONG, Scope, when

# The players' side, when a report is not about anyone in particular.
OURS = ("pc", "account", "faction")
IMPORTED_ROW = "money.import"
# More than any entry has, so that an entry and a line make one number to sort by.
LINES_AN_ENTRY = 1_000_000
# The story's order. What fell due in a wait goes by its day, among the late entries that come before that entry.
POSTING_ORDER = """iif(fell, entry - 1, position), fell IS NOT NULL OR position != entry,
    coalesce(fell, entries.on_day), fell IS NULL, in_session, entry, line"""
STATEMENT = (
    *WHEN,
    Column("date"),
    Column("with"),
    Column("purpose"),
    Column("amount", Kind.MONEY),
    Column("balance", Kind.MONEY),
    Column("note"),
)


class StatementTotals(NamedTuple):
    holder: Words
    opening: int | None
    income: int
    spending: int
    closing: int | None


def postings(scope: Scope, holder: str, *, undone: bool = False) -> Iterator[tuple[Any, int]]:
    """A holder's postings in the story's order, each with the balance after it. `chosen` says if the filters do.

    They run from the first chosen entry to the last, so that a short stretch is quick however much came before.
    """
    counted = scope.lines_so_far if undone else scope.live_postings
    first, last = 1, last_begun(scope.view)
    if (wide := scope.of_any_party).is_filtered:
        sql = f"SELECT min(position), max(position) FROM entries WHERE +entry <= {last} AND {wide.chosen}"
        first, last = scope.model.query(sql, *wide.parameters)[0]
        if first is None:
            return
    chosen, parameters = scope.chosen_postings
    # Those recorded in the stretch, and those recorded after it that belong before its end.
    # It takes in one entry more, since a late entry may belong in the middle of the wait that follows it.
    sql = f"""WITH stretch(entry) AS (
            SELECT entry FROM postings WHERE holder = ?1 AND entry BETWEEN {first} AND {last + 1}
            UNION SELECT entry FROM entries INDEXED BY entries_late
            WHERE position != entry AND entry > {last} AND position <= {last}
        )
        SELECT entry, position, action, coalesce(fell, on_day) AS on_day, in_session, other, purpose, amount, happened,
            undoes, corrects, undone_by <= {scope.view.head.number} AS undone, undone_by, declared, {chosen} AS chosen
        FROM stretch CROSS JOIN postings USING (entry) CROSS JOIN entries USING (entry)
        WHERE holder = ?1 AND {counted} ORDER BY {POSTING_ORDER}"""
    balance = _balance_before(scope, holder, first, counted)
    for row in scope.model.query(sql, holder, *parameters):
        balance += row["amount"]
        yield row, balance


def _balance_before(scope: Scope, holder: str, entry: int, counted: str) -> int:
    """The recorded balance, less what does not count and was paid back only later."""
    sql = f"""SELECT (
            SELECT balance FROM postings WHERE holder = ?1 AND entry < ?2 ORDER BY entry DESC, line DESC LIMIT 1
        ), (
            SELECT sum(amount) FROM entries INDEXED BY entries_undone CROSS JOIN postings USING (entry)
            WHERE undone_by >= ?2 AND entry < ?2 AND NOT ({counted}) AND holder = ?1
        )"""
    recorded, undone = scope.model.query(sql, holder, entry)[0]
    return int((recorded or 0) - (undone or 0))


def _amended(scope: Scope, entry: int) -> str | None:
    amendment = scope.amended.get(entry)
    if amendment is None:
        return None
    amounts = quantities(scope.view.entry(entry).steps, AMOUNT)
    right = [amendment.values.get(str(place), {}).get(AMENDABLE[step.key][0]) for place, step in amounts]
    to = f" to {scope.coins.format(right[0])}" if len(right) == 1 and right[0] else ""
    return f"amended{to} by {amendment.entries[-1]}"


def _note(scope: Scope, row: Any) -> str:
    notes = (
        row["declared"] and "declared",
        row["happened"] and "recorded later",
        row["corrects"] and f"corrects {row['corrects']}",
        _amended(scope, row["entry"]),
        row["undoes"] and f"undoes {row['undoes']}",
        row["undone"] and f"undone by {row['undone_by']}",
    )
    return ", ".join(filter(None, notes))


def _imported_dates(scope: Scope, entries: list[int]) -> dict[int, str | None]:
    """A row that was imported has the date that its file gave it, not that of the day that it came in."""
    steps = scope.steps_where(f"{AMONG} AND key = 'money.imported'", str(entries)) if entries else ()
    return {step.entry: step.values["date"] or None for step in steps}


def _is_spent(row: Json) -> bool:
    return bool(row["amount"] < 0 and row["purpose"] != OPENING_REPLACED)


def statement(scope: Scope, holder: str, *, undone: bool = False) -> Answer:
    chosen = [(row, balance) for row, balance in postings(scope, holder, undone=undone) if row["chosen"]]
    labels = _imported_dates(scope, [row["entry"] for row, _ in chosen if row["action"] == IMPORTED_ROW])
    rows: list[Json] = [
        when(row)
        | {"date": labels[row["entry"]] if row["entry"] in labels else scope.date(row["on_day"])}
        | {"with": scope.name(row["other"]), "purpose": scope.purposes.get(row["entry"], row["purpose"])}
        | {"note": _note(scope, row)}
        | {"amount": row["amount"], "balance": balance}
        for row, balance in chosen
    ]
    facts = StatementTotals(
        holder=scope.name(holder),
        opening=rows[0]["balance"] - rows[0]["amount"] if rows else None,
        income=sum(row["amount"] for row in rows if not _is_spent(row)),
        spending=-sum(row["amount"] for row in rows if _is_spent(row)),
        closing=rows[-1]["balance"] if rows else None,
    )
    summary = "Before: {opening:money}. In: {income:money}. Out: {spending:money}. After: {closing:money}."
    notes = [scope.formatter.fill(summary, facts._asdict())] if rows else []
    table = Table("postings", STATEMENT, rows)
    return scope.report(say("Statement for {}", facts.holder), [table], facts, notes, "No payment matches.")


def spending(scope: Scope, holders: Sequence[str]) -> Answer:
    """Money that moves among the holders is neither income nor spending. An amendment changes what it amends."""
    ours = list(holders) or [ref for ref in scope.names if kind_of(ref) in OURS]
    side = json.dumps(ours)
    chosen, parameters = scope.chosen_postings
    sql = f"""SELECT CASE WHEN {AMONG} THEN entry END AS apart, purpose, count(*), sum(max(amount, 0)), sum(max(-amount, 0))
        FROM postings JOIN entries USING (entry) WHERE {scope.live_postings} AND {chosen}
            AND holder IN (SELECT value FROM json_each(?)) AND other NOT IN (SELECT value FROM json_each(?))
        GROUP BY apart, purpose ORDER BY min(entry * {LINES_AN_ENTRY} + line)"""
    totals: dict[str, Json] = {}
    amending = {entry for each in scope.amended.values() for entry in each.entries}
    apart, moved_back = str([*scope.amended, *amending]), lowering(scope.view, scope.amended)

    def count(purpose: str, payments: int, income: int, spent: int) -> None:
        blank = {"purpose": purpose or "(none given)", "payments": 0, "income": 0, "spending": 0, "net": 0}
        total = totals.setdefault(fold(purpose), blank)
        total["payments"] += payments
        total["income"] += income
        total["spending"] += spent
        total["net"] += income - spent

    for entry, recorded, payments, income, spent in scope.model.query(sql, apart, *parameters, side, side):
        if recorded == OPENING_REPLACED:
            count("opening purse", 0, income - spent, 0)
            continue
        flows = (-spent, -income) if entry in moved_back else (income, spent)
        count(scope.purposes.get(entry, recorded), 0 if entry in amending else payments, *flows)
    for each in offsets(scope.view, scope.amended):
        borrows = each.debtor in ours
        if borrows != (each.creditor in ours) and scope.admits([each.entry]):
            count(each.lent_for if borrows else each.repaid_for, 0, each.amount, 0)
            count(each.repaid_for if borrows else each.lent_for, 0, 0, each.amount)
    rows = sorted(totals.values(), key=lambda row: -row["income"] - row["spending"])
    sums = ("income", "spending", "net")
    facts = {key: sum(row[key] for row in rows) for key in sums}
    columns = (Column("purpose"), Column("payments", Kind.NUMBER), *(Column(key, Kind.MONEY) for key in sums))
    whose = scope.formatter.names(holders) if holders else "the PCs, accounts and factions"
    summary = "In: {income:money}. Out: {spending:money}. Net: {net:money}."
    notes = [scope.formatter.fill(summary, facts)] if rows else []
    return scope.report(
        say("Income and spending of {}", whose),
        [Table("purposes", columns, rows)],
        facts,
        notes,
        "No payment matches.",
    )
