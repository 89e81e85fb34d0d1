"""A table's rows, from the lines under its header: which columns give the key, and which the text."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm

from commands.formats.counts import number_in, whole
from commands.formats.doubts import Choice
from commands.formats.grid import BLANKS, Line, label
from commands.formats.layout import UNUSED, Column, Layout, read_each
from commands.formats.lists import mark_private, show_columns
from commands.formats.plan import PRIVATE, column_flag
from commands.formats.privacy import SECRET
from commands.formats.rows import Row as Marked
from commands.formats.rows import Section, ask_role
from commands.formats.source import Source
from commands.formats.table_keys import dice_in, is_found_by, is_numbers, key_from, names_a_key
from ledger.errors import BadInput, within
from ledger.tables import table
from ledger.tables.rows import Row, key_for, span

KEY, TEXT, WEIGHT = "key", "text", "weight"
FIELD = "field"
ROLES = (KEY, TEXT, WEIGHT, "from", "to", FIELD, SECRET, PRIVATE)
TEXT_COLUMNS = ("text", "result", "meaning", "effect", "outcome", "description")
NAME_COLUMNS = ("name", "title", "encounter", "event", "entry", "item", "rumour", "rumor")
ENDS = (("from", "to"), ("min", "max"), ("low", "high"), ("start", "end"))
CHANCES = ("chance", "probability", "odds", "percent", "%")
HEAVIEST = 1_000_000


def rows_of(source: Source, header: Line, lines: list[Line]) -> tuple[list[Row], str]:
    """And the header of the keys. A row's secret part is in its column `table.SECRET`."""
    names, lines = _stacked(list(map(label, header.cells)), source.not_empty(lines))
    names, lines = _two_dice(source, names, lines)
    filled = {at for line in lines for at, cell in enumerate(line.cells) if cell}
    names += [""] * (max(filled) + 1 - len(names))
    layout = Layout(Line(header.number, [name or f"column {at + 1}" for at, name in enumerate(names)]), TEXT)
    layout.require(source, source.plan.told)
    source.plan.note_sheet(header, lines)
    keys = _keys(source, layout.tell(source.plan.told), lines, filled)
    section = Section(
        layout, [Marked(line, layout, source.over.get(line.number, (source.sheet_read,))) for line in lines]
    )
    mark_private(source, section)
    if not any(each.at in filled for each in layout.having(UNUSED, TEXT)) and (
        hidden := layout.having(SECRET)
    ):
        results = {SECRET: "Only the GM sees what is rolled.", TEXT: "It is the result, for all to see."}
        if (
            hidden[0].name not in source.plan.told
            and ask_role(
                source, layout, hidden[0], f'The only results are under "{hidden[0].name}".', results
            )
            == TEXT
        ):
            for marked in section.rows:
                marked.secrets = marked.secrets[:-1]
    others = [each for each in layout.having(TEXT, UNUSED, FIELD) if each.at in filled]
    texts = layout.having(TEXT) or [
        each for name in TEXT_COLUMNS for each in others if each.name == name and each.role != FIELD
    ]
    idle = [each.name for each in layout.having(UNUSED) if each.name in TEXT_COLUMNS]
    if not (others or any(row.secrets for row in section.rows)) or (idle and not texts and others):
        raise BadInput(f'In {source.name}, the column "{(idle or [TEXT])[0]}" is empty.')
    others = others or [Column(len(names), TEXT)]
    # A first column that tells how many, such as "2d4", is not the text.
    how_many = lines[0].cell(others[0].at)
    is_figure = is_numbers(how_many) or dice_in(how_many) == how_many
    text = (texts or [each for each in others if is_figure and each.name in NAME_COLUMNS] or others)[0]
    extras: dict[str, int] = {}
    for each in others:
        if each != text:
            extras[f"column {each.at + 1}" if each.name in (KEY, TEXT, *extras) else each.name] = each.at
    if text.role == UNUSED and text.at < len(names):
        layout.give(text, TEXT)
    for each in layout.having(UNUSED):
        layout.give(each, FIELD)
    show_columns(source, section)
    told = [*_name_before(text, others, keys[0]), text.at, extras.get("description", text.at)]
    rows: list[Row] = []
    for marked, key in zip(section.rows, keys, strict=True):
        line = marked.line
        is_alone = line.cell(0) == line.joined() and not is_found_by(key) and not is_found_by(line.first)
        # Where each region has its own column of rolls, a row may be missing from this one.
        if key in BLANKS and layout.at.get(KEY) and line.cell(0) and not marked.private:
            source.leave_out(line.number, line.first, "never rolled")
            continue
        if key.startswith("#") or (is_alone and rows and is_found_by(rows[0][KEY])):
            source.leave_out(line.number, line.joined(), "not a row of the table")
            continue
        with source.at(line.number):
            words = ": ".join(
                dict.fromkeys(
                    filter(
                        None,
                        map(
                            line.cell,
                            [
                                *(
                                    each.at
                                    for each in layout.having(TEXT)
                                    if len(texts) > 1 and each.name in source.plan.told
                                ),
                                *told,
                            ],
                        ),
                    )
                )
            )
            row = {KEY: key_from(key), TEXT: words, **{name: line.cell(extras[name]) for name in extras}}
        if marked.private:
            marked.secrets[:0] = [
                words,
                *(f"{name}: {row[name]}" for name in extras if row[name] and row[name] not in words),
            ]
            row = {KEY: row[KEY], TEXT: ""}
        if secret := "; ".join(filter(None, marked.secrets)):
            row |= {TEXT: row[TEXT] or "(secret)", table.SECRET: secret}
        rows.append(row)
    return rows, layout.cell(layout.header, KEY)


def _two_dice(source: Source, names: list[str], lines: list[Line]) -> tuple[list[str], list[Line]]:
    """A column for each die, or a grid with one die down its side and another along its top. They are tens and units."""
    if len(names) > 2 and all(map(dice_in, names[:2])) and all(span(line.cell(1)) for line in lines):
        # The first die is often written once for each group.
        firsts: Iterable[str] = accumulate([line.cell(0) for line in lines], lambda above, own: own or above)
        header, cells = (
            names[2:],
            [
                (line.number, first, line.cell(1), line.cells[2:])
                for line, first in zip(lines, firsts, strict=True)
            ],
        )
    elif len(names) > 2 and all(map(span, names[1:])):
        header, cells = (
            [TEXT],
            [
                (line.number, line.cell(0), name, [line.cell(at)])
                for line in lines
                for at, name in enumerate(names[1:], 1)
            ],
        )
    else:
        return names, lines
    rolls = [(span(first) or range(0), span(second) or range(0)) for _, first, second, _ in cells]
    choices = [
        Choice("two", "Both are rolled, and read as tens and units."),
        Choice("one", "Only the first column is rolled."),
    ]
    is_possible = all(each and each.start > 0 and each.stop <= 10 for pair in rolls for each in pair)
    if not is_possible or source.plan.ask("grid", "The table seems to take two dice.", choices) == "one":
        return names, lines
    keyed = (
        Line(number, [str(10 * tens + units), *rest])
        for (number, _, _, rest), (first, second) in zip(cells, rolls, strict=True)
        for tens in first
        for units in second
    )
    down, across = (max(each[-1] for each in side) for side in zip(*rolls, strict=True))
    return [f"d{down}*10+d{across}", *header], list(keyed)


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
    if KEY in layout.at:
        return [layout.cell(line, KEY) for line in lines]
    keyed = (
        []
        if layout.having(WEIGHT, "from")
        else [each for each in layout.having(UNUSED) if names_a_key(each.name)]
    )
    for low, high in () if keyed else ENDS:
        if low in names and high in names and span(first.cell(names.index(low))):
            layout.match({"from": (low,), "to": (high,)})
    if "from" in layout.at:
        return [
            " to ".join(filter(None, (layout.cell(line, "from"), layout.cell(line, "to")))) for line in lines
        ]
    # Beside a first column of numbers, a weight is what a thing weighs.
    for each in () if keyed or WEIGHT in layout.at else layout.having(UNUSED):
        cells = [line.cell(each.at) for line in lines]
        is_chance = each.name in CHANCES and any(re.fullmatch(r"[\d.,]+ ?%|0[.,]\d+", cell) for cell in cells)
        is_chance = is_chance or (each.name in CHANCES and each.at > 0 and all(map(str.isdecimal, cells)))
        if is_chance and not all(cells) and not span(first.cell(0)):
            raise source.fault(lines[cells.index("")].number, f'It has no "{each.name}".')
        if (is_chance or each.name == WEIGHT) and (each.at == 0 or not span(first.cell(0))):
            layout.give(each, WEIGHT)
            if each.name == WEIGHT and each.at and not set(names) & {*TEXT_COLUMNS, "encounter", "event"}:
                results = {WEIGHT: "It says how likely each row is.", FIELD: "It is what things weigh."}
                ask_role(source, layout, each._replace(role=WEIGHT), '"weight" may mean two things.', results)
    if WEIGHT in layout.at:
        shares = read_each(source, lines, lambda line: _weight(layout.cell(line, WEIGHT)))
        scale = lcm(*(each.denominator for each in shares), 100 if sum(shares) == 1 else 1)
        weights = [within(int(each * scale), 1, HEAVIEST, "The weight") for each in shares]
        return [key_for(range(start, end)) for start, end in pairwise(accumulate(weights, initial=1))]
    ranged = [
        each
        for each in layout.having(UNUSED)
        if any(len(span(line.cell(each.at)) or ()) > 1 for line in lines)
    ]
    if ranged and not keyed and not any(is_found_by(line.cell(0)) for line in lines):
        choices = [
            Choice(each.name, f'It is what is under "{each.name}".', [column_flag(KEY, each.name)])
            for each in ranged
        ]
        choices.append(Choice("none", "The rows are numbered from 1."))
        answer = source.plan.ask("rolled", "No header says what is rolled.", choices)
        keyed = [each for each in ranged if each.name == answer]
    if (
        not keyed
        and (names[0] in (*NAME_COLUMNS, *TEXT_COLUMNS) or layout.at.get(TEXT) == 0)
        and 2 * sum(is_found_by(line.cell(0)) for line in lines) < len(lines)
    ):
        return [str(number) for number, _ in enumerate(lines, 1)]
    # Beside another key, "#" only numbers the rows.
    keyed.sort(key=lambda each: each.name in ("#", "number"))
    layout.give(
        next(each for each in (*keyed, *layout.having(UNUSED), *layout.columns) if each.at in filled), KEY
    )
    return [layout.cell(line, KEY) for line in lines]


def _weight(cell: str) -> Fraction:
    text = cell.rstrip("% ") or "1"
    if number_in(text) is None and re.fullmatch(r"\d{1,3}[.,]\d{1,4}", text):
        return Fraction(text.replace(",", "."))
    return Fraction(within(whole(text, WEIGHT), 1, HEAVIEST, "The weight"))
