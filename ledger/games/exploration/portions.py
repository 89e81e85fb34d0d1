"""Portions of ingredients, as people write them: "protein=3", "3 protein" or "wild herbs 2"."""

import re
from collections.abc import Iterable

from ledger.errors import BadInput, within
from ledger.world.names import fold

Portions = tuple[tuple[str, int], ...]

# Where a find goes when nobody says what it is.
ASSORTED = "assorted"
MOST_PORTIONS = 1_000_000
LONGEST_CATEGORY = 60

_COUNT = re.compile(r"(?:^|(?<=[\s=:]))(-?[0-9]{1,18})(?=\s|$)")


def read_portions(text: str) -> Portions:
    found: list[tuple[str, int]] = []
    for phrase in filter(None, map(str.strip, re.split(r",(?![0-9]{3}\b)|;", text))):
        pieces = [piece.strip(" =:") for piece in _COUNT.split(re.sub(r"(?<=[0-9]),", "", phrase))]
        names, counts = pieces[::2], pieces[1::2]
        # Either every count comes before its category, or every count comes after.
        names, spare = (names[:-1], names[-1]) if names[0] else (names[1:], "")
        if spare or not counts or not all(names):
            raise BadInput(
                f'"{phrase}" is not a category with a count.', 'Write it like protein=3 or "3 protein".'
            )
        found += zip(names, map(int, counts), strict=True)
    return tuple(found)


def category_named(typed: str, known: Iterable[str] = ()) -> str:
    """The known category that this is the singular or plural of, or else a new one."""
    name, choices = fold(typed), list(known)
    within(len(name), 1, LONGEST_CATEGORY, "The length of a category's name")
    if name in choices:
        return name
    return next((other for other in choices if name in _plurals(other) or other in _plurals(name)), name)


def _plurals(name: str) -> tuple[str, ...]:
    return name + "s", name + "es", name.removesuffix("y") + "ies"


def totalled(portions: Iterable[tuple[str, int]], known: Iterable[str] = ()) -> dict[str, int]:
    """The portions of each category, under its `known` name if it has one."""
    totals: dict[str, int] = {}
    choices = list(known)
    for typed, count in portions:
        name = category_named(typed, [*choices, *totals])
        totals[name] = totals.get(name, 0) + within(count, 1, MOST_PORTIONS, f"The portions of {name}")
    return totals
