"""A lookup table, from a spreadsheet, TOML or Foundry VTT."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from commands.formats import foundry
from commands.formats.documents import TOML, only, read_document, syntax_of, words
from commands.formats.grid import Line, body, find_header, label, read_grid
from commands.formats.source import Source
from commands.formats.table_keys import is_numbers, key_from
from commands.formats.table_shapes import reshaped
from ledger.cards.playing import read_playing
from ledger.cards.tarot import TAROT, read_tarot
from ledger.errors import BadInput, did_you_mean
from ledger.journal.encoding import Json
from ledger.tables.rows import Row

KEY_COLUMNS = ("key", "card", "cards", "roll", "range", "dice", "die", "number", "word", "#")
TEXT_COLUMNS = ("text", "result", "meaning", "effect", "outcome", "description")
_DICE = re.compile(r"(?:roll )?\(?([0-9]*d(?:[0-9]+|%|f)(?: ?[-+] ?[0-9]*d?[0-9]+)*)\)?(?: roll)?")
# What else stands over a plain list of results.
HEADINGS = (*TEXT_COLUMNS, "encounter", "event", "entry", "item", "name", "rumour", "rumor")
USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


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


def _is_card(key: str) -> bool:
    return bool(read_playing(key) or read_tarot(key))


def _is_found_by(key: str) -> bool:
    """Whether a roll or a draw can give it."""
    return is_numbers(key) or _is_card(key)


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
                    "key": key_from(key),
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
    first_row = next((at for at in wide if _is_found_by(filled[at][0])), None)

    def score(line: Line) -> int:
        names = [label(cell) for cell in line.cells]
        return any(map(_names_a_key, names)) + any(name in TEXT_COLUMNS for name in names)

    if first_row is None:
        named = find_header(lines, score)
        return named if named is not None else wide[0] if len(wide) > 1 else -1
    above = [lines[at] for at in wide if at < first_row]
    named = find_header(above, score) if above else None
    return lines.index(above[-1 if named is None else named]) if above else -1


def _numbered(texts: Sequence[str]) -> Written:
    return Written([{"key": str(number), "text": text} for number, text in enumerate(texts, 1)])


def _commas_part_nothing(source: Source, lines: Sequence[Line], *, headed: bool) -> bool:
    """Whether some lines have no comma at all, and nothing looks like a key."""
    widths = [len(line.cells) for line in lines]
    wide = [line for line in lines if len(line.cells) > 1]
    keyed = 2 * sum(_is_found_by(line.cell(0)) for line in wide) > len(wide)
    named = any(
        _names_a_key(label(cell)) or label(cell) in TEXT_COLUMNS for line in wide for cell in line.cells
    )
    ragged = headed or 1 in widths[lines.index(wide[0]) :]
    return source.separator == "," and 1 in widths and ragged and not (keyed or named)


def _plain_list(source: Source, lines: Sequence[Line]) -> Written | None:
    """One result a line, under a heading or none."""
    filled = [[cell for cell in line.cells if cell] for line in lines]
    first = label(filled[0][0])
    headed = len(filled[0]) == 1 and bool({first, first.removesuffix("s")} & {*HEADINGS, label(source.stem)})
    if max(map(len, filled)) > 1 and not _commas_part_nothing(source, lines, headed=headed):
        return None
    texts = [", ".join(cells) for cells in filled[headed:]]
    if not texts or _names_a_key(first) or all(map(_is_card, texts)):
        return None
    if not headed and len(texts) - 1 in USUAL_DICE:
        source.warn(
            f'"{texts[0]}" is taken for the first of {len(texts)} results. If it is a heading, remove it.'
        )
    return _numbered(texts)


def _from_grid(source: Source) -> Written:
    lines = read_grid(source, lambda line: sum(map(bool, line.cells)) > 1)
    if listed := _plain_list(source, lines):
        return listed
    at = _header_of(lines)
    names = [label(cell) for cell in lines[at].cells] if at >= 0 else []
    lines = body(source, lines, at) if at >= 0 else lines
    if not lines:
        raise BadInput(f"{source.name} has a header, but no rows under it.")
    names, lines = reshaped(source, names, lines, _names_a_key)
    used = sorted({column for line in lines for column, cell in enumerate(line.cells) if cell})
    named = {column: names[column] if column < len(names) else "" for column in used}
    if not set(named.values()) & set(TEXT_COLUMNS) and (
        idle := [name for name in names if name in TEXT_COLUMNS]
    ):
        raise BadInput(f'In {source.name}, the column "{idle[0]}" is empty.')
    if len(used) == 1:
        if _names_a_key(named[used[0]]) or all(_is_card(line.cell(used[0])) for line in lines):
            raise BadInput(f"{source.name} has only one column.", "Put each row's text in a second one.")
        return _numbered([line.cell(used[0]) for line in lines])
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
            rows.append({"key": key_from(line.cell(key)), "text": line.cell(text), **cells})
    _warn_of_slips(source, rows)
    dice = _DICE.fullmatch(named[key])
    return Written(rows, dice[1] if dice else None)


def _is_a_remark(line: Line, above: Sequence[Row]) -> bool:
    """Prose at the start of a row, among cards or numbers."""
    typed = line.cell(0)
    keyed = bool(above) and _is_found_by(above[0]["key"])
    return keyed and bool(typed) and not _is_found_by(typed)


def _warn_of_slips(source: Source, rows: Sequence[Row]) -> None:
    """Any word can be a key, so a misspelt card would otherwise never be found."""
    others = [row["key"] for row in rows if not _is_found_by(row["key"])]
    if 2 * len(others) < len(rows):
        for key in others:
            guess = did_you_mean(key, TAROT, closeness=0.8) or ""
            source.warn(
                f'"{key}" is neither a card nor a number, so no draw or roll will give it. {guess}'.strip()
            )
