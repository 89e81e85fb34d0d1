"""Whole numbers in cells, and counts beside names."""

import re
from collections.abc import Sequence

from ledger.errors import BadInput

NUMBER = r"\d{1,3}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:\s\d{3})+)|\d{1,9}"
# "2x Storm", "Storm (x2)" and "Storm 2x". What a number means without its "x" depends on what is listed.
MARKED = (
    rf"(?P<count>{NUMBER}) ?[x×],? (?P<name>.+)",
    rf"(?P<name>.+?),? \(?[x×] ?(?P<count>{NUMBER})\)?",
    rf"(?P<name>.+?),? \(?(?P<count>{NUMBER})[x×]\)?",
)


def number_in(cell: str) -> int | None:
    """A whole number, with or without marks between its thousands. None for anything else."""
    found = re.fullmatch(rf"([-+]?)(?!0\D\d{{3}})({NUMBER})(?:[.,]0{{1,2}})?", cell.strip().replace("−", "-"))
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def whole(cell: str, what: str) -> int:
    if (number := number_in(cell)) is None:
        raise BadInput(f'`{what}` must be a whole number, not "{cell}".')
    return number


def count_in(text: str, forms: Sequence[str]) -> re.Match[str] | None:
    """The `name` and the `count`, by the first of the forms that fits."""
    return next(filter(None, (re.fullmatch(form, text, re.IGNORECASE) for form in forms)), None)
