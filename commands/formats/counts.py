"""Whole numbers in cells, and counts beside names."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ledger.errors import BadInput
from projections.documents.templates import say

NUMBER = r"\d{1,3}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:\s\d{3})+)|\d{1,9}"
# "2x Storm", "x2 Storm", "Storm (x2)" and "Storm 2x". What a number means without its "x" depends on what is listed.
MARKED = (
    rf"(?P<count>{NUMBER}) ?[x×],? (?P<name>.+)",
    rf"(?P<count>{NUMBER}) cop(?:y|ies) of (?P<name>.+)",
    rf"\(?[x×](?P<count>{NUMBER})\)?,? (?P<name>.+)",
    rf"(?P<name>.+?),? \(?[x×] ?(?P<count>{NUMBER})\)?",
    rf"(?P<name>.+?),? \(?(?P<count>{NUMBER})(?:[x×]| cop(?:y|ies))\)?",
)
# The number in "50 ft rope" is no count.
_MEASURE = r"(?:ft|feet|foot|m|metres?|meters?|yds?|yards?|in|inch|inches|lbs?|pounds?|kg|oz|handed)\b"
_THINGS = (
    rf"(?P<count>{NUMBER})(?: ?[x×])? (?!{_MEASURE})(?P<name>.+)",
    *MARKED,
    rf"(?P<name>.+?) \((?P<count>{NUMBER})\)",
)
POWER = re.compile(r"[0-9](?:[.,]([0-9]{1,20}))?[eE]([-+]?[0-9]{1,2})")


def without_power(text: str, mark: str = ".") -> str:
    """Such as 1.25E+01, written out. With too few digits, as in 1.23E+09, the spreadsheet has rounded it."""
    if (power := POWER.fullmatch(text)) and len(power[1] or "") >= int(power[2]):
        return format(Decimal(text.replace(",", ".")), ".9f").replace(".", mark)
    return text


def number_in(cell: str) -> int | None:
    """A whole number, with or without marks between its thousands. None for anything else."""
    text = without_power(cell.strip().replace("−", "-"))
    found = re.fullmatch(rf"([-+]?)(?!0\D\d{{3}})({NUMBER})(?:[.,]0+)?", text)
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def whole(cell: str, what: str) -> int:
    if (number := number_in(cell)) is None:
        raise BadInput(say('{:code} must be a whole number, not "{}".', what, cell))
    return number


def count_in(text: str, forms: Sequence[str]) -> re.Match[str] | None:
    """The `name` and the `count`, by the first of the forms that fits."""
    return next(filter(None, (re.fullmatch(form, text, re.IGNORECASE) for form in forms)), None)


def counted_thing(text: str) -> tuple[str, int]:
    """The name and the count in "3 torches" or "Bolts (12)"."""
    text = " ".join(text.split())
    found = count_in(text, _THINGS)
    return (found["name"], whole(found["count"], "count")) if found else (text, 1)
