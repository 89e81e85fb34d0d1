"""The common commands, which have buttons of their own."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from commands.service.catalogue import all_commands
from commands.service.declaring import Command
from commands.web.forms import has_form

# Optional parameters that are the point of a form, though it has no shortcut.
UNFOLDED = {
    "amend": ("amount", "purpose", "text"),
    "clock new": ("size",),
    "consequence add": ("amount", "days", "text"),
    "consequence pay": ("amount",),
    "counter new": ("start", "high", "reset"),
    "debt add": ("purpose", "due"),
    "debt forgive": ("amount",),
    "debt pay": ("amount",),
    "deck draw": ("to", "face_down"),
    "deck new": ("kind",),
    "effect apply": ("to",),
    "item buy": ("price", "count"),
    "item sell": ("price", "count"),
    "npc add": ("skill",),
    "npc retire": ("heir",),
    "pc retire": ("heir",),
    "place add": ("day_rate",),
    "thread close": ("how",),
    "pc add": ("player", "purse", "skill"),
    "reveal": ("to",),
    "session end": ("title",),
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
NOTE = Shortcut("Note", "note", ["secret", "to"], verb="Write it down")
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


@cache
def commands_with_forms() -> dict[str, Command]:
    return {name: command for name, command in all_commands() if has_form(name)}


def shortcuts(*, for_players: bool) -> list[Shortcut]:
    return [
        each for each in (FOR_PLAYERS if for_players else FOR_THE_GM) if each.command in commands_with_forms()
    ]
