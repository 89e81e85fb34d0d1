"""Debts."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ledger.consequences.consequence import Consequence
from ledger.dues.debts import Debt
from ledger.dues.due import newest_open, numbered
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.names import WORLD, name_of
from projections.consequences.consequences import involving
from projections.documents.answer import Answer
from projections.documents.blocks import Items, lined_up, section
from projections.documents.templates import button, say, suggestion
from projections.documents.text import Text, Words
from projections.dues.wording import MOST_IN_STATUS, and_more, for_purpose, noted, outlook_of
from projections.engine.formatting import named, priced
from projections.engine.shares import Correction


class DebtView(NamedTuple):
    """One that is a consequence, such as a bribe, has that number in place of an `id`."""

    id: int | None
    debtor: Words
    creditor: Words
    # What is still owed.
    amount: int
    original: int
    purpose: str
    due: int | None
    # open, paid or forgiven. A consequence may have ended in another way.
    status: str
    day: int
    entry: int
    consequence: int | None = None


def debt_view(view: View, debt: Debt) -> DebtView:
    status = "open" if debt.owed else "forgiven" if debt.written_off else "paid"
    debtor, creditor = named(view, debt.debtor), named(view, debt.creditor)
    return DebtView(
        debt.number,
        debtor,
        creditor,
        debt.owed,
        debt.amount,
        debt.purpose,
        debt.due,
        status,
        debt.day,
        debt.entry,
    )


def _consequence_as_debt(view: View, owed: Consequence) -> DebtView:
    return DebtView(
        id=None,
        debtor=named(view, owed.who),
        creditor=named(view, owed.other or WORLD),
        amount=0 if owed.closed else owed.owed,
        original=owed.terms["amount"],
        purpose=owed.terms.get("text") or f"a {owed.terms['kind']}",
        due=None,
        status=owed.closed or "open",
        day=owed.day,
        entry=owed.entry,
        consequence=owed.number,
    )


def debts_of(view: View, ref: str | None = None, *, past: bool = False) -> list[DebtView]:
    """The open debts that `ref` owes or is owed, or with None everyone's. With `past`, those that are over too."""
    found = numbered(view, Debt, past=past)
    return [debt_view(view, each) for each in found if ref in (None, each.debtor, each.creditor)]


def all_debts_of(view: View, ref: str | None = None, *, past: bool = False) -> list[DebtView]:
    """As `debts_of`, followed by the consequences that are settled by paying."""
    owed = (each for each in involving(view, None, past=past) if "amount" in each.terms)
    theirs = [
        _consequence_as_debt(view, each) for each in owed if ref in (None, each.who, each.other or WORLD)
    ]
    return [*debts_of(view, ref, past=past), *theirs]


def owing(view: View, debt: DebtView) -> Words:
    """Such as "Vane owes Widow 1gp of 2gp for rent"."""
    original = priced(view, debt.original)
    if not debt.amount:
        return say("{} owed {} {}{}", debt.debtor, debt.creditor, original, for_purpose(debt.purpose))
    amount = (
        original if debt.amount == debt.original else say("{} of {}", priced(view, debt.amount), original)
    )
    return say("{} owes {} {}{}", debt.debtor, debt.creditor, amount, for_purpose(debt.purpose))


def debt_lines(view: View, debts: Iterable[DebtView]) -> Items:
    def told(debt: DebtView) -> Text:
        text = noted(owing(view, debt), outlook_of(view, debt.status, debt.due))
        if not debt.amount:
            return text
        if debt.consequence:
            return say("{} (`consequence pay {}`)", text, debt.consequence)
        return text + button("Pay", "debt pay {}", debt.id)

    rows = ((each.id or "-", told(each)) for each in debts)
    return lined_up(rows, right=[0])


def status(view: View, party: str | None) -> Answer:
    """The latest few. Money is the whole world's, so every party sees the same."""
    latest = list(islice(newest_open(view, Debt), MOST_IN_STATUS + 1))
    shown = [debt_view(view, each) for each in reversed(latest[:MOST_IN_STATUS])]
    return Answer(
        {"debts": shown}, section("debts", "Debts", debt_lines(view, shown), and_more(latest, "debt"))
    )


def sheet(view: View, ref: str, gm: bool) -> Answer:
    found = debts_of(view, ref)
    return Answer({"debts": found}, section("debts", "Debts", debt_lines(view, found)))


def loose_ends(view: View, ref: str) -> list[Words]:
    return [say("Debt {}: {}.", each.id, owing(view, each)) for each in debts_of(view, ref)]


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for row, fields in entry.facts("debt.incurred", "debt.grew", "debt.repaid", "debt.forgiven"):
        debt = view.load(Debt, row.originator_id.partition(":")[2])
        if row.topic == "debt.incurred":
            what = say("Debt {}: {}.", debt.number, owing(view, debt_view(view, debt)))
            yield Correction("debt", what, suggestion("debt forgive {}", debt.number) if debt.owed else None)
        elif row.topic == "debt.grew":
            what = say("It added {} to debt {}.", priced(view, fields["amount"]), debt.number)
            left = priced(view, min(fields["amount"], debt.owed))
            yield Correction(
                "debt",
                what,
                suggestion("debt forgive {} --amount {}", debt.number, left) if debt.owed else None,
            )
        else:
            amount = priced(view, fields["amount"])
            again = suggestion(
                "debt add {} {} {}", name_of(view, debt.debtor), name_of(view, debt.creditor), amount
            )
            what = say("It took {} off debt {}.", amount, debt.number)
            yield Correction("debt", what, again.given("--for", debt.purpose))
