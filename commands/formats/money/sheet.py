"""The payments in a spreadsheet, still under the names that it uses."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from commands.formats.amounts import NOTHING, Amounts
from commands.formats.grid import Line, body, label, read_grid
from commands.formats.money.cells import MoneyCells
from commands.formats.money.columns import (
    AMOUNT,
    BALANCE,
    IN,
    MONEY,
    OUT,
    check_layout,
    find_layout,
    roles_told,
    way_of,
)
from commands.formats.money.dates import Dates
from commands.formats.source import Source, numbered, some
from ledger.errors import BadInput
from ledger.money.coins import Coinage

_TOTAL = re.compile(
    r"((grand|sub|running|session|final|net)[- ]?)?(totals?|sum)( \w{1,6})?|(closing|final|ending|current) balance",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    """What the user said about the file."""

    account: str | None = None
    columns: Sequence[str] = ()
    coin: str | None = None
    decimal: str | None = None
    dates: str | None = None


class Row(NamedTuple):
    """`gained` goes from `other` to `own`, and `spent` goes back. An empty name is the world."""

    number: int
    own: str
    other: str
    gained: int
    spent: int
    purpose: str
    date: str


class MoneySheet:
    def __init__(self, source: Source, coinage: Coinage, reading: Reading) -> None:
        self.source, self.coinage, self.account = source, coinage, reading.account
        lines, told = read_grid(source), roles_told(reading.columns)
        self.layout = layout = find_layout(source, lines, coinage, told)
        header = lines.index(layout.header)
        self._title, self._lines = lines[:header], body(source, lines, header)
        self._drop_idle_columns()
        check_layout(source, layout, told)
        self._at = {column.role: column.at for column in layout.columns}
        self._money = layout.having(*MONEY)
        self._transfers = "from" in self._at and "to" in self._at
        self._check_sides()
        written = (line.cell(column.at) for column in layout.having(*MONEY, BALANCE) for line in self._lines)
        self.cells = MoneyCells(
            source, layout, Amounts(source, coinage, written, reading.decimal), reading.coin
        )
        self.totals: list[int] = []
        self.blank = 0
        self.rows = self._dated(self._read_rows(), reading.dates)
        if not self.rows:
            raise BadInput(
                f"{source.name} has no payment under its header, which is row {layout.header.number}."
            )
        self._compare_sums()

    def _drop_idle_columns(self) -> None:
        layout = self.layout
        # "Type" may as well be a kind of item, and "In/Out" may hold the amounts themselves.
        ways = [line.cell(layout.at("direction")) for line in self._lines]
        if not layout.having(AMOUNT) or not any(way_of(label(way)) for way in set(ways)):
            layout.drop("direction")
        filled = [
            column
            for column in layout.columns
            if column.role not in MONEY
            or any(line.cell(column.at).lower() not in NOTHING for line in self._lines)
        ]
        layout.columns = filled
        if any(label(name) in ("qty", "quantity", "count") for name in layout.unused()):
            self.source.warn("The quantity is not used: each amount is taken as the whole of its row.")

    def _check_sides(self) -> None:
        name = self.source.name
        if self._transfers and self.layout.having(IN) and self.layout.having(OUT):
            raise BadInput(
                f"{name} has both from and to columns, and in and out columns.",
                'Leave one pair out, with --column "ignore=NAME" for each.',
            )
        if self._transfers and self.account:
            raise BadInput(f"{name} says who paid whom, so --account has no use.", "Leave it out.")
        if not (self._transfers or self.account or "account" in self._at):
            raise BadInput(
                f"{name} does not say whose money it is.", "Name the character or account with --account."
            )

    def _read_rows(self) -> list[Row]:
        rows: list[Row] = []
        words = [
            at for at in range(len(self.layout.header.cells)) if at not in {each.at for each in self._money}
        ]
        for line in self._lines:
            if self._is_total(line, words):
                self.totals.append(line.number)
                continue
            gained, spent = self.cells.flow(line)
            labelled = any(line.cell(at) for at in words if at != self._at.get(BALANCE))
            if (
                line is self._lines[-1]
                and not labelled
                and len(rows) > 1
                and (rows[-1].purpose or rows[-1].date or self._transfers)
                and gained - spent == net_of(rows)
            ):
                self.totals.append(line.number)
            elif gained or spent:
                rows.append(self._row(line, gained, spent))
            elif line is self._lines[0] and (opening := self.cells.balance(line)) and not self._transfers:
                rows.append(self._row(line, max(opening, 0), max(-opening, 0)))
            else:
                self.blank += 1
        return rows

    def _is_total(self, line: Line, words: Sequence[int]) -> bool:
        """Its only words are "Total" or the like, or they stand in place of its date or its payer."""
        first = next((at for at in words if line.cell(at)), None)
        if first is None or not _TOTAL.fullmatch(line.cell(first).strip(":* ")):
            return False
        return not (self._transfers and line.cell(self._at["from"]) and line.cell(self._at["to"]))

    def _row(self, line: Line, gained: int, spent: int) -> Row:
        cell, at = line.cell, self._at
        if self._transfers:
            own, other = cell(at["to"]), cell(at["from"])
        else:
            own, other = cell(at.get("account")) or self.account or "", cell(at.get("from", at.get("to")))
            if not own:
                error = BadInput(
                    "It does not say whose money it is.", "Give --account for rows that name nobody."
                )
                raise self.source.locate(error, line.number)
        purpose = "; ".join(filter(None, (cell(at.get("for")), cell(at.get("notes")))))
        return Row(line.number, own, other, gained, spent, " ".join(purpose.split()), cell(at.get("date")))

    def _dated(self, rows: list[Row], order: str | None) -> list[Row]:
        """With each date in one spelling, and the oldest row first."""
        dates = Dates((row.date for row in rows), order)
        written = {row.date for row in rows}
        self.mistyped = {text for text in written if dates.is_mistyped(text)}
        if slips := [f'row {row.number} ("{row.date}")' for row in rows if row.date in self.mistyped]:
            self.source.warn(f"A date looks mistyped, and is kept as written: {some(slips)}.")
        if either := next((row for row in rows if dates.is_ambiguous(row.date)), None):
            self.source.warn(
                f'Dates such as "{either.date}" (row {either.number}) can be read two ways, and are kept as written.'
                " Say which with --dates dmy or --dates mdy."
            )
        days = {text: dates.day(text) for text in written}
        known = [day for row in rows if (day := days[row.date])]
        steps = [later > earlier for earlier, later in pairwise(known) if later != earlier]
        self.newest_first = 4 * sum(steps) < len(steps)
        unit = next((label(each.name) for each in self.layout.having("date")), "")
        labels = {
            text: f"{unit} {text}" if unit in ("day", "session") and text.isdigit() else dates.label(text)
            for text in written
        }
        return [row._replace(date=labels[row.date]) for row in (rows[::-1] if self.newest_first else rows)]

    def _compare_sums(self) -> None:
        """The sheet's own sums are never recorded, but a GM will want to know where they differ from its rows."""
        rows, last = self.rows, self._lines[-1]
        stated: list[tuple[str, int | None]] = []
        if self.totals == [last.number]:
            with suppress(BadInput):
                gained, spent = self.cells.flow(last)
                if gained - spent not in (
                    0,
                    sum(row.gained for row in rows),
                    -sum(row.spent for row in rows),
                ):
                    stated.append((f"The total in row {last.number}", gained - spent))
        if len({row.own for row in rows}) == 1 and not self._transfers:
            latest = next(line for line in self._lines if line.number == rows[-1].number)
            stated.append((f"The balance in row {latest.number}", self.cells.balance(latest)))
            stated += [
                (f"The sum in row {line.number}", self.cells.purse_stated(line)) for line in self._title
            ]
        money, net = self.coinage.format, net_of(rows)
        for where, amount in stated:
            if amount is not None and amount != net:
                self.source.warn(f"{where} is {money(amount)}, but the rows come to {money(net)}.")

    def describe(self) -> list[str]:
        layout = self.layout
        used = (
            f'"{each.name}" as {each.role}'
            + f" ({each.coin or self.cells.coin})" * (each.role in MONEY and "coin" not in self._at)
            for each in layout.columns
            if each.role != "ignore"
        )
        left_out = [
            *[f"{self.blank:,} with no money"] * bool(self.blank),
            *[f"the totals in {numbered(self.totals)}"] * bool(self.totals),
        ]
        return [
            f"The header is row {layout.header.number}. Read {', '.join(used)}.",
            *[f"Not used: {', '.join(layout.unused())}."] * bool(layout.unused()),
            *[f"Rows passed over: {' and '.join(left_out)}."] * bool(left_out),
            *["A comma starts a fraction."] * (self.cells.amounts.mark == ","),
            *["The newest row is first, so they are taken from the bottom up."] * self.newest_first,
        ]


def net_of(rows: Sequence[Row]) -> int:
    return sum(row.gained - row.spent for row in rows)
