"""What the ledger needs from a layer above it, which it may not import. That layer provides it as it is imported."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ledger.errors import Unusable
from ledger.journal.encoding import Json
from ledger.registry import Lazy

T = TypeVar("T")

# It carries out one `do` step of a rule file's move. It is given the `Play`, the command, and what fills its blanks.
GiveCommand = Callable[[Any, str, Sequence[Any]], Json | None]

# It performs an entry's action under the campaign's rule files. It is given the `Decision` and the action.
Enforce = Callable[[Any, Any], Any]

_provided: list[Lazy[GiveCommand]] = []
_enforcing: list[Lazy[Enforce]] = []


def provide_commands(give: Lazy[GiveCommand], enforce: Lazy[Enforce]) -> None:
    _provided[:], _enforcing[:] = [give], [enforce]


def providing_modules() -> list[str]:
    """What another process must import, to be provided with the same."""
    return [each.__module__ for each in _provided]


def command_giver() -> GiveCommand:
    """It is imported only now, so a campaign that never needs it pays nothing."""
    return _the(_provided)


def enforcer() -> Enforce:
    return _the(_enforcing)


def _the(provided: list[Lazy[T]]) -> T:
    if not provided:
        raise Unusable("This needs the commands, which the program has not provided.")
    return provided[0]()
