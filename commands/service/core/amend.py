"""`amend`."""

from typing import Annotated

from commands.service.arguments import MONEY, EntryNumber, Why
from commands.service.context import Context
from commands.service.declaring import Topic, change
from commands.service.parameters import Option
from ledger.amending.actions import Amend
from ledger.amending.amendment import Amendment
from ledger.errors import Remedies
from projections.documents.answer import Answer
from projections.documents.spans import Blank, Flag, Suggestion
from projections.documents.templates import say
from projections.documents.text import Text, join
from projections.engine.formatting import Formatter
from projections.money.purses import purses_now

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
) -> Answer:
    """Put right an entry's amount or words, however old it is. The ledger moves the difference."""
    view = context.view
    done = context.perform(Amend(entry, amount, owe, purpose, text, title, why))
    steps = view.load(Amendment, str(entry)).applied_to(view.entry(entry).steps)
    done.report.note(say("It now reads: {}", Formatter.of(view, gm=context.gm).headline(steps)))
    balances = done.outcome.balances
    return done.report.say(purses_now(view, balances)) if balances else done.report


_OPTIONS = {
    "amount": Flag("--amount", Blank("AMOUNT")),
    "purpose": Flag("--for", Blank("TEXT")),
    "text": Flag("--text", Blank("TEXT")),
    "title": Flag("--title", Blank("TEXT")),
}


def _what_can_be(names: list[str], entry: int) -> Text:
    otherwise = say(
        "back with `undo {entry}`, or make the change that is needed now, with `--corrects {entry}`.",
        entry=entry,
    )
    if not names:
        return "Take it " + otherwise
    ways = (Text(Suggestion("amend", (str(entry),), (_OPTIONS[name],))) for name in names)
    return say("Give {}. For anything else, take it {}", join(" or ", ways), otherwise)


REMEDIES: Remedies = {
    "amend.original": "Amend the entry that it amended: `amend {entry} --amount AMOUNT`.",
    "amend.owe": "To let the rest stand as a debt: `amend {entry} --amount {amount} --owe`.",
    "amend.undo": "If it never happened, take it back with `undo {entry}`.",
    "amend.what_can_be": _what_can_be,
}
