"""What an action may ask of the campaign's rule files. `ledger.rules` lies above, and provides it."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from ledger.errors import Refused

T = TypeVar("T")


class HouseRules(Protocol):
    def attempt(self, change: Callable[[], T]) -> tuple[T, Refused | None]:
        """See `Decision.attempt`."""

    def happenings(self, first: int, last: int) -> Iterator[tuple[int, Callable[[], None]]]:
        """Each of those days that sets a trigger off, in order, with what is then to be done."""
