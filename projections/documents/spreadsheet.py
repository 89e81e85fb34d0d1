"""A table as CSV. Nobody's words can become a formula."""

import csv
import io
from typing import Any, NamedTuple

from ledger.journal.encoding import Json
from ledger.money.coins import Coinage
from projections.documents.tables import Column, Kind, Table
from projections.documents.text import plain

FORMULA_STARTS = ("=", "+", "-", "@")


class Unit(NamedTuple):
    """The main coin if it holds 1, 10 or 100 of the smallest, and otherwise the smallest, so that no amount is rounded."""

    name: str
    places: int

    @classmethod
    def of(cls, coins: Coinage) -> "Unit":
        value = coins.values[coins.shown[0]]
        return cls(coins.shown[0], len(str(value)) - 1) if value in (1, 10, 100) else cls(coins.shown[-1], 0)

    def number(self, amount: int) -> str:
        whole, part = divmod(abs(amount), 10**self.places)
        return f"{'-' * (amount < 0)}{whole}" + (f".{part:0{self.places}}" if self.places else "")


def csv_lines(table: Table, coins: Coinage) -> list[str]:
    """Money is a number of one coin, which its heading names."""
    unit, out = Unit.of(coins), io.StringIO()

    def cell(row: Json, column: Column) -> Any:
        value = row[column.key]
        if column.kind is Kind.MONEY and value is not None:
            return unit.number(value)
        if column.kind is not Kind.FLAG and isinstance(value, int | float):
            return value
        return _inert(plain(table.cell(row, column)))

    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(
        _inert(f"{each.key} ({unit.name})" if each.kind is Kind.MONEY else each.key) for each in table.columns
    )
    writer.writerows([cell(row, each) for each in table.columns] for row in table.rows)
    return out.getvalue().removesuffix("\n").split("\n")


def _inert(text: str) -> str:
    """A spreadsheet would run such text as a formula, unless an apostrophe comes first."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
