"""Things from a spreadsheet: a loot list, or the gear in one cell of a character's row."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from commands.formats.amounts import Amounts, apart_from_coin, coin_named
from commands.formats.counts import counted_thing, number_in
from commands.formats.grid import BLANKS, Line, label, tidy
from commands.formats.layout import BULLET, NAME, UNUSED, Column, Layout, read_each, read_list
from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.money.coins import Coinage
from projections.documents.templates import say

HEADINGS = {
    NAME: ("item", "item name", "items", "thing", "loot", "treasure", "gear", "name", "what", "description"),
    "count": ("count", "qty", "quantity", "how many", "number", "amount", "nr"),
    # The last is a heading that only names a coin.
    "value": ("(value|price) each|unit (value|price)", "each", "value", "worth", "price", "cost", ""),
    "total": ("total (value|worth|price|cost)", "total"),
    "holder": ("holder|(carried|held) by", "owner|carrier", "claimed by|given to", "who( has it)?", "character|pc", "location"),
    "note": ("notes?", "description", "details", "comments?"),
}  # fmt: skip


class Thing(NamedTuple):
    name: str
    count: int = 1  # type: ignore[assignment]
    # Of one.
    value: int | None = None
    holder: str = ""
    note: str = ""
    row: int = 0


def gear_in(cell: str) -> list[Thing]:
    """Such as "Sabre; 3 torches". Commas part things only where nothing else does, and never inside brackets."""
    between = r"[;|\n]" if re.search(r"[;|\n]", cell) else r"(?<!\d),|,(?!\d{3})"
    parts = re.split(rf"(?:{between})(?![^()]*\))", cell)
    things = (Thing(*counted_thing(BULLET.sub("", part))) for part in parts)
    return [thing for thing in things if thing.count and label(thing.name) not in (*BLANKS, "none", "n/a")]


def warn_of_coins(source: Source, coinage: Coinage, things: Iterable[Thing]) -> None:
    for name, *_ in things:
        if coin_named(coinage, re.sub(r"(?i)^[\d,.]+| (coins?|pieces?)$", "", name)):
            source.warn(say('"{}" comes in as a thing, not as money. Only `pay` fills a purse.', name))


def _fit_coins(coinage: Coinage, layout: Layout) -> None:
    """Gives each column of money the coin that its header names. A value may have a column for each coin."""
    for column in layout.having("value", "total"):
        words, coin = apart_from_coin(coinage, column.name)
        layout.give(column, column.role, coin)
        for each in layout.having(UNUSED) if coin and column.role == "value" else ():
            other_words, other = apart_from_coin(coinage, each.name)
            if other_words == words and other not in (None, coin):
                layout.give(each, "value", other)


class Loot:
    """A list with a thing in each row."""

    def __init__(self, source: Source, coinage: Coinage, decimal: str | None) -> None:
        def heading(cell: str) -> str:
            words, coin = apart_from_coin(coinage, cell)
            return " ".join(words) if (words or coin) and "#" not in cell else cell

        def layout_of(line: Line) -> Layout:
            # In the first column, this numbers the rows.
            counts = {} if line.first == "#" else {"count": ("#",)}
            return Layout(line).match(HEADINGS, heading).match(counts)

        self.layout, rows = read_list(source, layout_of, "item,count,value,holder", flat=True)
        _fit_coins(coinage, self.layout)
        self._amounts = Amounts(source, coinage, rows, self.layout.having("value", "total"), decimal)
        things = read_each(source, rows, self._thing)
        for thing in things:
            if not thing.count:
                source.leave_out(thing.row, thing.name, "counted as none")
        self.things = source.not_empty([thing for thing in things if thing.count])
        warn_of_coins(source, coinage, self.things)

    def _thing(self, row: Line) -> Thing:
        cells = {role: tidy(cell) for role, cell in self.layout.filled(row).items()}
        if "count" not in cells:
            name, count = counted_thing(cells[NAME])
        elif (number := number_in(cells["count"].strip("xX×"))) is None or number < 0:
            raise BadInput(f'The count must be a whole number that is not negative, not "{cells["count"]}".')
        else:
            name, count = cells[NAME], number
        value, total = (
            sum(self._amount(row, each) for each in self.layout.having(role)) or None
            for role in ("value", "total")
        )
        if total is not None and count:
            if total % count or value not in (None, total // count):
                raise BadInput(
                    f'The total "{cells["total"]}" is not {count:,} times the value of one.',
                    "Put that right, or empty the total.",
                )
            value = total // count
        return Thing(name, count, value, cells.get("holder", ""), cells.get("note", ""), row.number)

    def _amount(self, row: Line, column: Column) -> int:
        cell = re.sub(r"(?i) ?(each|ea\.?|apiece)$", "", tidy(row.cell(column.at)))
        if label(cell).strip("?") in ("", "unknown", "priceless", "n/a"):
            return 0
        amount = self._amounts.read(cell, column.coin)
        if amount < 0:
            raise BadInput(f'A value cannot be below zero, as "{cell}" is.')
        return amount
