"""What an action may ask of the campaign's rule files. `ledger.rules` lies above, and provides it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

from ledger.errors import Refused

T = TypeVar("T")


class HouseRules(Protocol):
    # Whether the ledger has dealt for the entry, or turned a card up.
    has_shown: bool

    def attempt(self, change: Callable[[], T]) -> tuple[T, Refused | None]:
        """See `Decision.attempt`."""

    def happenings(self, first: int, last: int) -> Iterator[tuple[int, Callable[[], None]]]:
        """Each of those days that sets a trigger off, in order, with what is then to be done."""

    def with_keys(self, refs: Collection[str]) -> AbstractContextManager[None]:
        """Meanwhile a file's move is made. Of what is locked, a player's move can change only these."""

    def start_afresh(self) -> None:
        """All but the entry's chance has been taken back."""
