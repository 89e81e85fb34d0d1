"""Each game's views, in a package of its name. `projections.parts` says what a part's module may have."""

from typing import NamedTuple


class Correction(NamedTuple):
    """Something that an entry brought about, and the words after `campaign` that would take it back."""

    kind: str
    what: str
    command: str | None
