"""`debt`."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from commands.service.arguments import HOLDER, MONEY, Purpose, Why
from commands.service.context import Context, Recorded
from commands.service.core._dues import OWNER, DueDay, Past, Sum, due_day, late_day
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option, ValueType
from ledger.dues.debts import (
    AddDebt,
    Debt,
    DebtChanged,
    DebtsPaid,
    ForgiveDebt,
    PayDebt,
    PayDebts,
    RaiseDebt,
    debt_numbered,
    has_purse,
)
from ledger.dues.due import numbered
from ledger.engine.view import View
from ledger.errors import BadInput, Remedies, Remedy
from ledger.world.names import OWNERS, find, name_of
from projections.documents.answer import Answer
from projections.documents.blocks import either
from projections.dues.debts import all_debts_of, debt_lines
from projections.money.purses import purses_now

TOPIC = Topic.MONEY
Id = Annotated[int, Argument("ID", help="Its number in `@debt list`.")]
Part = Annotated[int | None, Option(metavar="AMOUNT", type=MONEY, help="Only this much.")]

debt = Group("Who owes what to whom.", default="list")


def _debts_meant(view: View, typed: str) -> int | tuple[int, ...]:
    """One number stays a number, as a rule file's guard reads it."""
    if re.fullmatch(r"[0-9]{1,18}([, ]+[0-9]{1,18})*", typed.strip()):
        first, *more = map(int, re.findall("[0-9]+", typed))
        return (first, *more) if more else first
    debtor = find(view, typed, *OWNERS)
    if not (theirs := tuple(each.number for each in numbered(view, Debt) if each.debtor == debtor)):
        raise BadInput(f"{name_of(view, debtor)} has no debt to pay.", Remedy("debt.list"))
    return theirs


def _numbers(meant: int | tuple[int, ...]) -> tuple[int, ...]:
    return (meant,) if isinstance(meant, int) else meant


def _whoever_pays(context: Context, arguments: Mapping[str, Any]) -> None:
    for number in _numbers(arguments["id"]):
        payer = arguments["payer"] or debt_numbered(context.view, number).debtor
        # Otherwise the action asks who pays.
        if has_purse(payer):
            context.require_own(payer)


def _with_purses(context: Context, done: Recorded[DebtChanged] | Recorded[DebtsPaid]) -> Answer:
    balances = done.outcome.balances
    return done.report.say(purses_now(context.view, balances)) if balances else done.report


@debt.change("add")
def add(
    context: Context,
    debtor: Annotated[str, Argument("DEBTOR", OWNER, "A character, account, faction, party or place.")],
    creditor: Annotated[str, Argument("CREDITOR", OWNER)],
    amount: Sum,
    purpose: Purpose = "",
    due: DueDay = None,
    lend: Annotated[bool, Option(help="The creditor hands the money over now.")] = False,
) -> Answer:
    """Record that one owes another."""
    due = due_day(context, due)
    day, date = (None, None) if due is None else (int(due), due.typed_date)
    adding = AddDebt(debtor, creditor, amount, purpose, day, lend, date, late_day(context))
    return _with_purses(context, context.perform(adding))


@debt.change("pay", players=_whoever_pays)
def pay(
    context: Context,
    id: Annotated[
        Any,
        Argument(
            "ID",
            ValueType("debts", _debts_meant),
            "Its number in `@debt list`, several such as 1,2,5, or a debtor's name for all of theirs.",
        ),
    ],
    amount: Annotated[
        int | None,
        Option(
            metavar="AMOUNT",
            type=MONEY,
            help="Only this much. Of several debts, the first are paid first.",
            bare=True,
        ),
    ] = None,
    payer: Annotated[
        str | None, Option("--from", metavar="NAME", type=HOLDER, help="Who pays, if not the debtor.")
    ] = None,
    payee: Annotated[
        str | None,
        Option("--to", metavar="NAME", type=HOLDER, help="Who is paid, if not the creditor.", gm_only=True),
    ] = None,
) -> Answer:
    """Pay debts, or part of them. A party or a place has no purse, so name who pays or is paid for it."""
    if isinstance(id, int):
        return _with_purses(context, context.perform(PayDebt(id, amount, payer, payee)))
    return _with_purses(context, context.perform(PayDebts(id, amount, payer, payee)))


@debt.change("raise")
def raise_(context: Context, id: Id, amount: Sum, purpose: Purpose = "") -> Answer:
    """Add to an open debt, as for interest."""
    return context.do(RaiseDebt(id, amount, purpose))


@debt.change("forgive")
def forgive(context: Context, id: Id, amount: Part = None, why: Why = "") -> Answer:
    """Let the debtor off a debt, or part of it."""
    return context.do(ForgiveDebt(id, amount, why))


@debt.read("list", players=any_player)
def list_(
    context: Context,
    name: Annotated[str | None, Argument("NAME", OWNER, "Only what they owe or are owed.")] = None,
    past: Past = False,
) -> Answer:
    """All that is owed, with the bribes and loans that are consequences."""
    found = all_debts_of(context.view, name, past=past)
    return Answer({"debts": found}, either(debt_lines(context.view, found), "Nothing is owed."))


REMEDIES: Remedies = {
    "debt.list": "See `debt list`.",
    "debt.lend_apart": "Record the debt without --lend, and hand the money over with `pay`.",
    "debt.name_payer": "Say who pays for it: `debt pay {id} --from NAME`.",
    "debt.name_payee": "Say who is paid for it: `debt pay {id} --to NAME`.",
}
