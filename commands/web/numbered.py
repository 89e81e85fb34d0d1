"""A field that takes the number of something says what that number stands for."""

from collections.abc import Callable, Iterator

from commands.service.context import Context
from commands.web.forms import Field
from ledger.history.disputes import OPEN, Dispute
from ledger.requests.requests import requests_of
from ledger.world.names import name_of
from projections.consequences.consequences import involving
from projections.documents.brief import briefly
from projections.documents.portions import clipped
from projections.documents.templates import say
from projections.documents.text import Words, plain
from projections.dues.debts import debts_of, owing
from projections.dues.schedules import paying, schedules_of
from projections.dues.threads import threads_of
from projections.effects.waiting import in_force
from projections.engine.formatting import Formatter, priced
from projections.requests.requests import summary

MOST_OFFERED = 8
LONGEST_CAPTION = 120
WHOLE_UNLESS_TOLD = ("consequence pay", "debt forgive", "debt pay")

# Those that are still open, each with its number.
Open = Iterator[tuple[int, Words]]


def entry_told(context: Context, number: int) -> Words:
    steps = context.view.entry(number).steps
    return say(
        "Entry {}: {}", number, clipped(briefly(Formatter.of(context.view, gm=context.gm).headline(steps)))
    )


def _debts(context: Context) -> Open:
    for debtor in context.seat.pcs if context.seat else [None]:
        for each in debts_of(context.view, debtor):
            if debtor is None or plain(each.debtor) == name_of(context.view, debtor):
                yield each.id or 0, owing(context.view, each)


def _consequences(context: Context) -> Open:
    formatter = Formatter.of(context.view)
    for each in involving(context.view, None):
        if context.seat is None or each.who in context.seat.pcs:
            sides = formatter.fill("{who:name}[ and {other:name}]", {"who": each.who, "other": each.other})
            left = each.paid and priced(context.view, each.owed)
            yield each.number, say("{}: {}[, with {} still owed]", sides, formatter.terms(each.terms), left)


def _disputes(context: Context) -> Open:
    for each in context.view.all(Dispute):
        if each.status == OPEN:
            told = entry_told(context, each.entry)
            yield int(each.key), say('{} says "{:said}" {}', each.by or "Someone", each.claim, told)


def _requests(context: Context) -> Open:
    seat = context.seat
    for each in requests_of(context.view, seat and seat.player):
        words = summary(context.view, each, may_read=context.gm or seat is not None).words
        yield each.number, say("from {}[. {}]", each.player, words)


def _threads(context: Context) -> Open:
    return ((each.id, say("{:said}", each.text)) for each in threads_of(context.view))


def _schedules(context: Context) -> Open:
    return ((each.id, paying(context.view, each)) for each in schedules_of(context.view))


def _effects(context: Context) -> Open:
    for each in in_force(context.view, None):
        holder = each.holder and name_of(context.view, each.holder)
        yield int(each.key), say("[{}: ]{}", holder, each.condition or each.cause)


# By a command's noun: the parameter that takes the number, and what it may stand for.
_NUMBERED: dict[str, tuple[str, Callable[[Context], Open]]] = {
    "consequence": ("id", _consequences),
    "debt": ("id", _debts),
    "dispute": ("id", _disputes),
    "effect": ("number", _effects),
    "request": ("id", _requests),
    "schedule": ("id", _schedules),
    "thread": ("which", _threads),
}


def with_number_told(context: Context, command: str, field: Field) -> Field:
    """A form that was opened for one says which. Any other offers the latest."""
    noun = command.split()[0]
    if command in WHOLE_UNLESS_TOLD and field.name == "amount":
        return field._replace(placeholder="All of it")
    if noun not in _NUMBERED or field.name != _NUMBERED[noun][0]:
        return field
    told = {str(number): words for number, words in sorted(_NUMBERED[noun][1](context), key=lambda it: it[0])}
    field = field._replace(label=noun.capitalize())
    if len(field.values) == 1 and (number := field.values[0]) in told:
        return field._replace(kind="fixed", help=say("{} {}: {}", field.label, number, clipped(told[number])))
    offered = list(told)[-MOST_OFFERED:]
    captions = {each: f"{each}: {plain(clipped(told[each], LONGEST_CAPTION))}" for each in offered}
    return field._replace(choices=offered, captions=captions)
