"""The columns of a party's sheet that no game knows: numbers are counters, gear is items, and the rest are fields."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from commands.formats.grid import Line, label
from commands.formats.items import BLANKS, Thing, gear_in, number_in
from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.world.characters import all_details

GEAR = ("gear", "equipment", "inventory", "items", "things", "possessions", "magic items", "loot", "weapons")
# Only under these is "9/14" a number and its maximum. Elsewhere it may be a fraction or a date.
WITH_MAXIMUM = ("hp", "hit points", "health", "stamina", "mana", "stress", "wounds", "spell slots")
UNSAID = (*BLANKS, "n/a", "?")
ROW_NUMBERS = ("#", "no", "no.", "id", "row")
# Every player can read a sheet.
PRIVATE = re.compile(r"\b(secrets?|hidden|private|gm|dm|e-?mail|phone)\b")


class Own(NamedTuple):
    # Each value, and any maximum.
    counters: dict[str, tuple[int, int | None]]
    gear: list[Thing]
    fields: dict[str, str]


def _count(heading: str, cell: str) -> tuple[int, int | None] | None:
    numbers = [number_in(part.strip()) for part in cell.split("/")]
    match numbers:
        case [int(value)]:
            return value, None
        case [int(value), int(most)] if label(heading) in WITH_MAXIMUM:
            return value, most
    return None


class OwnColumns:
    """`counters`, `gear` and `fields` each have the place of their columns, by heading."""

    def __init__(self, source: Source, headings: Mapping[int, str], lines: Sequence[Line]) -> None:
        self.counters: dict[str, int] = {}
        self.gear: dict[str, int] = {}
        self.fields: dict[str, int] = {}
        taken = {*all_details(), *ROW_NUMBERS}
        for at, written in headings.items():
            heading = " ".join(written.split()).strip(":*")
            cells = {line.number: line.cell(at) for line in lines if label(line.cell(at)) not in UNSAID}
            words = [row for row, cell in cells.items() if _count(heading, cell) is None]
            if not cells or not label(heading) or label(heading) in taken:
                continue
            taken.add(label(heading))
            if PRIVATE.search(label(heading)):
                source.warn(
                    f'"{heading}" is left out, since every player can read a sheet. Rename it to bring it in.'
                )
            elif label(heading) in GEAR and words:
                self.gear[heading] = at
            elif not words:
                self.counters[heading] = at
            elif formulas := [row for row in words if cells[row].startswith("=")]:
                error = BadInput(
                    f'"{heading}" is a formula with no result.', "Save the file from a spreadsheet."
                )
                raise source.locate(error, formulas[0])
            else:
                self.fields[heading] = at
                if len(words) < len(cells):
                    source.warn(
                        f'"{heading}" is kept as text, not as a counter: row {words[0]} has "{cells[words[0]]}".'
                    )

    @property
    def used(self) -> set[int]:
        return {*self.counters.values(), *self.gear.values(), *self.fields.values()}

    def read(self, line: Line) -> Own:
        return Own(
            {name: count for name, at in self.counters.items() if (count := _count(name, line.cell(at)))},
            [thing for at in self.gear.values() for thing in gear_in(line.cell(at))],
            {
                label(name): " ".join(line.cell(at).split())
                for name, at in self.fields.items()
                if line.cell(at)
            },
        )
