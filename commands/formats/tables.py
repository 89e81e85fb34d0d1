"""A lookup table, from a spreadsheet or TOML."""

from typing import NamedTuple

from commands.formats.documents import read_toml
from commands.formats.grid import label, read_grid
from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.tables.rows import Row, read_key, rows_from, span

TEXT_COLUMNS = ("text", "result", "meaning", "effect", "description")


class Written(NamedTuple):
    rows: list[Row]
    dice: str | None = None


def read_table(source: Source) -> Written:
    written = _from_toml(source) if source.suffix == ".toml" else _from_grid(source)
    spans = [numbers for row in written.rows if (numbers := span(row["key"]))]
    if spans and not written.dice:
        return written._replace(dice=f"d{max(numbers[-1] for numbers in spans)}")
    return written


def _from_toml(source: Source) -> Written:
    document = read_toml(source)
    if not isinstance(document.get("rows"), dict):
        raise BadInput(f"{source.name} has no [rows].")
    return Written(rows_from(document["rows"]), str(document["dice"]) if "dice" in document else None)


def _from_grid(source: Source) -> Written:
    header, *lines = read_grid(source)
    names = [label(cell) for cell in header.cells]
    text = next((names.index(name) for name in TEXT_COLUMNS if name in names), 1)
    extras = {name: at for at, name in enumerate(names) if name and at not in (0, text)}
    return Written(
        [
            {name: line.cell(at) for name, at in extras.items()}
            | {"key": read_key(line.cell(0)), "text": line.cell(text)}
            for line in lines
        ]
    )
