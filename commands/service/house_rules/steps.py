"""Giving a move's commands. This is what the service provides to `ledger.rules.moving`, in play and in replays."""

from collections.abc import Sequence
from typing import Any, NoReturn, cast

from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.context import Context, Recorded
from commands.service.host import Host
from commands.service.house_rules.binding import bound
from commands.service.options import Options
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.rules.moving import Play
from projections.documents.answer import Answer


def _no_parser(words: Sequence[str]) -> NoReturn:
    raise RuntimeError("No step's command holds other commands.")


class StepContext(Context):
    """The GM's authority, with no secret shown and no file in reach. It depends on nothing but the entry."""

    def __init__(self, play: Play, command: str) -> None:
        super().__init__(play.decision, Actor(play.decision.call.author), Options(), Host(_no_parser))
        # A step is for the move's party. But to `pc set`, a party is where the PC is to go.
        self.party = None if command == "pc set" else play.decision.party
        self._play = play

    def refuse(self, rule: str, message: str) -> None:
        self._play.decision.refuse(rule, message)

    def perform(self, action: Any, party: str | None = None) -> Recorded[Any]:
        outcome = self._play.perform(action)
        # A step has no entry of its own. The kept campaign's test shows that no step's command reads one.
        return Recorded(cast(Entry, None), outcome, Answer(outcome))


def give(play: Play, numbered: str, values: Sequence[Any]) -> Json:
    """Carry out a command whose blanks these values fill, and return its JSON."""
    request = bound(numbered).request(play.decision, values)
    return carry_out(StepContext(play, request.command), request).data
