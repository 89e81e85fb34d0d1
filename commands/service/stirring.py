"""A stir: fresh randomness from a player's phone, which goes into their own roll or draw.

The phone keeps it back until it is asked. So a plain refusal never sees it, and one that is sent must be recorded.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import urandom
from typing import NamedTuple

from commands.service.catalogue import command_named
from commands.service.changes import MovedOn
from commands.service.context import Context
from ledger.engine.supply import Stir
from ledger.errors import BadInput, Refused
from ledger.world.names import fold

# In place of a stir: the phone has one, if this change needs it.
ON_REQUEST = "on request"
# A stir names the entry after which it was asked for. Only later ones need searching, to be sure that it is new.
MOST_ENTRIES_SINCE = 1000
ENTRIES_AT_A_TIME = 2000
_CHANCE = "chance:"


class StirWanted(BadInput):
    """Nothing is recorded. The change is to be sent again, with the stir `AFTER:32 HEX DIGITS`."""

    def __init__(self, after: int) -> None:
        super().__init__("That needs fresh randomness from your phone.")
        self.after = after


class Stirring:
    def __init__(self) -> None:
        # By player and command, of a change that was dealt and then refused: the version of chance, and its stir.
        self._refused: dict[tuple[str, str], tuple[int, str | None]] = {}

    @contextmanager
    def of(self, context: Context, command: str, offered: str | None) -> Iterator[Stir | None]:
        """Gives the stir with which to make a change inside the block."""
        if context.seat is None:
            yield None
            return
        key = context.seat.player, command
        version, stir = self._refused.get(key, (None, None))
        # A refusal is no second try: until chance is next used, the same command is dealt the same again.
        if version is None or version != _version_of_chance(context):
            if offered == ON_REQUEST:
                with _on_trial(context, command) as made_up:
                    yield made_up
                return
            stir = _checked(context, offered) if offered else None
        try:
            yield Stir(stir) if stir else None
        except (BadInput, Refused):
            if context.supply.dealt:
                self._refused[key] = _version_of_chance(context), stir
            raise


def _version_of_chance(context: Context) -> int:
    timeline = context.view.timeline
    return timeline.store.index.version_at(_CHANCE, timeline.stored)


@contextmanager
def _on_trial(context: Context, command: str) -> Iterator[Stir]:
    """Let a change that needs no chance through. Any other is dealt at random, and thrown away unseen."""
    wanted = StirWanted(context.view.timeline.stored)
    try:
        yield Stir(urandom(16).hex(), is_made_up=True)
    except MovedOn:
        raise
    except (BadInput, Refused):
        if context.supply.dealt:
            raise wanted from None
        raise
    supply = context.supply
    # Whether these go on to deal may rest on a face-down card, which asking or not asking must not give away.
    could_have = any(each.name == "deal" for each in command_named(command).shared) or any(
        each.header.opens for each in context.performed
    )
    if supply.dealt or (could_have and supply.cards is None and supply.dice is None):
        raise wanted


def _checked(context: Context, stir: str) -> str:
    timeline = context.view.timeline
    match = re.fullmatch("([1-9][0-9]{0,11}):[0-9a-f]{32}", stir)
    if not (match and 0 <= timeline.stored - int(match[1]) <= MOST_ENTRIES_SINCE):
        raise BadInput("The randomness that came with that is unreadable or out of date.", "Send it again.")
    if int(match[1]) < timeline.stored:
        for entry in list(timeline.store.entries(int(match[1]) + 1, timeline.stored)):
            if entry.header.stir == stir:
                raise BadInput(
                    f"That is recorded already, as entry {entry.number}.", entry=entry.number, cited=True
                )
    return stir


class OwnDeals(NamedTuple):
    # The last entry that was looked at, and the last that there is.
    until: int
    latest: int
    # Each entry's number, and any stir.
    entries: list[tuple[int, str | None]]


def own_deals(context: Context, after: int) -> OwnDeals:
    """The entries made from this seat that were dealt or stirred, from among the next few thousand."""
    latest = context.view.head.number
    until = min(latest, after + ENTRIES_AT_A_TIME)
    return OwnDeals(
        until,
        latest,
        [
            (entry.number, entry.header.stir)
            for entry in (context.view.timeline.store.entries(after + 1, until) if after < until else ())
            if context.seat
            and entry.header.seat
            and fold(entry.header.author) == fold(context.seat.player)
            and (entry.header.stir or any(row.topic == "chance.spent" for row in entry.events))
        ],
    )
