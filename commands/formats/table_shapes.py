"""The other ways in which a table is laid out on a sheet, each turned into a key and its columns."""

from collections.abc import Sequence

from commands.formats.documents import whole
from commands.formats.grid import Line
from commands.formats.source import Source
from commands.formats.table_keys import is_found_by, names_a_key
from ledger.errors import within
from ledger.tables.rows import key_for, span

ENDS = (("from", "to"), ("min", "max"), ("low", "high"), ("start", "end"))
WEIGHT = "weight"
HEAVIEST = 1_000_000

Shape = tuple[list[str], list[Line]]


def reshaped(source: Source, names: list[str], lines: list[Line], results: Sequence[str]) -> Shape:
    """A table whose first column is headed by one of `results` has no keys, so its rows are numbered."""
    names, lines = _stacked(names, lines)
    if any(map(names_a_key, names)):
        return names, lines
    for low, high in ENDS:
        if low in names and high in names and span(lines[0].cell(names.index(low))):
            ends = [names.index(low), names.index(high)]
            keys = [" to ".join(filter(None, map(line.cell, ends))) for line in lines]
            return _keyed(names, lines, keys, ends)
    # Beside a first column of numbers, it is what a thing weighs.
    if WEIGHT in names and (names[0] == WEIGHT or not span(lines[0].cell(0))):
        column = names.index(WEIGHT)
        source.warn('"weight" is taken for how likely each row is. If it is what things weigh, rename it.')
        return _keyed(names, lines, _by_weight(source, lines, column), [column])
    if names and names[0] in results and 2 * sum(is_found_by(line.cell(0)) for line in lines) < len(lines):
        return _keyed(names, lines, [str(number) for number in range(1, len(lines) + 1)], [])
    return names, lines


def _stacked(names: list[str], lines: list[Line]) -> Shape:
    """A long table is printed in halves, side by side, each under the same header."""
    starts = [at for at, name in enumerate(names) if name and names_a_key(name) and names.count(name) > 1]
    blocks = [range(start, end) for start, end in zip(starts, [*starts[1:], len(names)], strict=False)]
    headers = {tuple(filter(None, names[block.start : block.stop])) for block in blocks}
    if len(blocks) < 2 or len(headers) > 1 or any(names[: starts[0]]):
        return names, lines
    halves = (Line(line.number, [*map(line.cell, block)]) for block in blocks for line in lines)
    return names[starts[0] : starts[1]], [line for line in halves if any(line.cells)]


def _by_weight(source: Source, lines: Sequence[Line], column: int) -> list[str]:
    keys, start = [], 1
    for line in lines:
        with source.at(line.number):
            weight = within(whole(line.cell(column) or 1, WEIGHT), 1, HEAVIEST, "The weight")
        keys.append(key_for(range(start, start + weight)))
        start += weight
    return keys


def _keyed(names: list[str], lines: list[Line], keys: Sequence[str], instead_of: Sequence[int]) -> Shape:
    kept = [at for at in range(len(names)) if at not in instead_of]
    return ["key", *(names[at] for at in kept)], [
        Line(line.number, [key, *map(line.cell, kept)]) for line, key in zip(lines, keys, strict=True)
    ]
