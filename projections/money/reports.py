"""Statements, and income and spending by purpose."""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ledger.amending.actions import AMOUNT, quantities
from ledger.amending.amendment import Amendment
from ledger.amending.amounts import AMENDABLE
from ledger.journal.encoding import Json
from ledger.journal.steps import Step
from ledger.money.importing import OPENING_REPLACED
from ledger.money.purse import BOTTOMLESS
from ledger.world.names import fold, kind_of
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.documents.templates import say
from projections.documents.text import Words
from projections.money.postings import Postings
from projections.reports.scope import AMONG, Scope, when

# The players' side, when a report is not about anyone in particular.
OURS = ("pc", "account", "faction")
IMPORTED_ROW = "money.import"
# More than any entry has, so that an entry and a line make one number to sort by.
LINES_AN_ENTRY = 1_000_000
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
    # What the payments between its rows come to, which the filters do not choose.
    other: int
    closing: int | None


def _fell_due_as(step: Step, row: Any) -> bool:
    told = step.values
    return (
        step.key == "due.paid"
        and (told["day"], told["amount"], told["purpose"])
        == (row["on_day"], abs(row["amount"]), row["purpose"])
        and row["other"] == told["payer" if row["amount"] > 0 else "payee"]
    )


def _last_to_amend(scope: Scope, amendment: Amendment, place: int) -> int:
    return next(
        number
        for number in reversed(amendment.entries)
        for row, told in scope.view.timeline.entry(number).facts("amend.restated")
        if row.originator_id == amendment.id and str(place) in told["values"]
    )


def _amended(scope: Scope, row: Any) -> str | None:
    amendment = scope.amended.get(row["entry"])
    if amendment is None:
        return None
    amounts = quantities(scope.view.timeline.entry(row["entry"]).steps, AMOUNT)
    by = amendment.entries[-1]
    # A wait holds the payments of many schedules.
    if own := [(place, step) for place, step in amounts if _fell_due_as(step, row)]:
        amounts = [(place, step) for place, step in own if str(place) in amendment.values]
        if not amounts:
            return None
        by = _last_to_amend(scope, amendment, amounts[0][0])
    right = [amendment.values.get(str(place), {}).get(AMENDABLE[step.key][0]) for place, step in amounts]
    to = f" to {scope.coins.format(right[0])}" if len(right) == 1 and right[0] else ""
    return f"amended{to} by {by}"


def _note(scope: Scope, row: Any) -> str:
    notes = (
        row["declared"] and "declared",
        row["happened"] and "recorded later",
        row["corrects"] and f"corrects {row['corrects']}",
        row["unpaid"] and "owed, not paid",
        _amended(scope, row),
        row["undoes"] and f"undoes {row['undoes']}",
        row["undone"] and f"undone by {row['undone_by']}",
    )
    return ", ".join(filter(None, notes))


def _purpose(scope: Scope, row: Any) -> str:
    return str(row["purpose"] if row["inherited"] else scope.purposes.get(row["entry"], row["purpose"]))


def _imported_dates(scope: Scope, entries: list[int]) -> dict[int, str | None]:
    """A row that was imported has the date that its file gave it, not that of the day that it came in."""
    steps = scope.steps_where(f"{AMONG} AND key = 'money.imported'", str(entries)) if entries else ()
    return {step.entry: step.values["date"] or None for step in steps}


def _is_spent(row: Json) -> bool:
    return bool(row["amount"] < 0 and row["purpose"] != OPENING_REPLACED)


def _with_gaps(postings: Iterable[tuple[Any, int]]) -> list[tuple[list[Any], int]]:
    """Each chosen row by itself, and between them each run of others that changes the balance, with the balance after it."""
    found: list[tuple[list[Any], int]] = []
    for is_chosen, run in groupby(postings, lambda each: bool(each[0]["chosen"])):
        rows, balances = zip(*run, strict=True)
        if is_chosen:
            found += (([row], balance) for row, balance in zip(rows, balances, strict=True))
        elif found and sum(row["amount"] for row in rows):
            found.append((list(rows), balances[-1]))
    return found if not found or found[-1][0][0]["chosen"] else found[:-1]


def statement(scope: Scope, holder: str, *, undone: bool = False) -> Answer:
    postings = Postings(scope)
    runs = _with_gaps(postings.of(holder, undone=undone))
    labels = _imported_dates(scope, [row["entry"] for (row, *_), _ in runs if row["action"] == IMPORTED_ROW])

    def told(run: list[Any]) -> Json:
        if not (row := run[-1])["chosen"]:
            blank = dict.fromkeys(each.key for each in STATEMENT)
            return blank | {"purpose": say("{:#other payment}", len(run)), "note": "outside the filters"}
        return (
            when(row)
            | {"date": labels[row["entry"]] if row["entry"] in labels else scope.date(row["on_day"])}
            | {"with": scope.name(row["other"]), "purpose": _purpose(scope, row), "note": _note(scope, row)}
        )

    rows = [told(run) | {"amount": sum(it["amount"] for it in run), "balance": after} for run, after in runs]
    chosen = [row for row in rows if row["entry"]]
    facts = StatementTotals(
        holder=scope.name(holder),
        opening=rows[0]["balance"] - rows[0]["amount"] if rows else None,
        income=sum(row["amount"] for row in chosen if not _is_spent(row)),
        spending=-sum(row["amount"] for row in chosen if _is_spent(row)),
        other=sum(row["amount"] for row in rows if not row["entry"]),
        closing=rows[-1]["balance"] if rows else None,
    )
    other = " Other payments: {other:money}." if facts.other else ""
    summary = (
        "Before: {opening:money}. In: {income:money}. Out: {spending:money}."
        + other
        + " After: {closing:money}."
    )
    notes = [scope.formatter.fill(summary, facts._asdict())] if rows else []
    # Within a day, a correction may follow the payment that it makes up for.
    closing = {run[-1]["on_day"]: balance for run, balance in runs}
    days = [day for day, balance in closing.items() if balance < 0]
    if (facts.opening or 0) < 0:
        days.insert(0, max(rows[0]["day"] - 1, 1))
    if kind_of(holder) not in BOTTOMLESS and days:
        notes.append(
            say(
                "No correction counts while it leaves a purse below zero: see `balance --at day:{}`.", days[0]
            )
        )
    table = Table("postings", STATEMENT, rows)
    report = scope.report(say("Statement for {}", facts.holder), [table], facts, notes, "No payment matches.")
    return postings.noted(report, [holder])


def spending(scope: Scope, holders: Sequence[str]) -> Answer:
    """Money that moves among the holders is neither income nor spending. An amendment changes what it amends."""
    ours = list(holders) or [ref for ref in scope.names if kind_of(ref) in OURS]
    side, postings = json.dumps(ours), Postings(scope)
    chosen, parameters = scope.chosen_postings
    sql = f"""SELECT CASE WHEN {AMONG} THEN entry END AS apart, purpose, count(*), sum(max(amount, 0)), sum(max(-amount, 0))
        FROM postings JOIN entries USING (entry) WHERE {postings.live} AND {chosen}
            AND holder IN (SELECT value FROM json_each(?)) AND other NOT IN (SELECT value FROM json_each(?))
        GROUP BY apart, purpose ORDER BY min(entry * {LINES_AN_ENTRY} + line)"""
    totals: dict[str, Json] = {}
    amending = {entry for each in scope.amended.values() for entry in each.entries}
    apart = str([*scope.amended, *amending])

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
        count(scope.purposes.get(entry, recorded), 0 if entry in amending else payments, income, spent)
    for number, move in postings.moved:
        if (move.giver in ours) != (move.taker in ours) and postings.chooses(move):
            flows = (move.amount, 0) if move.taker in ours else (0, move.amount)
            count(postings.purpose(number, move), int(number not in amending), *flows)
    rows = sorted(totals.values(), key=lambda row: -row["income"] - row["spending"])
    sums = ("income", "spending", "net")
    facts = {key: sum(row[key] for row in rows) for key in sums}
    columns = (Column("purpose"), Column("payments", Kind.NUMBER), *(Column(key, Kind.MONEY) for key in sums))
    whose = scope.formatter.names(holders) if holders else "the PCs, accounts and factions"
    summary = "In: {income:money}. Out: {spending:money}. Net: {net:money}."
    notes = [scope.formatter.fill(summary, facts)] if rows else []
    report = scope.report(
        say("Income and spending of {}", whose),
        [Table("purposes", columns, rows)],
        facts,
        notes,
        "No payment matches.",
    )
    return postings.noted(report, ours)
