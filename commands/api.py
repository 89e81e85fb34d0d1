"""The Python API. The names in `__all__` are a promise; everything else in these packages is private."""

import json
import os
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

from commands.parser.help import HelpWanted
from commands.parser.root import parse_from_afar
from commands.service.actors import Actor
from commands.service.catalogue import command_named
from commands.service.command_file import split
from commands.service.declaring import Kind
from commands.service.folder import file_trouble, whole_location
from commands.service.host import Host
from commands.service.open_campaign import OpenCampaign
from commands.service.refusals import worded
from ledger.errors import BadInput, LedgerError, Refused, Unusable
from ledger.registry import load_all_rules
from ledger.store.location import Location, locate
from projections.documents.answer import Answer
from projections.documents.terminal import Terminal, as_piped

__all__ = ["BadInput", "Campaign", "LedgerError", "Refused", "Result", "Seat", "Unusable", "split"]

_LOADING = Lock()


@dataclass(frozen=True)
class Result:
    """`data` is what --json prints, and `text` what a pipe gets. `ok` is false if a check failed."""

    data: dict[str, Any]
    text: str
    ok: bool


class Campaign:
    """It holds no lock between calls and needs no closing. Any thread may use it."""

    def __init__(self, _location: Location) -> None:
        self._open = OpenCampaign(_location, Host(parse_from_afar))
        weakref.finalize(self, self._open.close)

    @classmethod
    def open(cls, location: str | os.PathLike[str]) -> "Campaign":
        """A campaign that exists already: a file, or a postgresql:// address."""
        with _LOADING:
            load_all_rules()
        with _public_errors():
            found = whole_location(locate(os.fspath(location)))
            return cls(found.absolute() if isinstance(found, Path) else found)

    def do(self, *words: str, author: str, gm: bool = False) -> Result:
        """Carry out a command as the GM. If it is a change, it has been saved when this returns."""
        return self._call(Actor(author, secrets=gm), words, may_change=True)

    def read(self, *words: str, gm: bool = False) -> Result:
        """Carry out a command that only reads. A change is refused."""
        return self._call(Actor(secrets=gm), words, may_change=False)

    def seat(self, player: str) -> "Seat":
        """The seat of a player whom a PC's sheet names."""
        with _public_errors():
            return Seat(self, self._open.seat(player).player)

    def __repr__(self) -> str:
        return f"<Campaign {self._open.location}>"

    def _call(self, actor: Actor, words: Sequence[str], *, may_change: bool) -> Result:
        if not all(isinstance(word, str) for word in words):
            raise TypeError("Each word of a command is a str.")
        with _public_errors():
            try:
                request = parse_from_afar(words)
            except HelpWanted as wanted:
                text = "\n".join(Terminal(room=78, wraps=True).lines(wanted.answer.blocks))
                return Result({"help": text}, text, ok=True)
            if request.options.gm and not (actor.secrets or actor.player):
                raise BadInput("--gm cannot be used here.")
            actor = actor.under(request.options)
            if may_change and command_named(request.command).kind is not Kind.READ:
                return _result_of(self._open.perform(actor, request).report)
            return _result_of(self._open.view(actor, request))


class Seat:
    """A player's way in. It can do and see only what that player may."""

    def __init__(self, _campaign: Campaign, _player: str) -> None:
        self._campaign = _campaign
        self._actor = Actor(player=_player)

    def do(self, *words: str) -> Result:
        """Carry out a command. A change is recorded under the player's name."""
        return self._campaign._call(self._actor, words, may_change=True)

    def read(self, *words: str) -> Result:
        """Carry out a command that only reads. A change is refused."""
        return self._campaign._call(self._actor, words, may_change=False)

    def __repr__(self) -> str:
        return f"<Seat {self._actor.player}>"


@contextmanager
def _public_errors() -> Iterator[None]:
    try:
        yield
    except LedgerError as error:
        worded(error)
        raise
    except OSError as error:
        raise file_trouble(error) from error


def _result_of(answer: Answer) -> Result:
    return Result(json.loads(json.dumps(answer.data)), as_piped(answer.blocks), answer.ok)
