"""The words for the steps of debts, threads and schedules."""

from ledger.journal.encoding import Json
from projections.documents.text import Words, counted
from projections.engine.formatting import Formatter, Phrase

_PAYMENT = "{amount:money}[ for {purpose:said}][, due since day {was_due}]"
_UNPAID = "Day {day}: {debtor:name} cannot pay {creditor:name} " + _PAYMENT


def how_often(every: int, unit: str) -> str:
    return f"every {unit if every == 1 else counted(every, unit)}"


def _paid(formatter: Formatter, values: Json) -> Words:
    template = "{payer:name} pays {payee:name} {amount:money}"
    if values["owed"]:
        return formatter.fill(template + " of debt {id}[ ({about})], leaving {owed:money}.", values)
    return formatter.fill(template + ", which settles debt {id}[ ({about})].", values)


def _added(formatter: Formatter, values: Json) -> Words:
    return formatter.fill(
        "Schedule {id}: {payer:name} is to pay {payee:name} {amount:money}[ for {purpose:said}] {often}, from day {due}.",
        values | {"often": how_often(values["every"], values["unit"])},
    )


PHRASES: dict[str, Phrase] = {
    "debt.added": "Debt {id}: {debtor:name} owes {creditor:name} {amount:money}[ for {purpose:said}][, due on day {due}].",
    "debt.lent": "Debt {id}: {creditor:name} lends {debtor:name} {amount:money}[ for {purpose:said}][, due on day {due}].",
    "debt.paid": _paid,
    "debt.raised": "Debt {id} grows by {amount:money}[ for {purpose:said}], so {debtor:name} owes {creditor:name} {owed:money}.",
    "debt.forgiven": "{creditor:name} forgives {debtor:name} {amount:money} of debt {id}[, leaving {owed:money}][: {why:said}].",
    "thread.added": "Thread {id}[, about {about:names}][, due on day {due}]: {text:said}",
    "thread.closed": 'Thread {id}, "{text:said}", is closed[: {how}].',
    "schedule.added": _added,
    "schedule.stopped": "{payer:name} stops paying {payee:name} {amount:money}[ for {about}] (schedule {id})[: {why:said}].",
    "due.paid": "Day {day}: {payer:name} pays {payee:name} " + _PAYMENT + ".",
    "due.unpaid": _UNPAID + ", which becomes debt {id}.",
    "due.missed": _UNPAID + ", so debt {id} grows to {owed:money}.",
    "due.debt": "Day {day}: debt {id} falls due. {debtor:name} owes {creditor:name} {amount:money}[ for {purpose:said}].",
    "due.thread": 'Day {day}: thread {id}, "{text:said}", falls due.',
    "due.moved": lambda _, v: (
        f"{v['kind'].capitalize()} {v['id']} keeps its date, which is now day {v['due']}."
    ),
    "due.more": "More falls due after that.",
}
