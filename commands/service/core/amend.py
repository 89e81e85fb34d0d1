"""`amend`."""

import re
from typing import Annotated

from commands.service.arguments import MONEY, EntryNumber, Why
from commands.service.context import Context
from commands.service.declaring import Topic, change
from commands.service.notebook import Draft, Notebook
from commands.service.parameters import Option
from ledger.amending.actions import AMOUNT, COUNT, Amend, amendable, likeliest, quantities
from ledger.amending.amendment import Amendment
from ledger.engine.view import View
from ledger.errors import BadInput, Remedies
from ledger.history.undo import is_secret
from ledger.journal.steps import Step
from ledger.money.purse import coinage, money
from projections.amending.aftermath import aftermath
from projections.documents.answer import Answer
from projections.documents.spans import Blank, Flag, Suggestion
from projections.documents.templates import say, suggestion
from projections.documents.text import Text, join
from projections.engine.formatting import Formatter
from projections.money.purses import purses_now

TOPIC = Topic.HISTORY
MOST_LISTED = 12
NO_NEED_TO_PLACE = say(
    "An amendment counts from where the amended entry belongs, so --happened is not needed."
)


class Figure(int):
    """An amount of money that was typed as a bare number, which for an entry with no money is just that number."""

    typed: int


def _figure(view: View, typed: str) -> int:
    if not re.fullmatch(r"[-+]?([0-9]{1,13}|[0-9]{1,3}(,[0-9]{3}){1,4})", typed.strip()):
        return coinage(view).parse(typed)
    number = int(typed.replace(",", ""))
    figure = Figure(coinage(view).parse(typed) if number > 0 else 0)
    figure.typed = number
    return figure


def _check_which(context: Context, entry: int, steps: list[Step], name: str, typed: str) -> None:
    found = quantities(steps, name)
    if len(likeliest(found)) > 1 and amendable(context.view, context.view.entry(entry)):
        tell = Formatter.of(context.view, gm=context.gm).tell
        way = Suggestion("amend", (str(entry),)).given(f"--{name}", typed)
        ways = [
            say("{} {}", tell(step), way.given("--which", at))
            for at, (_, step) in enumerate(found[:MOST_LISTED], 1)
        ]
        more = [say("And so on, up to `--which {}`.", len(found))] if len(found) > MOST_LISTED else []
        raise BadInput(f"Entry {entry} has several {name}s. Which is meant?", [*ways, *more])


def _amend_note(context: Context, entry: int, text: str | None, title: str | None, why: str) -> Answer | None:
    """None if the entry is no note. That a secret entry is one is itself a secret."""
    recorded = context.view.entry(entry)
    if recorded.header.action == Amend.NAME or (is_secret(context.view, recorded) and not context.gm):
        return None
    notebook = Notebook(context)
    if (was := notebook.standing(entry)) is None:
        return None
    if text is not None and not text.strip():
        raise BadInput("The text is empty.")
    now = Draft(
        was.wording.text if text is None else text, was.wording.title if title is None else title, was.about
    )
    noted = notebook.amend(entry, now, why=why)
    if not (noted.entry or noted.passages):
        raise BadInput(f"That is the {'title' if text is None else 'text'} of entry {entry} already.")
    if was.secret or not noted.entry:
        return noted.report
    told = (
        "The players can still look up its earlier words. To withhold those, `redact {}` and write it again."
    )
    return noted.report.note(say(told, was.entry))


@change()
def amend(
    context: Context,
    entry: EntryNumber,
    amount: Annotated[
        int | None,
        Option(
            metavar="AMOUNT",
            type=MONEY._replace(read=_figure),
            help="The right amount of a payment, split, debt, schedule or award.",
            bare=True,
        ),
    ] = None,
    count: Annotated[
        int | None, Option(metavar="N", help="The right number of items, or of a counter.")
    ] = None,
    which: Annotated[
        int | None, Option(metavar="N", min=1, help="Which one, if the entry has several.")
    ] = None,
    owe: Annotated[bool, Option(help="Let what a purse cannot cover stand as a debt.")] = False,
    purpose: Annotated[str | None, Option("--for", metavar="TEXT", help="What it was really for.")] = None,
    text: Annotated[
        str | None, Option(metavar="TEXT", help="The right words of a note or a thread.", long=True)
    ] = None,
    title: Annotated[
        str | None, Option(metavar="TEXT", help="The right title of a note or a game session.")
    ] = None,
    why: Why = "",
) -> Answer:
    """Put right an entry's amount, count or words, however old it is. The ledger moves the difference."""
    view, late = context.view, NO_NEED_TO_PLACE if context.is_late else None
    # What it leaves owing or pays back rests on today's purses, debts and heirs, so it can have no earlier place.
    context.options = context.options._replace(happened=None)
    only_words = (text, title) != (None, None) and (amount, count, purpose) == (None, None, None)
    if only_words and (amended := _amend_note(context, entry, text, title, why)):
        return amended.note(late)

    def as_it_stands() -> list[Step]:
        return view.load(Amendment, str(entry)).applied_to(view.entry(entry).steps)

    steps = as_it_stands()
    if (
        isinstance(amount, Figure)
        and count is None
        and quantities(steps, COUNT)
        and not quantities(steps, AMOUNT)
    ):
        count, amount = amount.typed, None
    if which is None and amount is not None:
        _check_which(context, entry, steps, AMOUNT, money(view, amount))
    if which is None and count is not None:
        _check_which(context, entry, steps, COUNT, str(count))
    done = context.perform(Amend(entry, amount and int(amount), owe, purpose, text, title, why, count, which))
    now, formatter = as_it_stands(), Formatter.of(view, gm=context.gm)
    # The log's line leaves out some steps, such as the later payments of a long wait.
    shown = (
        step._replace(main=step.main or step != was) if which else step
        for step, was in zip(now, steps, strict=True)
    )
    done.report.note(say("It now reads: {}", formatter.headline(shown)), late)
    balances = done.outcome.balances
    report = done.report.say(purses_now(view, balances)) if balances else done.report
    return report.add(aftermath(view, entry, done.entry))


_OPTIONS = {
    "amount": Flag("--amount", Blank("AMOUNT")),
    "count": Flag("--count", Blank("N")),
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
    "amend.original": lambda entry, names: say(
        "Amend the entry that it amended: {}.",
        Suggestion("amend", (str(entry),), tuple(_OPTIONS[name] for name in names)),
    ),
    "amend.owe": lambda entry, amount, which: say(
        "To let the rest stand as a debt: {}.",
        suggestion("amend {} --amount {} --owe", entry, amount).given("--which", which),
    ),
    "amend.say_which": "Say which with --which.",
    "amend.undo": "If it never happened, take it back with `undo {entry}`.",
    "amend.what_can_be": _what_can_be,
}
