"""A lookup table, from a spreadsheet, TOML or Foundry VTT."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from commands.formats import foundry
from commands.formats.documents import TOML, only, read_document, syntax_of, words
from commands.formats.grid import Line, body, find_header, label, read_grid
from commands.formats.source import Source
from ledger.cards.playing import read_playing
from ledger.cards.tarot import TAROT, read_tarot
from ledger.errors import BadInput, did_you_mean
from ledger.journal.encoding import Json
from ledger.tables.rows import Row, read_key, span

KEY_COLUMNS = ("key", "card", "cards", "roll", "range", "dice", "die", "number", "word", "#")
TEXT_COLUMNS = ("text", "result", "meaning", "effect", "outcome", "description")
_DICE = re.compile(r"(?:roll )?\(?([0-9]*d(?:[0-9]+|%|f)(?: ?[-+] ?[0-9]*d?[0-9]+)*)\)?(?: roll)?")
# What a spreadsheet makes of a range such as 1-3.
_DATE = re.compile(
    r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}|[0-9]{1,2}[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-[0-9]{1,2}",
    re.IGNORECASE,
)


class Written(NamedTuple):
    rows: list[Row]
    dice: str | None = None
    name: str = ""


def read_table(source: Source) -> Written:
    syntax = syntax_of(source)
    if syntax is None:
        return _from_grid(source)
    document = read_document(source)
    if syntax == TOML:
        return _from_toml(source, document)
    rows = foundry.table_rows(source, document)
    return Written(
        rows, words(document.get("formula"), "formula") or None, words(document.get("name"), "name")
    )


def _key(typed: str) -> str:
    if not typed.strip():
        raise BadInput("It has no card, number or word to be found by.")
    if _DATE.fullmatch(typed):
        raise BadInput(
            f'"{typed}" is a date. A spreadsheet turns a range such as 1-3 into one.',
            'Format that column as text and type the range again, or write it as "1 to 3".',
        )
    return read_key(re.sub(r"^(-?[0-9]+)[.,]0*$", r"\1", typed.replace("−", "-")))


def _is_card(key: str) -> bool:
    return bool(read_playing(key) or read_tarot(key))


def _from_toml(source: Source, document: Json) -> Written:
    if not isinstance(document.get("rows"), dict):
        raise BadInput(
            f"{source.name} has no [rows].", 'Under that heading, write lines such as "1-3" = "Rain".'
        )
    with source.at("at the top"):
        only(document, "name", "dice", "rows")
    rows = []
    for key, value in document["rows"].items():
        with source.at(f'the row "{key}"'):
            cells = value if isinstance(value, dict) else {"text": value}
            rows.append(
                {
                    "text": "",
                    **{label(name): words(cell, name) for name, cell in cells.items()},
                    "key": _key(key),
                }
            )
    _warn_of_slips(source, rows)
    return Written(rows, words(document.get("dice"), "dice") or None, words(document.get("name"), "name"))


def _names_a_key(name: str) -> bool:
    return name in KEY_COLUMNS or bool(_DICE.fullmatch(name))


def _header_of(lines: Sequence[Line]) -> int:
    """-1 if the rows start at once."""
    filled = [[cell for cell in line.cells if cell] for line in lines]
    wide = [at for at, cells in enumerate(filled) if len(cells) > 1] or [0]
    first_row = next((at for at in wide if span(filled[at][0]) or _is_card(filled[at][0])), None)

    def score(line: Line) -> int:
        names = [label(cell) for cell in line.cells]
        return any(map(_names_a_key, names)) + any(name in TEXT_COLUMNS for name in names)

    if first_row is None:
        named = find_header(lines, score)
        return named if named is not None else wide[0] if len(wide) > 1 else -1
    above = [lines[at] for at in wide if at < first_row]
    named = find_header(above, score) if above else None
    return lines.index(above[-1 if named is None else named]) if above else -1


def _from_grid(source: Source) -> Written:
    lines = read_grid(source, lambda line: sum(map(bool, line.cells)) > 1)
    at = _header_of(lines)
    names = [label(cell) for cell in lines[at].cells] if at >= 0 else []
    lines = body(source, lines, at) if at >= 0 else lines
    used = sorted({column for line in lines for column, cell in enumerate(line.cells) if cell})
    if not used:
        raise BadInput(f"{source.name} has a header, but no rows under it.")
    named = {column: names[column] if column < len(names) else "" for column in used}
    if not set(named.values()) & set(TEXT_COLUMNS) and (
        idle := [name for name in names if name in TEXT_COLUMNS]
    ):
        raise BadInput(f'In {source.name}, the column "{idle[0]}" is empty.')
    if len(used) == 1:
        if _names_a_key(named[used[0]]) or all(_is_card(line.cell(used[0])) for line in lines):
            raise BadInput(f"{source.name} has only one column.", "Put each row's text in a second one.")
        return Written(
            [{"key": str(number), "text": line.cell(used[0])} for number, line in enumerate(lines, 1)]
        )
    keys = [column for column in used if _names_a_key(named[column])]
    key = min(keys, key=lambda column: named[column] in ("#", "number"), default=used[0])
    others = [column for column in used if column != key]
    text = next((column for name in TEXT_COLUMNS for column in others if named[column] == name), others[0])
    extras: dict[str, int] = {}
    for column in others:
        if column != text:
            taken = named[column] in ("", "key", "text", *extras)
            extras[f"column {column + 1}" if taken else named[column]] = column
    rows: list[Row] = []
    for line in lines:
        if line.cell(key).startswith("#") or (sum(map(bool, line.cells)) == 1 and _is_a_remark(line, rows)):
            source.warn(
                f'Row {line.number} ("{"".join(line.cells)}") is not a row of the table, and was left out.'
            )
            continue
        with source.at(line.number):
            cells = {name: line.cell(column) for name, column in extras.items()}
            rows.append({"key": _key(line.cell(key)), "text": line.cell(text), **cells})
    _warn_of_slips(source, rows)
    dice = _DICE.fullmatch(named[key])
    return Written(rows, dice[1] if dice else None)


def _is_a_remark(line: Line, above: Sequence[Row]) -> bool:
    """Prose at the start of a row, among cards or numbers."""
    typed = line.cell(0)
    keyed = bool(above) and bool(span(above[0]["key"]) or _is_card(above[0]["key"]))
    return keyed and bool(typed) and not (span(typed) or _is_card(typed))


def _warn_of_slips(source: Source, rows: Sequence[Row]) -> None:
    """Any word can be a key, so a misspelt card would otherwise never be found."""
    others = [row["key"] for row in rows if not (span(row["key"]) or _is_card(row["key"]))]
    if 2 * len(others) < len(rows):
        for key in others:
            guess = did_you_mean(key, TAROT, closeness=0.8) or ""
            source.warn(
                f'"{key}" is neither a card nor a number, so no draw or roll will give it. {guess}'.strip()
            )
