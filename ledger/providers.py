"""What the ledger needs from a layer above it, which it may not import. That layer provides it as it is imported."""

from collections.abc import Callable, Sequence
from typing import Any

from ledger.errors import Unusable
from ledger.journal.encoding import Json
from ledger.registry import Lazy

# It carries out one `do` step of a rule file's move. It is given the `Play`, the command, and what fills its blanks.
GiveCommand = Callable[[Any, str, Sequence[Any]], Json]

_provided: list[Lazy[GiveCommand]] = []


def provide_commands(give: Lazy[GiveCommand]) -> None:
    _provided[:] = [give]


def providing_modules() -> list[str]:
    """What another process must import, to be provided with the same."""
    return [each.__module__ for each in _provided]


def command_giver() -> GiveCommand:
    """It is imported only now, so a campaign that never needs it pays nothing."""
    if not _provided:
        raise Unusable("This needs the commands, which the program has not provided.")
    return _provided[0]()
