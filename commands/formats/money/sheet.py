"""The payments in a spreadsheet, still under the names that it uses."""

import re
from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, pairwise
from typing import NamedTuple

from commands.formats.amounts import Amounts, is_coin
from commands.formats.grid import ROWS_TO_JUDGE_BY, label, stream_grid, tidy
from commands.formats.layout import UNUSED, rows_under
from commands.formats.money import columns
from commands.formats.money.cells import MoneyCells
from commands.formats.money.columns import AMOUNT, BALANCE, IN, MONEY, NOT_MONEY, OUT, UNPAID
from commands.formats.money.dates import Dates
from commands.formats.money.directions import fit_direction
from commands.formats.money.fitting import fit_money
from commands.formats.money.sums import STANDING, Kind, Row, kind_of, restatements, without_totals
from commands.formats.packed import Packed
from commands.formats.source import Source, numbered, some
from ledger.errors import BadInput
from ledger.money.coins import Coinage
from projections.documents.templates import say

_HEADED_TOTAL = re.compile(r"(?i)([^;]* )?(sub)?totals?:?(;|$)|(sub)?totals?\b")


class Reading(NamedTuple):
    """What the user said about the file."""

    account: str | None = None
    columns: Sequence[str] = ()
    coin: str | None = None
    decimal: str | None = None
    dates: str | None = None


class _Stated(NamedTuple):
    """A sum that the sheet gives. `later` is what the rows after it come to."""

    where: str
    amount: int
    later: int = 0


class MoneySheet:
    """`rows` are oldest first. `totals` and `blank` number the rows passed over, and `opening` are balances that came in."""

    def __init__(self, source: Source, coinage: Coinage, reading: Reading) -> None:
        self.source, self.coinage, self._account = source, coinage, reading.account
        told = columns.roles_given(reading.columns)
        stream = stream_grid(
            source, lambda line: columns.MoneyLayout(coinage, told, line).score, partial(is_coin, coinage)
        )
        top = list(islice(stream, ROWS_TO_JUDGE_BY))
        self.layout = layout = columns.find_layout(source, top, coinage, told)
        self._titles = [line for line in top if line.number < layout.header.number]
        self._lines = Packed(rows_under(source, layout.header, chain(top, stream)))
        fit_money(source, layout, self._lines)
        self._directions = fit_direction(source, layout, self._titles, self._lines)
        self._check_sides()
        figures = layout.having(*MONEY, BALANCE, "product", "quantity")
        self._figures = {each.at for each in figures}
        self.amounts = Amounts(source, coinage, self._lines, figures, reading.decimal)
        self.coin = self.amounts.known(reading.coin or coinage.shown[0])
        self._cells = MoneyCells(source, layout, self.amounts, self.coin, self._directions.ways)
        self.totals: list[int] = []
        self.blank: list[int] = []
        self.opening: list[Row] = []
        rows = Packed(self._with_money(without_totals(self._read_rows(), self.totals)))
        self.rows = Packed(self._dated(rows, reading.dates))
        if any(row.is_balance for row in self.rows):
            self.rows = Packed(self._without_restatements(self.rows))
        if not self.rows:
            raise BadInput(
                f"{source.name} has no payment under its header, which is row {layout.header.number}."
            )
        self._warn_of_unread_figures()

    def _check_sides(self) -> None:
        name, layout = self.source.name, self.layout
        if layout.is_transfers and IN in layout.at and OUT in layout.at:
            raise BadInput(
                f"{name} has both from and to columns, and in and out columns.",
                say('Leave one pair out, with `--column "ignore=NAME"` for each.'),
            )
        if layout.is_transfers and self._account:
            raise BadInput(say("{} says who paid whom, so --account has no use.", name), "Leave it out.")
        if not (layout.is_transfers or self._account or "account" in layout.at):
            raise BadInput(
                f"{name} does not say whose money it is.",
                say("Name the character or account with --account."),
            )

    def _read_rows(self) -> Iterator[Row]:
        at, transfers, above = self.layout.at, self.layout.is_transfers, False
        unpaid = []
        for place, line in enumerate(self._lines, 1):
            own = line.cell(at["to"]) if transfers else line.cell(at.get("account")) or self._account or ""
            other, date = line.cell(at.get("from", at.get("to"))), line.cell(at.get("date"))
            purpose = "; ".join(filter(None, (line.cell(at.get("for")), line.cell(at.get("notes")))))
            words = [cell for column, cell in enumerate(line.cells) if cell and column not in self._figures]
            kind = kind_of(words, date)
            if kind is Kind.NAMED_BALANCE and not (own or (transfers and other)):
                kind = Kind.TOTAL
            if transfers and ((own and other) or kind is Kind.NAMED_BALANCE):
                kind = Kind.PAYMENT
            elif place == len(self._lines) and above and not words:
                # Bare figures at the foot of rows that have words.
                kind = Kind.TOTAL if "direction" in at or "quantity" in at else Kind.LIKE_A_TOTAL
            gained, spent = (0, 0) if kind is Kind.TOTAL else self._cells.flow(line)
            if kind is not Kind.NAMED_BALANCE and self._directions.reverses(line.number):
                gained, spent = spent, gained
            if (gained or spent) and not UNPAID.isdisjoint(map(str.lower, words)):
                unpaid.append(line.number)
            if own and not (gained or spent or transfers or kind is Kind.TOTAL):
                # Zeros say that nothing was paid, so they open a purse only beside such words as "Opening balance".
                zeros = any("0" in line.cell(each.at) for each in self.layout.having(*MONEY))
                if (kind is Kind.NAMED_BALANCE or not zeros) and (stated := self._cells.balance(line)):
                    gained, spent, kind = max(stated, 0), max(-stated, 0), Kind.BARE_BALANCE
            above = bool(words)
            yield Row(line.number, own, other, gained, spent, tidy(purpose), date, kind)
        if unpaid:
            self.source.warn(
                f"The money in {numbered(unpaid)} is marked as not paid, but counts like the rest."
            )

    def _with_money(self, rows: Iterable[Row]) -> Iterator[Row]:
        doubtful = []
        for row in rows:
            if not (row.gained or row.spent):
                self.blank.append(row.number)
                continue
            if not (row.own or self.layout.is_transfers):
                raise self.source.fault(
                    row.number,
                    "It does not say whose money it is.",
                    say("Give --account for rows that name nobody."),
                )
            if row.kind is Kind.LIKE_A_TOTAL and any(map(_HEADED_TOTAL.match, (row.date, row.purpose))):
                doubtful.append(row.number)
            yield row
        if doubtful:
            self.source.warn(
                f'"Total" in {numbered(doubtful)} is not the sum of the rows above, so it counts as a payment.'
            )

    def _dated(self, rows: Packed[Row], order: str | None) -> Iterator[Row]:
        """With each date in one spelling, and the oldest row first."""
        dates = Dates((row.date for row in rows), order)
        days = (day for row in rows if (day := dates.day(row.date)))
        steps = [later > earlier for earlier, later in pairwise(days) if later != earlier]
        self.newest_first = 4 * sum(steps) < len(steps)
        unit = label(self.layout.cell(self.layout.header, "date"))
        slips, either = [], None
        for row in reversed(rows) if self.newest_first else rows:
            if day := dates.day(row.date):
                if day.isoformat() != row.date:
                    row = row._replace(date=day.isoformat())
            elif dates.is_mistyped(row.date):
                slips.append(f'row {row.number} ("{row.date}")')
            elif dates.is_ambiguous(row.date):
                either = either or row
            elif unit in ("day", "session") and row.date.isdigit():
                row = row._replace(date=f"{unit} {row.date}")
            yield row
        if slips:
            self.source.warn(f"A date looks mistyped, and is kept as written: {some(slips)}.")
        if either:
            self.source.warn(
                say(
                    'Dates such as "{}" (row {}) can be read two ways, and are kept as written. '
                    "Say which with `--dates dmy` or `--dates mdy`.",
                    either.date,
                    either.number,
                )
            )

    def _without_restatements(self, rows: Packed[Row]) -> Iterator[Row]:
        expected = {row.number: amount for row, amount in restatements(rows)}
        money, opened = self.coinage.format, set()
        for row in rows:
            if (due := expected.get(row.number)) is not None:
                insort(self.blank if row.kind is Kind.BARE_BALANCE else self.totals, row.number)
                if row.kind is Kind.NAMED_BALANCE and row.net != due:
                    self.source.warn(
                        f"Row {row.number} is taken for a balance of {money(row.net)}, but the earlier rows come to {money(due)}."
                    )
                continue
            if row.is_balance and row.own in opened:
                self.source.warn(
                    f"Row {row.number} is not the balance of the earlier rows, so it counts as a payment."
                )
            elif row.is_balance:
                self.opening.append(row)
            opened.add(row.own)
            yield row

    def _warn_of_unread_figures(self) -> None:
        """An unused column whose figures are mostly in rows with no money may be the rest of the money."""
        blank = set(self.blank)
        for column in self.layout.having(UNUSED) if blank else ():
            filled = [
                line.number for line in self._lines if re.match(r"\W*[0.,]*[1-9]", line.cell(column.at))
            ]
            unread = [number for number in filled if number in blank]
            if 2 * len(unread) > len(filled) and not NOT_MONEY.search(column.name):
                self.source.warn(
                    say(
                        '"{}" is not used, and has the only figure in {}. '
                        "If it is money, give each column of money its role with --column.",
                        column.name,
                        numbered(unread),
                    )
                )

    def compare_sums(self, purse: int | None) -> None:
        """Warns where the sheet's own sums differ from its rows, and from the `purse` if it is about just one."""
        gained = spent = 0
        for row in self.rows:
            gained, spent = gained + row.gained, spent + row.spent
        since_opening = gained - spent - sum(row.net for row in self.opening)
        last = next(reversed(self._lines))
        stated: list[_Stated] = []
        if self.totals == [last.number] and not any(map(STANDING.fullmatch, last.cells)):
            with suppress(BadInput):
                came, went = self._cells.flow(last, bare=True)
                if abs(came - went) not in (0, gained, spent, gained + spent, abs(since_opening)):
                    stated.append(_Stated(f"The total in row {last.number}", came - went))
        if purse is not None and not self.layout.is_transfers:
            stated += [*islice(self._balances(), 1), *self._sums_in_the_title()]
        money = self.coinage.format
        for where, amount, later in stated:
            if amount + later not in (gained - spent, purse):
                self.source.warn(
                    f"{where} is {money(amount)}, but the rows come to {money(gained - spent - later)}."
                )

    def _balances(self) -> Iterator[_Stated]:
        """Those beside payments, the latest first."""
        lines, later = iter(self._lines) if self.newest_first else reversed(self._lines), 0
        for row in reversed(self.rows) if BALANCE in self.layout.at else ():
            line = next(line for line in lines if line.number == row.number)
            if (balance := self._cells.balance(line)) is not None:
                yield _Stated(f"The balance in row {row.number}", balance, later)
            later += row.net

    def _sums_in_the_title(self) -> Iterator[_Stated]:
        """Figures such as "Gold: 120", if the sheet counts in just one coin."""
        if len({each.coin for each in self.layout.having(*MONEY)}) > 1:
            return
        for line in self._titles:
            for name, figure in pairwise(filter(None, line.cells)):
                column = columns.money_column(self.coinage, name)
                if column and column.role in (AMOUNT, BALANCE) and "starting" not in label(name):
                    with suppress(BadInput):
                        yield _Stated(
                            f"The sum in row {line.number}",
                            self.amounts.read(figure, column.coin or self.coin),
                        )
