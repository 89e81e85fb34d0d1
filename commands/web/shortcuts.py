"""The ways to a command: buttons for the common ones and for starting each game, and a list of them all."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from commands.service.actors import Seat
from commands.service.catalogue import all_commands, command_named, topic_of
from commands.service.context import Context
from commands.service.declaring import Command, Topic
from commands.web.forms import Field, Filled, Form, form_for, has_form, help_of
from commands.web.openings import game_openings as game_openings
from ledger.engine.view import View
from ledger.items.item import held_by
from ledger.world.names import everyone, name_of
from projections.documents.text import Words

USUAL_DICE = ("d20", "d4", "d6", "d8", "d10", "d12", "d100", "2d6", "3d6")
# Optional parameters that are the point of a form, though it has no shortcut.
UNFOLDED = {
    "amend": ("amount", "purpose", "text"),
    "npc add": ("skill",),
    "pc add": ("player", "purse", "skill"),
    "session start": ("title",),
}


class Shortcut(NamedTuple):
    label: str
    command: str
    # Optional parameters that its form shows unfolded.
    shown: Sequence[str] = ()
    # The parameter that a player's own PC fills.
    own: str | None = None
    verb: str | None = None


PAY = Shortcut("Pay", "pay", ["purpose"], own="payer")
ROLL = Shortcut("Roll", "roll", own="by")
NOTE = Shortcut("Note", "note", ["secret"], verb="Write it down")
GIVE = Shortcut("Give", "item give", ["count"])
SPEND = Shortcut("Spend", "counter spend", ["purpose"])
FOR_THE_GM = (
    PAY,
    Shortcut("Split", "split", ["purpose"]),
    Shortcut("Loot", "item add", ["to", "count", "value"], verb="Hand it out"),
    Shortcut("XP", "counter add", ["purpose"], verb="Award"),
    ROLL,
    NOTE,
)
FOR_PLAYERS = (
    ROLL,
    PAY,
    GIVE,
    SPEND,
    NOTE,
)
_BY_COMMAND = {each.command: each for each in (*FOR_THE_GM, *FOR_PLAYERS)}


class Listed(NamedTuple):
    name: str
    help: Words


@cache
def commands_with_forms() -> dict[str, Command]:
    return {name: command for name, command in all_commands() if has_form(name)}


@cache
def catalogue(*, for_players: bool) -> dict[str, list[Listed]]:
    """By topic."""
    found: dict[str, list[Listed]] = {topic.value: [] for topic in Topic}
    for name, command in commands_with_forms().items():
        if has_form(name, for_players=for_players):
            found[topic_of(name.split()[0]).value].append(Listed(name, help_of(command)))
    return {topic: listed for topic, listed in found.items() if listed}


def shortcuts(*, for_players: bool) -> list[Shortcut]:
    return [
        each for each in (FOR_PLAYERS if for_players else FOR_THE_GM) if each.command in commands_with_forms()
    ]


def tailored_form(context: Context, name: str, filled: Filled) -> Form:
    """The command's form. A common one has its likely answers filled in."""
    shortcut = _BY_COMMAND.get(name)
    if shortcut is None:
        own = [each.name for each in command_named(name).parameters]
        is_opening = any(each.name == name for each in game_openings())
        form = form_for(context, name, filled, shown=own if is_opening else UNFOLDED.get(name, ()))
        return form._replace(verb="Begin") if is_opening else form
    counters = [each.name for each in everyone(context.view, "counter")]
    if name == "counter add" and not counters:
        form = form_for(context, "counter new", {"name": ["XP"]})
        return form._replace(title="Start keeping XP", verb="Keep it")
    if name.startswith("counter "):
        filled = {"name": [each for each in counters if each.upper() == "XP" and not context.seat], **filled}
    form = form_for(context, name, filled, shown=shortcut.shown)
    fields = [_tailored(context, shortcut, each) for each in form.fields]
    more = [_tailored(context, shortcut, each) for each in form.more]
    return form._replace(title=shortcut.label, fields=fields, more=more, verb=shortcut.verb or shortcut.label)


def _tailored(context: Context, shortcut: Shortcut, field: Field) -> Field:
    if context.seat and (narrowed := _players_own(context.view, context.seat, shortcut, field)):
        return narrowed
    if shortcut is ROLL and field.name == "notation":
        return field._replace(choices=USUAL_DICE, kind="dice")
    if shortcut is NOTE and field.required:
        return field._replace(kind="lines")
    if field.required and len(field.choices) == 1 and not field.typed:
        return field._replace(values=field.choices)
    return field


def _players_own(view: View, seat: Seat, shortcut: Shortcut, field: Field) -> Field | None:
    """Without the names and things that are other people's, which would only be refused."""
    own = [name_of(view, pc) for pc in seat.pcs]
    if field.name == shortcut.own:
        return field._replace(choices=own, values=field.values or own[:1], typed=False)
    if shortcut is SPEND and field.name == "whose":
        # None is chosen, since the counter may be the party's.
        return field._replace(choices=own, typed=False, help="Whose. Default: your own.")
    if shortcut is GIVE and field.name == "name":
        held = (each.item for pc in seat.pcs for each in held_by(view, pc))
        things = list(dict.fromkeys(name_of(view, each) for each in held))
        return field._replace(choices=things, suggestions=things, typed=not things)
    return None
