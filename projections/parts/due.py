"""What falls due."""

from itertools import islice

from ledger.dues.due import due_by, standing
from ledger.engine.view import View
from ledger.world.calendar import today
from projections.dues import due_lines, due_view
from projections.formatting import Phrase
from projections.report import Report
from projections.text import section

SOON = 10
MOST_SHOWN = 8

PHRASES: dict[str, Phrase] = {
    "due.paid": "Day {day}: {payer:name} pays {payee:name} {amount:money}[ for {purpose}].",
    "due.unpaid": "Day {day}: {debtor:name} cannot pay {creditor:name} {amount:money}[ for {purpose}], which becomes debt {id}.",
    "due.debt": "Day {day}: debt {id} falls due. {debtor:name} owes {creditor:name} {amount:money}[ for {purpose}].",
    "due.thread": 'Day {day}: thread {id}, "{text}", falls due.',
    "due.moved": lambda _, v: (
        f"{v['kind'].capitalize()} {v['id']} keeps its date, which is now day {v['due']}."
    ),
    "due.more": "More falls due after that.",
}


def status(view: View, party: str | None) -> Report:
    """What is overdue or due soon. Of many, those nearest to today."""
    now = today(view)
    candidates = sorted(due_by(view, now + SOON), key=lambda due: abs(due.day - now))
    nearest = list(islice(standing(view, candidates), MOST_SHOWN + 1))
    shown = [due_view(view, due) for due in sorted(nearest[:MOST_SHOWN])]
    more = ["There are more: `campaign due`."] if len(nearest) > MOST_SHOWN else []
    return Report({"due": shown}, section("Overdue or due soon", [*due_lines(view, shown), *more]))
