"""A table's rows. Each has a `key` and a `text`, and may have other columns, all of them text.

A key is a card ("KH", "The Moon"), a number or range ("4", "4-9"), or a word that a game gives meaning to.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ledger.cards.playing import read_playing
from ledger.cards.tarot import read_tarot
from ledger.errors import BadInput
from ledger.folding import fold

Row = dict[str, str]
# The column that holds a row's effects (G17).
APPLIES = "applies"

_RANGE = re.compile(r"(-?[0-9]{1,9})(?:\s*(?:[-–—]|\.\.|to)\s*(-?[0-9]{1,9}))?")


def span(key: str) -> range | None:
    match = _RANGE.fullmatch(key)
    if not match:
        return None
    # A percentile table ends on 00.
    low, high = (100 if end == "00" else int(end) for end in (match[1], match[2] or match[1]))
    return range(low, high + 1)


def read_key(typed: str) -> str:
    text = typed.strip()
    numbers = span(text)
    if numbers is None:
        return read_playing(text) or read_tarot(text) or fold(text)
    if not numbers:
        raise BadInput(f'The range "{text}" runs backwards.')
    return key_for(numbers)


def key_for(numbers: range) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}-{numbers[-1]}"


def rows_from(keyed: Mapping[str, Any]) -> list[Row]:
    """From the `[rows]` of a TOML table, where each key has a text, or a table of columns."""
    columns = ((key, value if isinstance(value, dict) else {"text": value}) for key, value in keyed.items())
    return [
        {"text": "", **{name: str(cell) for name, cell in cells.items()}, "key": read_key(key)}
        for key, cells in columns
    ]


def covering(rows: Iterable[Row], key: str | int) -> list[Row]:
    """Several rows can cover one number, where ranges overlap."""
    if isinstance(key, int):
        return [row for row in rows if key in (span(row["key"]) or ())]
    return [row for row in rows if row["key"] == key]
