"""A table's rows, from the lines under its header: which columns give the key, and which the text."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from commands.formats.counts import whole
from commands.formats.grid import Line, label
from commands.formats.layout import UNUSED, Column, Layout, read_each
from commands.formats.source import Source
from commands.formats.table_keys import dice_in, is_found_by, is_numbers, key_from, names_a_key
from ledger.errors import BadInput, within
from ledger.tables.rows import Row, key_for, span

KEY, TEXT, WEIGHT = "key", "text", "weight"
TEXT_COLUMNS = ("text", "result", "meaning", "effect", "outcome", "description")
NAME_COLUMNS = ("name", "title", "encounter", "event", "entry", "item", "rumour", "rumor")
ENDS = (("from", "to"), ("min", "max"), ("low", "high"), ("start", "end"))
CHANCES = ("chance", "probability", "odds", "percent", "%")
HEAVIEST = 1_000_000


def rows_of(source: Source, header: Sequence[str], lines: list[Line]) -> tuple[list[Row], str | None]:
    """And the dice that head the keys."""
    names, lines = _stacked(list(map(label, header)), source.not_empty(lines))
    filled = {at for line in lines for at, cell in enumerate(line.cells) if cell}
    names += [""] * (max(filled) + 1 - len(names))
    layout = Layout(Line(0, [name or f"column {at + 1}" for at, name in enumerate(names)]))
    keys = _keys(source, layout, lines, filled)
    others = [each for each in layout.having(UNUSED) if each.at in filled]
    texts = [each for name in TEXT_COLUMNS for each in others if each.name == name]
    idle = [name for name in names if name in TEXT_COLUMNS]
    if not others or (idle and not any(names[at] in TEXT_COLUMNS for at in filled)):
        raise BadInput(f'In {source.name}, the column "{(idle or [TEXT])[0]}" is empty.')
    # A first column that tells how many, such as "2d4", is not the text.
    how_many = lines[0].cell(others[0].at)
    is_figure = is_numbers(how_many) or dice_in(how_many) == how_many
    text = (texts or [each for each in others if is_figure and each.name in NAME_COLUMNS] or others)[0]
    extras: dict[str, int] = {}
    for each in others:
        if each != text:
            extras[f"column {each.at + 1}" if each.name in (KEY, TEXT, *extras) else each.name] = each.at
    told = [*_name_before(text, others, keys[0]), text.at, extras.get("description", text.at)]
    rows: list[Row] = []
    for line, key in zip(lines, keys, strict=True):
        is_alone = line.cell(0) == line.joined() and not is_found_by(key) and not is_found_by(line.first)
        if key.startswith("#") or (is_alone and rows and is_found_by(rows[0][KEY])):
            source.leave_out(line.number, line.joined(), "not a row of the table")
            continue
        with source.at(line.number):
            words = ": ".join(dict.fromkeys(filter(None, map(line.cell, told))))
            rows.append(
                {KEY: key_from(key), TEXT: words, **{name: line.cell(extras[name]) for name in extras}}
            )
    dice = dice_in(layout.cell(layout.header, KEY))
    if dice and not any(is_numbers(row[KEY]) for row in rows):
        source.warn(
            f"The header names {dice}, but no key is a number or a range such as 1-3. It cannot be rolled."
        )
        dice = None
    return rows, dice


def _name_before(text: Column, columns: Sequence[Column], key: str) -> list[int]:
    """The column, if there is one, whose name goes in front of the text."""
    is_described = text.name == "description"
    names = [each for each in columns if each.name in NAME_COLUMNS and (is_described or each.at < text.at)]
    if not names and is_numbers(key) and text.name in ("description", "effect"):
        names = [
            each for each in columns if (is_described or each.at < text.at) and not names_a_key(each.name)
        ]
    return [each.at for each in names[:1]]


def _stacked(names: list[str], lines: list[Line]) -> tuple[list[str], list[Line]]:
    """A long table is printed in halves, side by side, each under the same header."""
    starts = [at for at, name in enumerate(names) if names_a_key(name) and names.count(name) > 1]
    blocks = [range(start, end) for start, end in zip(starts, [*starts[1:], len(names)], strict=False)]
    headers = {tuple(filter(None, names[block.start : block.stop])) for block in blocks}
    if len(blocks) < 2 or len(headers) > 1 or any(names[: starts[0]]):
        return names, lines
    halves = (Line(line.number, [*map(line.cell, block)]) for block in blocks for line in lines)
    return names[starts[0] : starts[1]], [line for line in halves if any(line.cells)]


def _keys(source: Source, layout: Layout, lines: Sequence[Line], filled: set[int]) -> list[str]:
    """Each line's key, as it is written. The columns that give it get a role."""
    names, first = layout.header.cells, lines[0]
    keyed = [each for each in layout.columns if names_a_key(each.name)]
    for low, high in () if keyed else ENDS:
        if low in names and high in names and span(first.cell(names.index(low))):
            layout.match({low: (low,), high: (high,)})
            return [
                " to ".join(filter(None, (layout.cell(line, low), layout.cell(line, high)))) for line in lines
            ]
    # Beside a first column of numbers, a weight is what a thing weighs.
    for each in () if keyed else layout.columns:
        is_chance = each.name in CHANCES and all(line.cell(each.at).endswith("%") for line in lines)
        if (is_chance or each.name == WEIGHT) and (each.at == 0 or not span(first.cell(0))):
            layout.give(each, WEIGHT)
    if WEIGHT in layout.at:
        if layout.names(WEIGHT) == [WEIGHT]:
            source.warn(
                '"weight" is taken for how likely each row is. If it is what things weigh, rename it.'
            )
        weights = read_each(source, lines, lambda line: _weight(layout.cell(line, WEIGHT)))
        return [key_for(range(start, end)) for start, end in pairwise(accumulate(weights, initial=1))]
    if (
        not keyed
        and names[0] in NAME_COLUMNS
        and 2 * sum(is_found_by(line.cell(0)) for line in lines) < len(lines)
    ):
        return [str(number) for number, _ in enumerate(lines, 1)]
    # Beside another key, "#" only numbers the rows.
    keyed.sort(key=lambda each: each.name in ("#", "number"))
    layout.give(next(each for each in (*keyed, *layout.columns) if each.at in filled), KEY)
    return [layout.cell(line, KEY) for line in lines]


def _weight(cell: str) -> int:
    return within(whole(cell.rstrip("% ") or "1", WEIGHT), 1, HEAVIEST, "The weight")
