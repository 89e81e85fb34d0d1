"""A lookup table, from a spreadsheet, a note, pasted text, TOML or Foundry VTT."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from commands.formats import foundry
from commands.formats.documents import TOML, read_document, syntax_of
from commands.formats.fields import Handwritten, Text, checked
from commands.formats.grid import Line, body, find_header, label, read_grid
from commands.formats.markdown import Block, read_markdown
from commands.formats.source import Source
from commands.formats.table_keys import (
    dice_in,
    is_card,
    is_found_by,
    is_numbers,
    key_from,
    names_a_key,
    spelt_out,
)
from commands.formats.table_lists import keyed_list, plain_list
from commands.formats.table_shapes import reshaped
from ledger.cards.tarot import TAROT, read_printed_tarot
from ledger.errors import BadInput, did_you_mean
from ledger.tables.coverage import as_rolled, ends_of, extremes_of
from ledger.tables.rows import Row

TEXT_COLUMNS = ("text", "result", "meaning", "effect", "outcome", "description")
NAME_COLUMNS = ("name", "title", "encounter", "event", "entry", "item", "rumour", "rumor")


class Written(NamedTuple):
    rows: list[Row]
    dice: str | None = None
    name: str = ""


class _Toml(Handwritten):
    name: Text = ""
    dice: Text = ""
    rows: dict[str, dict[str, Text] | Text]


def read_table(source: Source) -> Written:
    syntax = syntax_of(source)
    if syntax == TOML:
        table, rows = checked(source, _Toml, read_document(source)), []
        for key, value in table.rows.items():
            cells = value if isinstance(value, dict) else {"text": value}
            with source.at(f'the row "{key}"'):
                rows.append(
                    {"text": "", **{label(name): cells[name] for name in cells}, "key": key_from(key)}
                )
        return Written(_with_cards_known(source, rows), table.dice or None, table.name)
    if syntax:
        return Written(*foundry.read_roll_table(source))
    titles, lines = _block(source)
    while len(lines) > 1 and sum(map(bool, lines[0].cells)) == 1 and not is_found_by(lines[0].cell(0)):
        titles, lines = [*titles, "".join(lines[0].cells)], lines[1:]
    names = []
    if (at := _header_of(lines)) is not None:
        titles = [*titles, *(" ".join(line.cells) for line in lines[:at])]
        names, lines = list(map(label, lines[at].cells)), body(source, lines, at)
    rows, dice = _rows(source, names, lines)
    rows = _with_cards_known(source, rows)
    # A title may speak of other dice, so its own must fit the rows.
    fitting = (each for each in map(dice_in, reversed(titles)) if each and _fits(each, rows))
    return Written(rows, dice or next(fitting, None))


def _fits(dice: str, rows: Sequence[Row]) -> bool:
    return ends_of(spelt_out(rows, dice)) == extremes_of(as_rolled(dice, rows))


def _header_score(line: Line) -> int:
    names = list(map(label, line.cells))
    return any(map(names_a_key, names)) + any(name in (*TEXT_COLUMNS, *NAME_COLUMNS) for name in names)


def _block(source: Source) -> Block:
    """The file as lines of at least two cells."""
    block = read_markdown(source)
    is_text = not (block or source.is_workbook or source.suffix in (".csv", ".tsv"))
    if is_text:
        numbered = enumerate(source.text.replace("\xa0", " ").split("\n"), 1)
        typed = [
            Line(number, [re.sub("^[-*•] +", "", text.strip())])
            for number, text in numbered
            if re.search(r"\w", text)
        ]
        if keyed := keyed_list(source, typed):
            return keyed
    titles, lines = block or ([], read_grid(source, lambda line: sum(map(bool, line.cells)) > 1))
    if not lines:
        raise BadInput(f"{source.name} has a header, but no rows under it.")
    if not _is_a_list(source, lines, is_text=is_text):
        return Block(titles, lines)
    lines = (
        typed
        if is_text
        else [Line(number, [f"{source.separator} ".join(filter(None, cells))]) for number, cells in lines]
    )
    if all(is_card(line.cell(0)) or names_a_key(label(line.cell(0))) for line in lines):
        raise BadInput(f"{source.name} has only one column.", "Put each row's text in a second one.")
    if keyed := keyed_list(source, lines):
        return Block([*titles, *keyed.titles], keyed.lines)
    return plain_list(source, Block(titles, lines), (*TEXT_COLUMNS, *NAME_COLUMNS))


def _is_a_list(source: Source, lines: Sequence[Line], *, is_text: bool) -> bool:
    """Whether it has one column, or else only the commas and semicolons of its sentences."""
    wide = [line for line in lines if sum(map(bool, line.cells)) > 1]
    if not wide:
        return not any(_header_score(line) == 2 for line in lines)
    if any(map(_header_score, wide)) or 2 * sum(is_found_by(line.cell(0)) for line in wide) > len(wide):
        return False
    ragged = any(
        len(line.cells) == 1 and (line.number > wide[0].number or _header_score(line)) for line in lines
    )
    return (source.separator in (",", ";") and (ragged or is_text)) or (ragged and 2 * len(wide) < len(lines))


def _header_of(lines: Sequence[Line]) -> int | None:
    """The likeliest line over the first row that has a number or a card. None if the rows start at once."""
    filled = [list(filter(None, line.cells)) for line in lines]
    wide = [at for at, cells in enumerate(filled) if len(cells) > 1] or [0]
    first_row = next((at for at in wide if is_found_by(filled[at][0])), None)
    above = [at for at in wide if first_row is None or at < first_row]
    named = find_header([lines[at] for at in above], _header_score) if above else None
    if named is not None:
        return above[named]
    return (above[0] if first_row is None else above[-1]) if above and len(wide) > 1 else None


def _rows(source: Source, names: list[str], lines: list[Line]) -> tuple[list[Row], str | None]:
    """And the dice that head the keys."""
    if not lines:
        raise BadInput(f"{source.name} has a header, but no rows under it.")
    names, lines = reshaped(source, names, lines, NAME_COLUMNS)
    used = sorted({column for line in lines for column, cell in enumerate(line.cells) if cell})
    named = {column: names[column] if column < len(names) else "" for column in used}
    idle = [name for name in names if name in TEXT_COLUMNS]
    if len(used) < 2 or (idle and not set(named.values()) & set(TEXT_COLUMNS)):
        raise BadInput(f'In {source.name}, the column "{(idle or ["text"])[0]}" is empty.')
    keys = [column for column in used if names_a_key(named[column])]
    key = min(keys, key=lambda column: named[column] in ("#", "number"), default=used[0])
    others = [column for column in used if column != key]
    text = next((column for name in TEXT_COLUMNS for column in others if named[column] == name), others[0])
    extras: dict[str, int] = {}
    for column in others:
        if column != text:
            taken = named[column] in ("", "key", "text", *extras)
            extras[f"column {column + 1}" if taken else named[column]] = column
    # A name comes before its description.
    is_described = named[text] == "description"
    told = [column for column in others if named[column] in NAME_COLUMNS and (is_described or column < text)][
        :1
    ]
    if not told and is_described and is_numbers(lines[0].cell(key)):
        told = others[:1]
    told += [text, extras.get("description", text)]
    rows: list[Row] = []
    for line in lines:
        is_alone = line.cell(0) and not any(line.cells[1:]) and not is_found_by(line.cell(0))
        if line.cell(key).startswith("#") or (is_alone and rows and is_found_by(rows[0]["key"])):
            source.warn(
                f'Row {line.number} ("{"".join(line.cells)}") is not a row of the table, and was left out.'
            )
            continue
        with source.at(line.number):
            words = ": ".join(dict.fromkeys(filter(None, map(line.cell, told))))
            cells = {name: line.cell(column) for name, column in extras.items()}
            rows.append({"key": key_from(line.cell(key)), "text": words, **cells})
    return rows, dice_in(named[key]) if any(is_numbers(row["key"]) for row in rows) else None


def _with_cards_known(source: Source, rows: list[Row]) -> list[Row]:
    """Among cards, "Fortune" is one too, and any other word is a slip that no draw would give."""
    others = [row["key"] for row in rows if not is_found_by(row["key"])]
    if 2 * len(others) >= len(rows):
        return rows
    for key in others:
        guess = did_you_mean(key, TAROT, closeness=0.8) or ""
        source.warn(
            f'"{key}" is neither a card nor a number, so no draw or roll will give it. {guess}'.strip()
        )
    return [
        row | {"key": read_printed_tarot(row["key"]) or row["key"]} if not is_numbers(row["key"]) else row
        for row in rows
    ]
