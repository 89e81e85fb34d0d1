"""What an amended loan moved both ways at once."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.dues.debts import LOAN, REPAYMENT
from ledger.engine.view import View
from ledger.journal.encoding import Json
from projections.amending.amendments import Amendments


class Offset(NamedTuple):
    """Amending a loan changed how much of it had been repaid, and one payment moved both differences at once."""

    entry: int
    debtor: str
    creditor: str
    # How much more is repaid, which is negative if some went back.
    amount: int
    lent_for: str
    repaid_for: str


def offsets(view: View, amended: Amendments) -> Iterator[Offset]:
    """The parts of amendments that cancelled out, and so are in no payment."""
    for original in view.entries(amended):
        for loan in (step.values for step in original.steps if step.key == "debt.lent"):
            lent_for = str(amended[original.number].latest("purpose") or loan["purpose"] or LOAN)
            for entry in view.entries(amended[original.number].entries):
                steps = (each.values for each in entry.steps if each.key == "amend.heir")
                heirs: dict[str, str] = {each["who"]: each["heir"] for each in steps}
                sides = _sides(loan, heirs, "debtor", "creditor")
                for row, paid in entry.facts("debt.repaid", "debt.refunded"):
                    if _sides(paid, heirs, "payer", "payee") == sides:
                        amount = paid["amount"] if row.topic == "debt.repaid" else -paid["amount"]
                        yield Offset(entry.number, *sides, amount, lent_for, loan["purpose"] or REPAYMENT)


def _sides(values: Json, heirs: dict[str, str], giver: str, taker: str) -> tuple[str, str]:
    return heirs.get(values[giver]) or values[giver], heirs.get(values[taker]) or values[taker]
