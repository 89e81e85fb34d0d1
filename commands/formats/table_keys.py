"""A table's keys as books print them: "1-3", "1, 2", "10+", "6 or less"."""

import re
from collections.abc import Iterator, Sequence

from ledger.errors import BadInput
from ledger.tables.coverage import as_rolled, extremes_of
from ledger.tables.rows import Row, key_for, read_key, span

# What a spreadsheet makes of a range such as 1-3.
_DATE = re.compile(
    r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}|[0-9]{1,2}[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-[0-9]{1,2}",
    re.IGNORECASE,
)
_NUMBER = "(-?[0-9]{1,9})"
_AT_LEAST = re.compile(rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))|(?:>=|≥) ?{_NUMBER}")
_AT_MOST = re.compile(rf"{_NUMBER} ?(?:[-–]|(?:or|and) (?:less|lower|below|under))|(?:<=|≤|up to) ?{_NUMBER}")
_LIST = re.compile(r" ?[,;&] ?| or | and ")


def key_from(typed: str) -> str:
    if not typed.strip():
        raise BadInput("It has no card, number or word to be found by.")
    if _DATE.fullmatch(typed):
        raise BadInput(
            f'"{typed}" is a date. A spreadsheet turns a range such as 1-3 into one.',
            'Format that column as text and type the range again, or write it as "1 to 3".',
        )
    return read_key(re.sub(r"^(-?[0-9]+)[.,]0*$", r"\1", typed.replace("−", "-")))


def is_numbers(key: str) -> bool:
    key = key.casefold()
    return all(map(span, _LIST.split(key))) or bool(_AT_LEAST.fullmatch(key) or _AT_MOST.fullmatch(key))


def spelt_out(rows: Sequence[Row], dice: str | None) -> list[Row]:
    """With a row for each item of a list, and each open range ending where the dice do."""
    dice = dice and as_rolled(dice, rows)
    return [{**row, "key": key} for row in rows for key in _plain_keys(row["key"], dice)]


def _plain_keys(key: str, dice: str | None) -> Iterator[str]:
    at_least = _AT_LEAST.fullmatch(key)
    if open_ended := at_least or _AT_MOST.fullmatch(key):
        if not (ends := dice and extremes_of(dice)):
            raise BadInput(
                f'The range "{key}" ends where the dice do, and that is not known.',
                "Give the dice with --roll, or write both ends of the range.",
            )
        end = int(open_ended[1] or open_ended[2])
        yield key_for(range(end, max(end, ends[1]) + 1) if at_least else range(min(end, ends[0]), end + 1))
    else:
        yield from map(read_key, _LIST.split(key)) if is_numbers(key) else [key]
