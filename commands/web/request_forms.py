"""Asking the GM from a seat, with the form that the GM would fill in."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from commands.service.actors import Actor, Seat
from commands.service.catalogue import command_named
from commands.service.choices import listing_of
from commands.service.context import Context
from commands.service.host import Request
from commands.service.requests.limits import NEVER_GIVEN, NotAskable, can_be_asked_for, is_secret
from commands.service.requests.wording import line_of
from commands.web.files import handles_files
from commands.web.finding import Found, Listed, catalogue
from commands.web.forms import Field, Filled, Form, has_form, one, with_listing
from commands.web.html import render
from commands.web.tailoring import tailored_form
from ledger.errors import BadInput
from ledger.items.item import carried_by
from ledger.world.names import WORLD, Named, in_use
from projections.documents.templates import say

# A form with this field is asked for, and not done.
ASK = "_ask"
ADD = "request add"
UNTIL_GRANTED = "Nothing changes until the GM grants it. From then on, everyone can read what you write here."


class Wish(NamedTuple):
    """Something that players often ask for."""

    label: str
    help: str
    command: str
    # The parameter that their own PC fills.
    own: str
    # The only optional parameters that its form has.
    shown: tuple[str, ...] = ()
    filled: Mapping[str, Sequence[str]] = {}


WISHES = (
    Wish("Buy", "Pay for something and get it.", "item buy", "by", ("price", "count", "purpose")),
    Wish("Sell", "Be paid for something of yours.", "item sell", "origin", ("price", "count", "purpose")),
    Wish("Heal or gain", "Add to hit points, XP or another counter.", "counter add", "whose", ("purpose",)),
    Wish(
        "Level up",
        "Change a level, a skill or a field of your sheet.",
        "pc set",
        "name",
        ("level", "skill", "field"),
    ),
    Wish("Be paid", "Get money that you earned or found.", "pay", "payee", ("purpose",), {"payer": [WORLD]}),
)


def has_asking_form(name: str) -> bool:
    return can_be_asked_for(name) and not handles_files(name)


@cache
def _askable() -> dict[str, list[Listed]]:
    """By topic."""
    found = catalogue(for_players=False).items()
    kept = {topic: [each for each in listed if has_asking_form(each.name)] for topic, listed in found}
    return {topic: listed for topic, listed in kept.items() if listed}


def asking_page(context: Context) -> Markup:
    if context.seat is None:
        raise BadInput("Only a player makes a request, from their seat.")
    has_counters = bool(in_use(context.view, "counter"))
    wishes = [each for each in WISHES if has_counters or each.command != "counter add"]
    return render("asking", wishes=wishes, topics=_askable(), ask=ASK)


def asking_form(context: Context, seat: Seat, name: str, filled: Filled) -> Form:
    """The GM's form as it is with the secrets hidden, less whatever a request cannot hold."""
    if not has_asking_form(name):
        raise NotAskable(say("{:command} cannot be asked for.", name))
    wish = next((each for each in WISHES if (each.label, each.command) == (one(filled, ASK), name)), None)
    playing = [each for each in context.view.load_each(Named, seat.pcs) if not each.retired]
    if wish:
        filled = {
            # The GM's form would choose XP.
            "name": [],
            wish.own: [each.name for each in playing] if len(playing) == 1 else [],
            **wish.filled,
            **filled,
        }
    public = Context(context.view, Actor(), context.options, context.host)
    form, command = tailored_form(public, name, filled), command_named(name)
    barred = {*NEVER_GIVEN.values(), *(each.name for each in command.parameters if is_secret(command, each))}
    fields, more = ([each for each in part if each.name not in barred] for part in (form.fields, form.more))
    if wish and form.command == name:
        wanted = [it for it in (*fields, *more) if it.required or it.name in (wish.own, *wish.shown)]
        fields, more = [_of_their_own(context, playing, wish, each) for each in wanted], []
        form = form._replace(title=wish.label, help=wish.help)
    return form._replace(
        help=say("{} {}", form.help, UNTIL_GRANTED),
        fields=[Field(ASK, "", "fixed", values=[one(filled, ASK)]), *fields],
        more=more,
        verb="Ask the GM" if form.is_change else form.verb,
    )


def _of_their_own(context: Context, playing: list[Named], wish: Wish, field: Field) -> Field:
    if field.name in wish.filled:
        return field._replace(kind="fixed", help="")
    if field.name == wish.own:
        own = listing_of([each.name for each in playing])
        return with_listing(field._replace(help=""), own, closed=True)
    if (wish.command, field.name) == ("item sell", "name"):
        held = (each.item for pc in playing for each in carried_by(context.view, pc.key))
        things = listing_of([each.name for each in context.view.load_each(Named, held)])
        return with_listing(field, things, closed=True)
    if (wish.command, field.name) == ("item buy", "name"):
        return field._replace(help="", choices=[each for each in field.choices if each != WORLD])
    return field


def askable_among(found: Found) -> list[Listed]:
    """Of what Find gives the GM, the changes that a player can only ask for."""
    wishes = {each.command: each.label for each in WISHES if not each.filled}
    return [
        each._replace(filled={**each.filled, ASK: wishes.get(each.name, "yes")})
        for each in found.meant
        if has_asking_form(each.name) and not has_form(each.name, for_players=True)
    ]


def asked_for(request: Request) -> Request:
    return Request(ADD, {"words": [line_of(request)]})
