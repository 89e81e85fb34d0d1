"""`thread`."""

from typing import Annotated

from commands.service.arguments import named
from commands.service.context import Context
from commands.service.core._dues import DueDay, Past, due_day, late_day
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option, ValueType
from ledger.dues.due import numbered
from ledger.dues.threads import AddThread, CloseThread, Thread
from ledger.engine.view import View
from ledger.errors import BadInput, Remedies, Remedy
from ledger.folding import fold
from ledger.world.names import OWNERS
from projections.documents.answer import Answer
from projections.documents.blocks import either
from projections.dues.threads import thread_lines, threads_of

TOPIC = Topic.WORLD
SUBJECT = named(*OWNERS, "item")

thread = Group("Open matters: promises, mysteries and deadlines.", default="list")


def _number(view: View, typed: str) -> int:
    words = fold(typed)
    if words.isdecimal() and len(words) < 10:
        return int(words)
    found = [each for each in numbered(view, Thread) if words and words in fold(each.text)]
    if not found:
        raise BadInput(f'No open thread has the words "{typed}".', Remedy("thread.list"))
    if len(found) > 1:
        raise BadInput(f'{len(found):,} open threads have the words "{typed}".', Remedy("thread.list"))
    return found[0].number


@thread.change("add", secret=True)
def add(
    context: Context,
    text: Annotated[str, Argument("TEXT", joined=" ")],
    about: Annotated[
        list[str] | None, Option(metavar="NAME", type=SUBJECT, help="Whom or what it concerns.")
    ] = None,
    due: DueDay = None,
) -> Answer:
    """Open a thread."""
    due = due_day(context, due)
    day, date = (None, None) if due is None else (int(due), due.typed_date)
    adding = AddThread(text, tuple(about or ()), day, date, late_day(context))
    return context.do(adding, context.party_about(about or ()))


@thread.change("close")
def close(
    context: Context,
    which: Annotated[
        int, Argument("THREAD", ValueType("thread", _number), "Its number, or some of its words.", joined=" ")
    ],
    how: Annotated[str, Option("--how", "--why", metavar="TEXT", help="How it ended.")] = "",
) -> Answer:
    """Close a thread."""
    return context.do(CloseThread(which, how))


@thread.read("list", players=any_player)
def list_(
    context: Context,
    name: Annotated[str | None, Argument("NAME", SUBJECT, "Only those about them.")] = None,
    past: Past = False,
) -> Answer:
    """The open threads."""
    found = threads_of(context.view, name, past=past)
    return Answer({"threads": found}, either(thread_lines(context.view, found), "No thread is open."))


REMEDIES: Remedies = {
    "thread.list": "`thread list` gives each one's number.",
}
