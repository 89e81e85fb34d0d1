"""Several tables in one sheet, each under a header of its own, made into one."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from commands.formats.doubts import Choice
from commands.formats.grid import Line, label
from commands.formats.layout import UNUSED, Column
from commands.formats.money.columns import BALANCE, IN, MONEY, OUT, Known, MoneyLayout
from commands.formats.money.survey import way_of_heading
from commands.formats.plan import Plan

_CHOICES = (
    Choice("count", "Its rows are payments too."),
    Choice("skip", "It is left out, as a summary would be."),
)


def _has_figure(cell: str) -> bool:
    return bool(re.match(r"\W{0,2}\d", cell))


class _Table:
    def __init__(self, layout: MoneyLayout, first_row: Line, title: str) -> None:
        self.layout, self.number = layout, layout.header.number
        # In "Income, Amount" the first column holds purposes, and its header is as good as a heading.
        wordy = [
            each
            for each in layout.having(*MONEY)
            if first_row.cell(each.at) and not _has_figure(first_row.cell(each.at))
        ]
        self.heading = next((each.name for each in wordy if way_of_heading(each.name)), "")
        for column in wordy:
            layout.give(column, UNUSED if "for" in layout.at else "for")
        self.has_way = bool(self.heading or way_of_heading(title) or layout.having(IN, OUT))
        self.places: dict[int, int] = {}


def _key(column: Column) -> object:
    return label(column.name) if column.role in (UNUSED, BALANCE) else (column.role, column.coin)


class Stacked:
    """It is false for a sheet with just one header, however often that is repeated."""

    def __init__(self, plan: Plan, known: Known, top: list[Line]) -> None:
        self._plan, self._tables = plan, list[_Table]()
        for (before, line), after in zip(pairwise([Line(0, []), *top]), top[1:], strict=False):
            if line.width > 1 and not any(map(_has_figure, line.cells)):
                layout = MoneyLayout(known, plan.told, line)
                is_named = len(layout.columns) - len(layout.having(UNUSED)) > 1
                if is_named and any(_has_figure(after.cell(each.at)) for each in layout.having(*MONEY)):
                    self._tables.append(_Table(layout, after, before.first if before.width == 1 else ""))

    def __bool__(self) -> bool:
        return len({label(table.layout.header.joined(",")) for table in self._tables}) > 1

    def as_one(self, lines: Iterable[Line]) -> Iterator[Line]:
        """Columns of one role are put together, under the first table's header."""
        main = max(self._tables, key=lambda table: table.layout.score)
        kept = [
            table
            for table in self._tables
            if table.layout.header.cells == main.layout.header.cells or self._counts(table)
        ]
        names: dict[object, str] = {}
        for table in kept:
            for column in table.layout.columns:
                names.setdefault(
                    _key(column), "For" if column.role == "for" else table.layout.header.cell(column.at)
                )
                table.places[column.at] = list(names).index(_key(column))
        starts = {table.number: table for table in self._tables}
        current = None
        for line in lines:
            if line.number in starts:
                current = starts[line.number]
                # The first table's heading is a title, and so stands over the header.
                if current.heading and current in kept:
                    yield Line(line.number - (current is kept[0]), [current.heading])
                if current is kept[0]:
                    yield Line(line.number, list(names.values()))
            elif current is None or (line.width == 1 and not _has_figure(line.first)):
                yield line
            elif current in kept:
                cells = dict.fromkeys(range(len(names)), "") | {
                    to: line.cell(at) for at, to in current.places.items()
                }
                yield Line(line.number, list(cells.values()))

    def _counts(self, table: _Table) -> bool:
        cause = f"Row {table.number} starts another table: {table.layout.header.joined(', ')}."
        header = table.layout.header.joined(" ")
        return (
            table.has_way or self._plan.ask("table", cause, _CHOICES, [table.number], which=header) == "count"
        )
