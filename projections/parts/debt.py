"""Debts."""

from collections.abc import Iterator
from itertools import islice

from ledger.dues.debts import Debt
from ledger.dues.due import newest_open
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.money.purse import money
from ledger.world.names import name_of
from projections.dues import MOST_IN_STATUS, and_more, debt_lines, debt_view, debts_of, owing
from projections.formatting import Formatter, Phrase
from projections.games import Correction
from projections.quoting import quote
from projections.report import Report
from projections.text import section


def _paid(formatter: Formatter, values: Json) -> str:
    template = "{payer:name} pays {payee:name} {amount:money}"
    if values["owed"]:
        return formatter.fill(template + " of debt {id}[ ({about})], leaving {owed:money}.", values)
    return formatter.fill(template + ", which settles debt {id}[ ({about})].", values)


PHRASES: dict[str, Phrase] = {
    "debt.added": "Debt {id}: {debtor:name} owes {creditor:name} {amount:money}[ for {purpose}][, due on day {due}].",
    "debt.lent": "Debt {id}: {creditor:name} lends {debtor:name} {amount:money}[ for {purpose}][, due on day {due}].",
    "debt.paid": _paid,
    "debt.forgiven": "{creditor:name} forgives {debtor:name} {amount:money} of debt {id}[, leaving {owed:money}][: {why}].",
}


def status(view: View, party: str | None) -> Report:
    """The latest few. Money is the whole world's, so every party sees the same."""
    latest = list(islice(newest_open(view, Debt), MOST_IN_STATUS + 1))
    shown = [debt_view(view, each) for each in reversed(latest[:MOST_IN_STATUS])]
    return Report({"debts": shown}, section("Debts", [*debt_lines(view, shown), *and_more(latest, "debt")]))


def sheet(view: View, ref: str, gm: bool) -> Report:
    found = debts_of(view, ref)
    return Report({"debts": found}, section("Debts", debt_lines(view, found)))


def loose_ends(view: View, ref: str) -> list[str]:
    return [f"Debt {each.id}: {owing(view, each)}." for each in debts_of(view, ref)]


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for row, fields in entry.facts("debt.incurred", "debt.repaid", "debt.forgiven"):
        debt = view.load(Debt, row.originator_id.partition(":")[2])
        if row.topic == "debt.incurred":
            what = f"Debt {debt.number}: {owing(view, debt_view(view, debt))}."
            yield Correction("debt", what, f"debt forgive {debt.number}" if debt.owed else None)
        else:
            amount = money(view, fields["amount"])
            words = [name_of(view, debt.debtor), name_of(view, debt.creditor), amount]
            words += ["--for", debt.purpose] if debt.purpose else []
            what = f"It took {amount} off debt {debt.number}."
            yield Correction("debt", what, "debt add " + " ".join(map(quote, words)))
