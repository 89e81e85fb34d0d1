"""`amend`."""

from typing import Annotated

from commands.service.arguments import MONEY, EntryNumber, Why
from commands.service.context import Context
from commands.service.declaring import Topic, change
from commands.service.parameters import Option
from ledger.amending.actions import Amend
from ledger.amending.amendment import Amendment
from projections.formatting import Formatter
from projections.purses import purses_now
from projections.report import Report

TOPIC = Topic.HISTORY


@change()
def amend(
    context: Context,
    entry: EntryNumber,
    amount: Annotated[
        int | None,
        Option(metavar="AMOUNT", type=MONEY, help="The right amount of a payment, split or debt.", bare=True),
    ] = None,
    owe: Annotated[bool, Option(help="Let what a purse cannot cover stand as a debt.")] = False,
    purpose: Annotated[str | None, Option("--for", metavar="TEXT", help="What it was really for.")] = None,
    text: Annotated[str | None, Option(metavar="TEXT", help="The right words of a note or a thread.")] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="The right title of a game session.")] = None,
    why: Why = "",
) -> Report:
    """Put right an entry's amount or words, however old it is. The ledger moves the difference."""
    view = context.view
    done = context.perform(Amend(entry, amount, owe, purpose, text, title, why))
    steps = view.load(Amendment, str(entry)).applied_to(view.entry(entry).steps)
    done.report.say(f"  It now reads: {Formatter.of(view, gm=context.gm).headline(steps)}")
    balances = done.outcome.balances
    return done.report.say(purses_now(view, balances)) if balances else done.report
