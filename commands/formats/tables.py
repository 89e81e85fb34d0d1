"""A lookup table, from a spreadsheet, a note, pasted text, TOML or Foundry VTT."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import takewhile
from typing import NamedTuple

from commands.formats import foundry
from commands.formats.documents import TOML, Handwritten, Text, checked, read_document, syntax_of
from commands.formats.doubts import Choice
from commands.formats.grid import ROWS_TO_JUDGE_BY, Line, label, lines_from, read_grid, tell_of_struck, tidy
from commands.formats.layout import rows_under
from commands.formats.markdown import Note, is_note, one_part
from commands.formats.source import Source
from commands.formats.table_columns import CHANCES, NAME_COLUMNS, TEXT_COLUMNS, rows_of
from commands.formats.table_keys import (
    dice_in,
    is_card,
    is_found_by,
    is_numbers,
    key_from,
    names_a_key,
    spelt_out,
)
from commands.formats.table_lists import Block, keyed_list, plain_list
from ledger.cards.tarot import TAROT, read_printed_tarot
from ledger.errors import BadInput
from ledger.folding import fold
from ledger.tables.coverage import as_rolled, ends_of, extremes_of
from ledger.tables.rows import Row, read_key

RESULTS = (*TEXT_COLUMNS, *NAME_COLUMNS)


class Written(NamedTuple):
    rows: list[Row]
    dice: str | None = None
    name: str = ""
    rolls_again: bool = False
    # The header or the formula that the dice were taken from.
    dice_written: str = ""


class _Toml(Handwritten):
    name: Text = ""
    dice: Text = ""
    rows: dict[str, dict[str, Text] | Text]


def read_table(source: Source) -> Written:
    if syntax := syntax_of(source):
        if syntax == TOML:
            return _from_toml(source)
        rows, dice, name = foundry.read_roll_table(source)
        return Written(rows, dice, name, rolls_again=True)
    titles, written = _block(source)
    lines = source.not_empty(list(lines_from(source, written)))
    while len(lines) > 1 and lines[0].width == 1 and not is_found_by(lines[0].cell(0)):
        titles, lines = [*titles, lines[0].first], lines[1:]
    source.plan.recall(lines)
    told = (line for line in lines[:ROWS_TO_JUDGE_BY] if source.plan.told.keys() & map(label, line.cells))
    header = next(told, None) or _header_of(lines) or Line(0, [])
    titles = [*titles, *(line.joined(" ") for line in lines if line.number < header.number)]
    rows, heading = rows_of(
        source, header, list(rows_under(source, header, lines)) if header.cells else lines
    )
    if (dice := dice_in(heading)) and not any(is_numbers(row["key"]) for row in rows):
        choices = [
            Choice("numbered", "The rows are numbered from 1, and rolled."),
            Choice("words", "Rows are looked up by their words, and never rolled."),
        ]
        cause = f"The header names {dice}, but no key is a number or a range such as 1-3."
        if source.plan.ask("keys", cause, choices) == "numbered":
            rows = [
                row | {"key": str(at), "text": f"{row['key']}: {row['text']}"}
                for at, row in enumerate(rows, 1)
            ]
        dice = None
    rows = _with_cards_known(source, rows)
    # A title may speak of other dice, so its own must fit the rows.
    fitting = (each for each in map(dice_in, reversed(titles)) if each and _fits(each, rows))
    return Written(rows, dice or next(fitting, None), dice_written=heading if dice else "")


def _from_toml(source: Source) -> Written:
    table, rows = checked(source, _Toml, read_document(source)), []
    for key, value in table.rows.items():
        cells = {label(name): value[name] for name in value} if isinstance(value, dict) else {"text": value}
        with source.at(f'the row "{key}"'):
            rows.append({"text": "", **cells, "key": key_from(key)})
    return Written(_with_cards_known(source, rows), table.dice or None, table.name)


def _fits(dice: str, rows: Sequence[Row]) -> bool:
    return ends_of(spelt_out(rows, dice)) == extremes_of(as_rolled(dice, rows))


def _header_score(line: Line) -> int:
    names = list(map(label, line.cells))
    return any(map(names_a_key, names)) + any(name in RESULTS for name in names)


def _block(source: Source) -> Block:
    """The file as lines of at least two cells."""
    parts = [each for each in Note(source).parts if each.kind != "lines"] if is_note(source) else []
    note = one_part(source, parts) if parts else None
    is_text = not (note or source.is_workbook or source.suffix in (".csv", ".tsv"))
    if is_text:
        texts = (
            re.sub(r"^[-*•] +|\*\*", "", each.strip())
            for each in source.text.replace("\xa0", " ").split("\n")
        )
        typed = [Line(number, [text]) for number, text in enumerate(texts, 1) if re.search(r"\w", text)]
        if keyed := keyed_list(source, typed):
            return keyed
    if note:
        titles = note.titles
        lines = [Line(number, [*map(tidy, cells)]) for number, cells in note.rows if any(cells)]
        tell_of_struck(source)
        if note.kind == "table" and len(lines[0].cells) == 1:
            titles, lines = [*titles, lines[0].first], lines[1:]
    else:
        titles, lines = [], read_grid(source, lambda line: line.width > 1)
    if not _is_a_list(source, source.not_empty(lines), is_text=is_text):
        return Block(titles, lines)
    if is_text:
        source.asides.clear()
    lines = typed if is_text else [Line(line.number, [line.joined(f"{source.separator} ")]) for line in lines]
    keys = (
        line.first
        for line in lines
        if not names_a_key(label(line.first)) and label(line.first) not in CHANCES
    )
    if all(
        is_card(key) or (is_numbers(key) and any(re.search("[-%]", each.first) for each in lines))
        for key in keys
    ):
        raise BadInput(f"{source.name} has only one column.", "Put each row's text in a second one.")
    if keyed := keyed_list(source, lines):
        return Block([*titles, *keyed.titles], keyed.lines)
    return plain_list(source, Block(titles, lines), RESULTS)


def _is_a_list(source: Source, lines: Sequence[Line], *, is_text: bool) -> bool:
    """Whether it has one column, or else only the commas and semicolons of its sentences."""
    wide = [line for line in lines if line.width > 1]
    if not wide:
        return not any(_header_score(line) == 2 for line in lines)
    if any(map(_header_score, wide)) or 2 * sum(is_found_by(line.cell(0)) for line in wide) > len(wide):
        return False
    ragged = any(
        len(line.cells) == 1 and (line.number > wide[0].number or _header_score(line)) for line in lines
    )
    return (source.separator in (",", ";") and (ragged or is_text)) or (ragged and 2 * len(wide) < len(lines))


def _header_of(lines: Sequence[Line]) -> Line | None:
    """The likeliest line over the first row that has a number or a card. None if the rows start at once."""
    wide = [line for line in lines if line.width > 1] or lines[:1]
    above = list(takewhile(lambda line: not is_found_by(line.first), wide))
    best = max(above[:ROWS_TO_JUDGE_BY], key=_header_score, default=None)
    if best is None or _header_score(best):
        return best
    # With words for keys, only its place tells the header.
    return None if len(wide) == 1 else above[-1] if len(above) < len(wide) else above[0]


def _with_cards_known(source: Source, rows: list[Row]) -> list[Row]:
    """Among cards, "Fortune" is one too, and any other word is a slip that no draw would give."""
    others = [row["key"] for row in rows if not is_found_by(row["key"])]
    if 2 * len(others) >= len(rows):
        return rows
    for key in others:
        choices = [
            Choice(fold(each), f"It is {each}.") for each in get_close_matches(key.title(), TAROT, 1, 0.8)
        ]
        choices += [
            Choice("leave", "Its row is left out."),
            Choice("word", "It stays, as a word to look up."),
        ]
        cause = f'"{key}" is neither a card nor a number, so no draw or roll will give it.'
        answer = source.plan.ask("key", cause, choices, which=key)
        meant = key if answer == "word" else read_key(answer)
        rows = [
            row | {"key": meant} if row["key"] == key else row
            for row in rows
            if row["key"] != key or answer != "leave"
        ]
    spelt = {row["key"]: read_printed_tarot(row["key"]) for row in rows if not is_numbers(row["key"])}
    return [row | {"key": spelt.get(row["key"]) or row["key"]} for row in rows]
