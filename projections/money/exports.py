"""Every payment, for a spreadsheet or for hledger. An undone one is there with its repayment, on the same day."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from ledger.money.importing import ImportRow
from ledger.money.purse import Payment, balance_of
from ledger.world.names import WORLD, kind_of
from projections.documents.controls import UNSAFE, visible
from projections.documents.spreadsheet import FORMULA_STARTS, Unit
from projections.money.postings import payments
from projections.reports.scope import Scope


class Posted(NamedTuple):
    entry: int
    recorded: date
    day: int
    session: int | None
    # The date that its row had, if it was imported.
    label: str
    undoes: int | None
    payment: Payment


class Books:
    def __init__(self, scope: Scope) -> None:
        self.view, self.unit = scope.view, Unit.of(scope.coins)
        rows = scope.model.query(f"SELECT entry, time, action FROM entries WHERE {scope.begun}")
        imported = scope.view.entries(row["entry"] for row in rows if row["action"] == ImportRow.NAME)
        labels = {entry.number: entry.header.args.get("date", "") for entry in imported}
        entries, self.posted = {row["entry"]: row for row in rows}, []
        for each in payments(scope):
            row, payment = entries[each.entry], Payment(each.payer, each.payee, each.amount, each.purpose)
            recorded, label = (
                datetime.fromisoformat(row["time"]).astimezone().date(),
                labels.get(each.entry, ""),
            )
            self.posted.append(
                Posted(each.entry, recorded, each.day, each.session, label, each.undoes, payment)
            )
        self.names = {holder: scope.name_of(holder) for each in self.posted for holder in each.payment[:2]}

    def rows(self) -> Iterator[Sequence[object]]:
        """With a header that `import money` reads."""
        yield (
            "entry",
            "date",
            "day",
            "session",
            "from",
            "to",
            f"amount ({self.unit.name})",
            "for",
            "undoes",
            "undone by",
        )
        undone_by = {each.undoes: each.entry for each in self.posted if each.undoes}
        for each in self.posted:
            payer, payee, amount, purpose = each.payment
            yield (
                *(each.entry, _as_cell(each.label) or each.recorded, each.day, each.session),
                *(
                    _as_cell(self.names[payer]),
                    _as_cell(self.names[payee]),
                    Decimal(self.unit.number(amount)),
                ),
                *(_as_cell(purpose), each.undoes, undone_by.get(each.entry)),
            )

    def journal(self) -> Iterator[str]:
        """It ends by asserting the ledger's own balances, so `hledger check` compares the two."""
        accounts, unit = self._accounts(), self.unit
        coin = unit.name if re.fullmatch("[A-Za-z]+", unit.name) else f'"{unit.name}"'
        yield f"commodity 1000.{'0' * unit.places} {coin}"
        yield from (f"account {account}" for account in accounts.values())
        # hledger sorts by date, and a computer's clock can go back.
        latest = date.min
        for each in self.posted:
            payer, payee, amount, purpose = each.payment
            latest = max(latest, each.recorded)
            tags = {
                "day": each.day,
                "session": each.session,
                "undoes": each.undoes,
                "when": _as_tag(each.label),
            }
            yield ""
            comment = ", ".join(f"{tag}:{value}" for tag, value in tags.items() if value)
            yield f"{latest} ({each.entry}) {_as_description(purpose) or 'payment'}  ; {comment}"
            yield f"    {accounts[payee]}  {unit.number(amount)} {coin}"
            yield f"    {accounts[payer]}  {unit.number(-amount)} {coin}"
        if self.posted:
            yield ""
            yield f"{latest} balances at entry {self.view.head.number}"
            for holder, account in accounts.items():
                yield f"    {account}  0 {coin} = {unit.number(balance_of(self.view, holder))} {coin}"

    def _accounts(self) -> dict[str, str]:
        """A colon would make a subaccount, and two spaces would end the name."""
        plain = {
            holder: WORLD
            if holder == WORLD
            else f"{kind_of(holder)}:{_as_description(name).replace(':', '-')}"
            for holder, name in self.names.items()
        }
        uses = Counter(plain.values())
        # No other account has a bar, so these cannot clash in turn.
        return {
            holder: name if uses[name] == 1 else f"{name}|{holder.partition(':')[2]}"
            for holder, name in plain.items()
        }


def _as_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running it."""
    text = "\n".join(map(visible, text.split("\n")))
    return "'" + text if text.lstrip().startswith(FORMULA_STARTS) else text


def _as_description(text: str) -> str:
    """On one line, without the marks that start a comment or part a payee from a note."""
    return " ".join(UNSAFE.sub(" ", text).replace(";", ",").replace("|", "/").split())


def _as_tag(text: str) -> str:
    return " ".join(re.sub(r"[][,:]", " ", _as_description(text)).split())
