"""Pending consequences."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import Why
from commands.framework.context import Context
from commands.framework.verbs import Noun
from ledger.consequences.actions import Cancel, Declare, MarkDone, PayOff, RefuseDebt
from projections.consequences import involving, listing
from projections.report import Report

commands = Noun()
consequence = commands.noun(
    "consequence", "Debts, grudges and whatever else is still to come.", default="list"
)

Id = Annotated[int, Argument(metavar="ID", help="Its number in `consequence list`.")]


@consequence.read("list")
def list_(
    context: Context,
    name: Annotated[str | None, Argument(metavar="NAME", help="Only this character's.")] = None,
    past: Annotated[bool, Option("--all", help="Those that are over too.")] = False,
) -> Report:
    """What is pending."""
    found = involving(context.view, None if name is None else context.holder(name), context.party, past=past)
    return listing(context.view, found).say(*["Nothing is pending."] * (not found))


@consequence.change("add")
def add(
    context: Context,
    kind: Annotated[str, Argument(metavar="KIND", help="debt, loan, grudge, attack, gang or story.")],
    who: Annotated[str, Argument(metavar="WHO", help="Who owes or suffers it.")],
    other: Annotated[str | None, Argument(metavar="OTHER", help="Whom it is owed to, or comes from.")] = None,
    amount: Annotated[str | None, Option("--amount", metavar="AMOUNT", help="Of a debt or a loan.")] = None,
    days: Annotated[
        int | None, Option(metavar="N", help="Of a grudge, or of the one that a refused debt becomes.")
    ] = None,
    people: Annotated[
        int | None, Option(metavar="N", help="In a gang, or extra fighters in an attack.")
    ] = None,
    text: Annotated[str | None, Option("--text", metavar="TEXT", help="What it is about.")] = None,
    lend: Annotated[bool, Option("--lend", help="Hand over a loan's money now.")] = False,
) -> Report:
    """Declare a consequence. From an NPC, any but a loan bars the party from persuading them."""
    sides = context.holder(who), None if other is None else context.holder(other)
    return context.do(
        Declare(kind, *sides, None if amount is None else context.money(amount), days, people, text, lend)
    )


@consequence.change("done")
def done(
    context: Context, id: Id, note: Annotated[str, Option(metavar="TEXT", help="How it went.")] = ""
) -> Report:
    """Mark an attack, a gang or a story event as having happened."""
    return context.do(MarkDone(id, note))


@consequence.change("pay")
def pay(
    context: Context,
    id: Id,
    amount: Annotated[str | None, Option("--amount", metavar="AMOUNT", help="Pay only this much.")] = None,
    payer: Annotated[
        str | None, Option("--from", metavar="NAME", help="Who pays, if not the debtor.")
    ] = None,
) -> Report:
    """Pay a debt or a loan."""
    part = None if amount is None else context.money(amount)
    return context.do(PayOff(id, part, None if payer is None else context.holder(payer)))


@consequence.change("refuse")
def refuse(context: Context, id: Id) -> Report:
    """Refuse to pay. A diamond's debt becomes the heart of the same rank."""
    return context.do(RefuseDebt(id))


@consequence.change("cancel")
def cancel(context: Context, id: Id, why: Why = "") -> Report:
    """Declare that a consequence no longer stands."""
    return context.do(Cancel(id, why))
