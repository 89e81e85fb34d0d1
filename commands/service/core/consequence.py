"""`consequence`."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from commands.service.arguments import HOLDER, MONEY, Why
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option
from ledger.consequences.actions import Cancel, Declare, MarkDone, PayOff, RefuseDebt
from ledger.consequences.consequence import consequence_numbered
from ledger.errors import Remedies
from projections.consequences.consequences import involving, listing
from projections.documents.answer import Answer
from projections.documents.templates import fill
from projections.documents.text import Text

TOPIC = Topic.MONEY
Id = Annotated[int, Argument("ID", help="Its number in `@consequence list`.")]

consequence = Group("Debts, grudges and whatever else is still to come.", default="list")


def _whoever_pays(context: Context, arguments: Mapping[str, Any]) -> None:
    context.require_own(arguments.get("payer") or consequence_numbered(context.view, arguments["id"]).who)


@consequence.read("list", players=any_player)
def list_(
    context: Context,
    name: Annotated[str | None, Argument("NAME", HOLDER, "Only this character's.")] = None,
    past: Annotated[bool, Option("--all", help="Those that are over too.")] = False,
) -> Answer:
    """What is pending."""
    found = involving(context.view, name, context.party, past=past)
    report = listing(context.view, found)
    return report if found else report.say("Nothing is pending.")


@consequence.change("add")
def add(
    context: Context,
    kind: Annotated[str, Argument("KIND", help="debt, loan, grudge, attack, gang or story.")],
    who: Annotated[str, Argument("WHO", HOLDER, "Who owes or suffers it.")],
    other: Annotated[str | None, Argument("OTHER", HOLDER, "Whom it is owed to, or comes from.")] = None,
    amount: Annotated[int | None, Option(metavar="AMOUNT", type=MONEY, help="Of a debt or a loan.")] = None,
    days: Annotated[
        int | None, Option(metavar="N", help="Of a grudge, or of the one that a refused debt becomes.")
    ] = None,
    people: Annotated[
        int | None, Option(metavar="N", help="In a gang, or extra fighters in an attack.")
    ] = None,
    text: Annotated[str | None, Option(metavar="TEXT", help="What it is about.")] = None,
    lend: Annotated[bool, Option(help="Hand over a loan's money now.")] = False,
) -> Answer:
    """Declare a consequence. From an NPC, any but a loan bars the party from persuading them."""
    return context.do(Declare(kind, who, other, amount, days, people, text, lend))


@consequence.change("done")
def done(
    context: Context, id: Id, note: Annotated[str, Option(metavar="TEXT", help="How it went.")] = ""
) -> Answer:
    """Mark an attack, a gang or a story event as having happened."""
    return context.do(MarkDone(id, note))


@consequence.change("pay", players=_whoever_pays)
def pay(
    context: Context,
    id: Id,
    amount: Annotated[int | None, Option(metavar="AMOUNT", type=MONEY, help="Pay only this much.")] = None,
    payer: Annotated[
        str | None, Option("--from", metavar="NAME", type=HOLDER, help="Who pays, if not the debtor.")
    ] = None,
) -> Answer:
    """Pay a debt or a loan."""
    return context.do(PayOff(id, amount, payer))


@consequence.change("refuse", players=_whoever_pays)
def refuse(context: Context, id: Id) -> Answer:
    """Refuse to pay. A diamond's debt becomes the heart of the same rank."""
    return context.do(RefuseDebt(id))


@consequence.change("cancel")
def cancel(context: Context, id: Id, why: Why = "") -> Answer:
    """Declare that a consequence no longer stands."""
    return context.do(Cancel(id, why))


def _dated(template: str) -> Callable[..., Text]:
    """The words, after the entry and day that they are about if the remedy gives those."""
    return lambda **values: fill(
        "Entry {entry:entry}, day {day}. " + template if "entry" in values else template, values
    )


REMEDIES: Remedies = {
    "consequence.give_term": "Give it with {term:option}.",
    "consequence.leave_out_term": "Leave out {term:option}.",
    "consequence.list": "`consequence list` shows them.",
    "consequence.mark": _dated(
        "The {kind} has not come yet: when it has, mark it with `consequence done {id}`."
    ),
    "consequence.new_day": _dated("The last attempt was today: a new day comes with `day next`."),
    "consequence.settle": _dated(
        "The {kind} of {owed} is unpaid: settle it with `consequence pay {id}`, "
        "or refuse it with `consequence refuse {id}`."
    ),
    "consequence.wait_out": _dated("The {kind} lasts until day {ends_on}: `day next {days}` gets there."),
    "consequence.waive": "To waive it, use `consequence cancel {id}`.",
}
