"""The payments in a spreadsheet, still under the names that it uses."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from commands.formats.amounts import Amounts
from commands.formats.grid import Line, body, has_digit, label, read_grid
from commands.formats.money import fitting
from commands.formats.money.cells import MoneyCells
from commands.formats.money.columns import (
    BALANCE,
    IN,
    MONEY,
    OUT,
    PLAIN_WORDS,
    WAYS,
    check_layout,
    find_layout,
    header_score,
    roles_told,
    with_header_joined,
)
from commands.formats.money.dates import Dates
from commands.formats.money.rows import Row
from commands.formats.money.standing import STANDING, restatements
from commands.formats.source import Source, numbered, some
from ledger.errors import BadInput
from ledger.money.coins import Coinage

_SUMMED = "|".join(map(re.escape, (*WAYS[IN], *WAYS[OUT], *PLAIN_WORDS, "gold", "gp")))
_TOTAL = re.compile(
    rf"(?i)(((grand|sub|running|session|final|net)[- ]?)?totals?( ({_SUMMED}))*|({_SUMMED}) totals?|sum"
    r"|(closing|final|ending|current) balance)[:* ]*"
)
_SUM_WORD = re.compile(r"(?i)\b((sub)?totals?|summe|gesamt)\b")
# These also name things that are bought and paid, so they make a sum only of a row with no date.
_LOOSE_SUM_WORD = re.compile(r"(?i)\b(sum|balance|net)\b")


class Reading(NamedTuple):
    """What the user said about the file."""

    account: str | None = None
    columns: Sequence[str] = ()
    coin: str | None = None
    decimal: str | None = None
    dates: str | None = None


class MoneySheet:
    def __init__(self, source: Source, coinage: Coinage, reading: Reading) -> None:
        self.source, self.coinage, self.account = source, coinage, reading.account
        told = roles_told(reading.columns)
        lines = with_header_joined(coinage, read_grid(source, partial(header_score, coinage, told)))
        self.layout = layout = find_layout(source, lines, coinage, told)
        header = lines.index(layout.header)
        self._title, self._lines = lines[:header], body(source, lines, header)
        ways = fitting.settle_direction(layout, self._lines)
        fitting.drop_idle_columns(source, layout, self._lines)
        check_layout(source, layout, told)
        self._at = {column.role: column.at for column in layout.columns}
        self._transfers = "from" in self._at and "to" in self._at
        self._check_sides()
        written = (line.cell(column.at) for column in layout.having(*MONEY, BALANCE) for line in self._lines)
        self.cells = MoneyCells(
            source, layout, Amounts(source, coinage, written, reading.decimal), reading.coin, ways
        )
        self.totals: list[int] = []
        self.blank: list[int] = []
        self._standing: set[int] = set()
        self._balance_only: set[int] = set()
        self.rows = self._without_restatements(self._dated(self._read_rows(), reading.dates))
        if not self.rows:
            raise BadInput(
                f"{source.name} has no payment under its header, which is row {layout.header.number}."
            )
        if not any(row.spent for row in self.rows):
            fitting.check_unsigned(source, layout, told)
        fitting.warn_of_unread_figures(source, layout, self._lines, set(self.blank))
        self._compare_sums()
        if doubtful := [
            row.number for row in self.rows if re.search(r"(?i)\btotals?\b", f"{row.date} {row.purpose}")
        ]:
            source.warn(
                f'"Total" is in {numbered(doubtful)}, but not as the sum of the rows above, so it counts as a payment.'
            )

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
        figures = {each.at for each in self.layout.having(*MONEY, BALANCE)}
        worded = [at for at in range(len(self.layout.header.cells)) if at not in figures]
        net = net_at_last_total = 0
        for line in self._lines:
            words = [cell for at in worded if (cell := line.cell(at))]
            sided = self._transfers and line.cell(self._at["from"]) and line.cell(self._at["to"])
            standing = not sided and any(map(STANDING.fullmatch, words))
            named_total = not sided and (
                any(map(_TOTAL.fullmatch, words)) or (standing and not self._owned(line))
            )
            gained, spent = (0, 0) if named_total else self.cells.flow(line)
            adds_up = (
                len(rows) > 1
                and not (sided or standing)
                and (gained or spent)
                and gained - spent in (net, net - net_at_last_total)
            )
            if named_total or (adds_up and self._may_be_a_sum(line, words, rows[-1])):
                self.totals.append(line.number)
                net_at_last_total = net
                continue
            if gained or spent:
                rows.append(self._row(line, gained, spent))
                if standing and not self._transfers:
                    self._standing.add(line.number)
                net += 0 if standing and len(rows) > 1 else gained - spent
            elif not self._transfers and self._owned(line) and (stated := self.cells.balance(line)):
                rows.append(self._row(line, max(stated, 0), max(-stated, 0)))
                self._balance_only.add(line.number)
                net += 0 if len(rows) > 1 else stated
            else:
                self.blank.append(line.number)
        return rows

    def _owned(self, line: Line) -> bool:
        roles = ("from", "to") if self._transfers else ("account",)
        return bool(self.account) or any(line.cell(self._at.get(role)) for role in roles)

    def _without_restatements(self, rows: list[Row]) -> list[Row]:
        if not (self._standing or self._balance_only):
            return rows
        money, found = self.coinage.format, list(restatements(rows, self._standing, self._balance_only))
        left_out = {each.row.number for each in found}
        self.blank = sorted([*self.blank, *left_out & self._balance_only])
        self.totals = sorted([*self.totals, *left_out & self._standing])
        for row, expected in found:
            if row.number in self._standing and row.net != expected:
                self.source.warn(
                    f"Row {row.number} is taken for a balance of {money(row.net)}, but the earlier rows come to {money(expected)}."
                )
        rows = [row for row in rows if row.number not in left_out]
        firsts = {row.own: row.number for row in reversed(rows)}
        if doubtful := sorted(self._standing - left_out - set(firsts.values())):
            self.source.warn(
                f"What looks like a balance in {numbered(doubtful)} is not the sum of the earlier rows, so it counts as a payment."
            )
        return rows

    def _may_be_a_sum(self, line: Line, words: Sequence[str], above: Row) -> bool:
        """Such as "Total for March", or a last row of bare figures under rows that all have words."""
        if words:
            undated = not has_digit(line.cell(self._at.get("date")))
            return any(_SUM_WORD.search(word) or (undated and _LOOSE_SUM_WORD.search(word)) for word in words)
        return line is self._lines[-1] and bool(above.purpose or above.date or self._transfers)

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
        mistyped = {text for text in written if dates.is_mistyped(text)}
        if slips := [f'row {row.number} ("{row.date}")' for row in rows if row.date in mistyped]:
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
        if self.totals == [last.number] and last.number not in self._standing:
            with suppress(BadInput):
                gained, spent = self.cells.flow(last)
                if gained - spent not in (
                    0,
                    sum(row.gained for row in rows),
                    sum(row.spent for row in rows),
                    -sum(row.spent for row in rows),
                ):
                    stated.append((f"The total in row {last.number}", gained - spent))
        if len({row.own for row in rows}) == 1 and not self._transfers:
            latest = next(line for line in self._lines if line.number == rows[-1].number)
            stated.append((f"The balance in row {latest.number}", self.cells.balance(latest)))
            stated += [
                (f"The sum in row {line.number}", self.cells.purse_stated(line)) for line in self._title
            ]
        money, net = self.coinage.format, sum(row.net for row in rows)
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
            *[f"{numbered(self.blank)}, with no money"] * bool(self.blank),
            *[f"the totals in {numbered(self.totals)}"] * bool(self.totals),
        ]
        return [
            f"The header is row {layout.header.number}. Read {', '.join(used)}.",
            *[f"Not used: {', '.join(layout.unused())}."] * bool(layout.unused()),
            *[f"Passed over: {'; '.join(left_out)}."] * bool(left_out),
            *["A comma starts a fraction."] * (self.cells.amounts.mark == ","),
            *["The newest row is first, so they are taken from the bottom up."] * self.newest_first,
        ]
