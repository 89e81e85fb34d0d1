"""Cards as they lie: rows of faces, each row with a label. The pages' scripts draw from this JSON."""

import re
from collections.abc import Callable, Iterable

from ledger.journal.encoding import Json
from projections.documents.text import Words, cards, counted, join

Layout = list[Json]


def row(label: str, cards: Iterable[Json], *, grid: bool = False) -> Json:
    """The rows of a grid keep their cards in columns, however narrow the screen."""
    return {"label": label, "cards": list(cards), **({"grid": True} if grid else {})}


def face(
    slot: str | None, note: str | None = None, *, reveal: Callable[[str], str] | None = None, **marks: bool
) -> Json:
    """One card. A face-down one has a name only if it may be revealed."""
    drawn = dict[str, object](name=slot)
    if slot and re.fullmatch("[0-9a-f]{64}", slot):
        drawn = {"name": reveal and reveal(slot), "down": True}
    return {key: value for key, value in (drawn | marks | {"note": note}).items() if value}


def in_words(faces: Iterable[Json]) -> Words:
    """Such as "7H 8H and 2 cards face down", for a medium that draws no cards."""
    every = list(faces)
    seen = cards(each["name"] for each in every if "name" in each and each.get("down"))
    unseen = sum("name" not in each for each in every)
    parts = (
        cards(each["name"] for each in every if "name" in each and not each.get("down")),
        seen and seen + " face down",
        f"{counted(unseen, 'card')} face down" if unseen else "",
    )
    return join(" and ", parts) or "no cards"
