"""G16: an import can make thousands of secret entries. In a list for the players, each run of them is one line."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

from projections.documents.text import Text, Words, as_text

UNTOLD = "Something secret is recorded."
# It ends an import, and says nothing that a player can use.
REMEMBERING = "import.remember"


class Listed(Protocol):
    @property
    def entry(self) -> int: ...
    @property
    def day(self) -> int: ...


T = TypeVar("T", bound=Listed)


def is_untold(action: str, headline: Words) -> bool:
    return action == REMEMBERING or as_text(headline) == Text(UNTOLD)


def runs_of(rows: Iterable[T], folds: Callable[[T], bool]) -> Iterator[list[T]]:
    """Each row by itself, unless it folds, and so does the entry next to it on the same day."""
    run: list[T] = []
    for row in rows:
        if run and not (
            abs(row.entry - run[-1].entry) == 1 and row.day == run[-1].day and folds(row) and folds(run[-1])
        ):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def run_told(run: Iterable[Listed]) -> str:
    numbers = [each.entry for each in run]
    return f"{UNTOLD.removesuffix('.')}, in entries {min(numbers)} to {max(numbers)}."
