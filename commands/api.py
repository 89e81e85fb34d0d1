"""The Python API. The names in `__all__` are a promise; everything else in these packages is private."""

import io
import json
import os
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from threading import RLock
from typing import Any

from commands.framework.command_file import split
from commands.framework.dispatch import carry_out, file_trouble
from commands.framework.files import existing_file
from commands.framework.guests import GUEST, Guest, HelpWanted
from commands.framework.output import print_lines
from commands.framework.root import parse
from commands.framework.verbs import Kind, Request
from ledger.errors import BadInput, LedgerError, Refused, Unusable
from ledger.store.files import open_store
from ledger.store.location import Location, locate
from projections.report import Report

__all__ = ["BadInput", "Campaign", "LedgerError", "Refused", "Result", "Unusable", "split"]

# Commands and games register themselves as they are first imported, which two threads must not do at once.
_TURN = RLock()


@dataclass(frozen=True)
class Result:
    """`data` is what --json prints, and `text` what a pipe gets. `ok` is false if a check failed."""

    data: dict[str, Any]
    text: str
    ok: bool


class Campaign:
    """It holds nothing open between calls, so it needs no closing, and any thread may use it."""

    def __init__(self, _location: Location) -> None:
        self._location = _location

    @classmethod
    def open(cls, location: str | os.PathLike[str]) -> "Campaign":
        """A campaign that exists already: a file, or a postgresql:// address."""
        try:
            found = existing_file(locate(os.fspath(location)))
            with _TURN, closing(open_store(found)):
                return cls(found.absolute() if isinstance(found, Path) else found)
        except OSError as error:
            raise file_trouble(error) from error

    def do(self, *words: str, author: str, gm: bool = False) -> Result:
        """Carry out a command. If it is a change, it has been saved when this returns."""
        return self._call(words, author, gm)

    def read(self, *words: str, gm: bool = False) -> Result:
        """Carry out a command that only reads. A change is refused."""
        return self._call(words, None, gm)

    def __repr__(self) -> str:
        return f"<Campaign {self._location}>"

    def _call(self, words: tuple[str, ...], author: str | None, gm: bool) -> Result:
        if not all(isinstance(word, str) for word in words):
            raise TypeError("Each word of a command is a str.")
        outside = GUEST.set(Guest(gm))
        try:
            with _TURN:
                return _result_of(carry_out(self._request(words, author, gm)))
        except HelpWanted as wanted:
            return Result({"help": str(wanted)}, str(wanted), ok=True)
        except OSError as error:
            raise file_trouble(error) from error
        finally:
            GUEST.reset(outside)

    def _request(self, words: tuple[str, ...], author: str | None, gm: bool) -> Request:
        request = parse(words)
        if not isinstance(request, Request):
            # The parser swallows an interrupt, and gives an exit code for it.
            raise KeyboardInterrupt
        if author is None and request.verb.kind is not Kind.READ:
            raise BadInput("That command changes the campaign, and only reading is allowed here.")
        return request._replace(file=self._location, shared=request.shared._replace(author=author, gm=gm))


def _result_of(report: Report) -> Result:
    text = io.StringIO()
    print_lines(report.lines, text)
    return Result(json.loads(json.dumps(report.data)), text.getvalue().strip("\n"), report.ok)
