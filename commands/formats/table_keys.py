"""A table's keys as books print them: "1-3", "1, 2", "+2", "10+", "6 or less"."""

import re
from collections.abc import Sequence

from commands.formats.counts import without_power
from ledger.cards.playing import read_playing
from ledger.cards.tarot import read_printed_tarot
from ledger.errors import BadInput
from ledger.tables.coverage import as_rolled, ends_of, extremes_of
from ledger.tables.rows import Row, key_for, read_key, span
from projections.documents.templates import say

KEY_COLUMNS = ("key", "card", "cards", "roll", "range", "dice", "die", "number", "word", "#")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# What a spreadsheet makes of a range such as 1-3.
_DATE = re.compile(rf"(?i)\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}|\d\d?[-. ]+{_MONTH}|{_MONTH}-\d\d?")
_NUMBER = "(-?[0-9]{1,9})"
_AT_LEAST = re.compile(rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|above|over|up))|>= ?{_NUMBER}")
_AT_MOST = re.compile(rf"{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|below|under))|(?:<=|up to) ?{_NUMBER}")
_LIST = re.compile(r" ?[,;&] ?| or | and ")
_DICE = re.compile(r"(?i)(?<!\w)\d*d(?:\d+|%|f)(?:k[hl]\d*)?(?: ?[-+*] ?\d*d?\d+)*(?!\w)")


def dice_in(text: str) -> str | None:
    """The first dice that a header or a title names."""
    found = _DICE.search(text)
    return found[0].lower().replace("d00", "d100") if found else None


def all_dice_in(text: str) -> list[str]:
    return _DICE.findall(text)


def names_a_key(name: str) -> bool:
    """Whether a column's label is one such as "card", "d6", "roll (2d6)" or "dice: 1d4+1d8"."""
    words = re.findall(r"[\w#]+", _DICE.sub("dice", name))
    return name in KEY_COLUMNS or (
        "dice" in words and set(words) <= {"roll", "dice", "die", "a", "result", "total", "x", "and"}
    )


def _plain(typed: str) -> str:
    """In one spelling: with no plus sign, closing dot or spreadsheet's decimals, and each 0 of a range as meant."""
    key = re.sub(r"[−–—‐‑‒]|(?<=[0-9]) ?(…|\.{3}|~) ?(?=[0-9])", "-", without_power(typed).lower())
    key = re.sub("(?<=[0-9]) ?%", "", key).replace("≥", ">=").replace("≤", "<=")
    if beyond := re.fullmatch(rf"([<>]) ?{_NUMBER}", key):
        return f"{beyond[1]}={int(beyond[2]) + (1 if beyond[1] == '>' else -1)}"
    key = re.sub(r"(?<![0-9])\+(?=[0-9])|(?<=[0-9])([.,]0*|[):])$", "", key)
    if ends := re.fullmatch("([0-9]+) ?- ?(0+)", key):
        return f"{ends[1]}-{10 ** max(map(len, ends.groups()))}" if int(ends[1]) else "0"
    return re.sub("^00(?= ?-)", "0", key)


def is_numbers(typed: str) -> bool:
    key = _plain(typed)
    return all(span(each) is not None for each in _LIST.split(key)) or bool(
        _AT_LEAST.fullmatch(key) or _AT_MOST.fullmatch(key)
    )


def is_card(typed: str) -> bool:
    return bool(read_playing(typed) or read_printed_tarot(typed))


def is_found_by(typed: str) -> bool:
    """Whether a roll or a draw can give it."""
    return is_numbers(typed) or is_card(typed)


def key_from(typed: str) -> str:
    """The key as it is stored, except that `spelt_out` has yet to settle lists and open ranges."""
    if not typed.strip():
        raise BadInput("It has no card, number or word to be found by.")
    if _DATE.fullmatch(typed):
        raise BadInput(
            f'"{typed}" is a date. A spreadsheet turns a range such as 1-3 into one.',
            'Format that column as text and type the range again, or write it as "1 to 3".',
        )
    return read_key(_plain(typed) if is_numbers(typed) else typed)


def spelt_out(rows: Sequence[Row], dice: str | None) -> list[Row]:
    """With a row for each item of a list, each open range ending where the dice do, and a d10's 0 as 10."""
    ends = extremes_of(as_rolled(dice, rows)) if dice and any(not span(row["key"]) for row in rows) else None
    rows = [row | {"key": key} for row in rows for key in _plain_keys(row["key"], ends)]
    low, high = ends_of(rows) or (1, 1)
    if low == 0 and high in (9, 99, 999) and (dice is None or extremes_of(dice) == (1, high + 1)):
        return [row | {"key": key} for row in rows for key in _with_zero_as(high + 1, row["key"])]
    return rows


def _plain_keys(key: str, ends: tuple[int, int] | None) -> list[str]:
    at_least = _AT_LEAST.fullmatch(key)
    if not (open_ended := at_least or _AT_MOST.fullmatch(key)):
        return list(map(read_key, _LIST.split(key))) if is_numbers(key) else [key]
    if not ends:
        raise BadInput(
            f'The range "{key}" ends where the dice do, and that is not known.',
            say("Give the dice with --roll, or write both ends of the range."),
        )
    end = int(open_ended[1] or open_ended[2])
    return [key_for(range(end, max(end, ends[1]) + 1) if at_least else range(min(end, ends[0]), end + 1))]


def _with_zero_as(highest: int, key: str) -> list[str]:
    numbers = span(key)
    if not numbers or 0 not in numbers:
        return [key]
    return [key_for(part) for part in (numbers[1:], range(highest, highest + 1)) if part]
