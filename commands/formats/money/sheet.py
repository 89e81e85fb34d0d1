"""The payments in a spreadsheet, still under the names that it uses."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from heapq import merge
from itertools import chain, islice, pairwise
from sys import intern
from typing import NamedTuple

from commands.formats.amounts import Amounts, is_coin
from commands.formats.grid import ROWS_TO_JUDGE_BY, Line, label, stream_grid, tidy
from commands.formats.layout import UNUSED, Column, rows_under
from commands.formats.money import sentences
from commands.formats.money.balances import Balances, runs_upwards
from commands.formats.money.cells import MoneyCells
from commands.formats.money.columns import (
    AMOUNT,
    BALANCE,
    IN,
    MONEY,
    OUT,
    SECRET,
    WORKINGS,
    Known,
    MoneyLayout,
    find_layout,
    money_column,
)
from commands.formats.money.dates import Dates
from commands.formats.money.dating import dated
from commands.formats.money.directions import CAME, LEFT_OUT, WENT, Directions
from commands.formats.money.fitting import Fitting
from commands.formats.money.marks import CROSSES, SKIP, TICKS, Marks
from commands.formats.money.multiples import Multiple, multiple_in
from commands.formats.money.owners import Owners
from commands.formats.money.rows import OPENS, Kind, Row, kind_of
from commands.formats.money.stacked import Stacked
from commands.formats.money.sums import Sums
from commands.formats.money.survey import Survey, amounts_in
from commands.formats.packed import Packed
from commands.formats.privacy import without_tag
from commands.formats.source import Source
from ledger.errors import BadInput

MOST_AT_THE_FOOT = 5
_NO_PURPOSE = re.compile(r"(?i)\b(dm|gm|player|status|state|e-?mail|phone)\b|\?$")


def _is_words(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]{3}", cell)) and label(cell) not in TICKS | CROSSES


class Reading(NamedTuple):
    """What the user said about the file."""

    account: str | None = None
    coin: str | None = None
    decimal: str | None = None
    dates: str | None = None


class MoneySheet:
    """`rows` are oldest first. `before` is what its balances say that a purse had before them.

    `totals`, `blank` and `skipped` number the rows that were passed over. `asides` are the GM's words in it.
    """

    def __init__(self, source: Source, known: Known, reading: Reading) -> None:
        self.source, self._known = source, known
        source.is_holder = known.holder
        self._ways: dict[int, str] = {}
        self._multiples: dict[int, Multiple] = {}
        titles, lines = self._find_table()
        layout, plan = self.layout, source.plan
        Fitting(source, known.coinage, layout, lines)
        figures = layout.having(*MONEY, BALANCE, *WORKINGS)
        self._figures = {each.at for each in figures}
        self.amounts = Amounts(source, known.coinage, lines, figures, reading.decimal, reading.coin)
        for column in layout.having(*MONEY, BALANCE, "total"):
            layout.give(column, column.role, self.amounts.coin_under(column, layout.header.cells))
        self.coin = self.amounts.known(reading.coin or known.coinage.shown[0])
        self._survey = Survey(source, known, layout, titles, lines)
        self._cells = MoneyCells(source, layout, self.amounts, self.coin, self._survey.may_be_private)
        self._owners = Owners(source, known, layout, self._survey, reading.account)
        self._marks = Marks(source, layout, self._survey)
        self._directions = Directions(
            source, known, layout, self._survey, lambda: self._unsigned(lines), self._ways
        )
        self._find_purpose()
        self._sums = Sums(plan, known)
        self.totals, self.blank, self.skipped = self._sums.totals, list[int](), list[int]()
        self.asides = {number: list(words) for number, words in source.asides.items()}
        # By row, what its asides are about.
        self.asides_on: dict[int, str] = {}
        self.secret_rows = plan.private
        self._read_titles(titles)
        self._put_in_order(Packed(self._read(lines)), reading.dates)
        shown = {
            row.number
            for row in islice(reversed(self.rows) if self.newest_first else self.rows, ROWS_TO_JUDGE_BY)
            if not row.is_secret
        }
        public = (line for line in islice(lines, ROWS_TO_JUDGE_BY) if line.number in shown)
        plan.show_columns(((each.at, each.name, each.role) for each in layout.columns), public)
        if not (self.rows or self.skipped):
            raise BadInput(
                f"{source.name} has no payment under its header, which is row {layout.header.number}."
            )

    def _find_table(self) -> tuple[list[Line], Packed[Line]]:
        """The rows over the header, and those under it."""
        source, known, plan = self.source, self._known, self.source.plan
        stream = stream_grid(
            source,
            lambda line: plan.knows_header(line.cells) or MoneyLayout(known, plan.told, line).score,
            partial(is_coin, known.coinage),
        )
        top = list(islice(stream, ROWS_TO_JUDGE_BY))
        plan.recall(top)
        written = top
        if stacked := Stacked(plan, known, top):
            stream = stacked.as_one(chain(top, stream))
            top = list(islice(stream, ROWS_TO_JUDGE_BY))
        self.layout = layout = find_layout(top, known, plan.told)
        header, lines = layout.header, chain(top, stream)
        if is_list := sentences.is_list(known.coinage, top, has_header=bool(layout.score)):
            listed = sentences.Sentences(known, top, source.separator or " ")
            self._ways, self._multiples = listed.ways, listed.multiples
            self.layout = layout = MoneyLayout(known, plan.told, listed.header)
            for column in layout.columns[len(sentences.HEADER.cells) :]:
                if column.role == UNUSED:
                    layout.settle(column, "direction")
            header = Line(0, [])
        for name in plan.told.keys() - {label(each.name) for each in layout.columns}:
            raise BadInput(f'{source.name} has no column "{name}".', str(layout))
        as_written = next((line for line in written if line.number == header.number), Line(0, []))
        plan.note_sheet(
            as_written,
            (line for line in written if (line.number > header.number and line.width > 1) or is_list),
        )
        below = map(listed.as_row, lines) if is_list else rows_under(source, header, lines)
        return [line for line in top if line.number < header.number], Packed(below)

    def _find_purpose(self) -> None:
        """Where no header names it, it is the spare column of words that varies most."""
        layout = self.layout
        spare = {
            column: count
            for column in layout.guessed(UNUSED)
            if column.at not in layout.set_apart and not _NO_PURPOSE.search(column.name)
            if (count := sum(map(_is_words, self._survey.words[column.at].rows)))
        }
        if spare and "for" not in layout.at:
            layout.give(max(spare, key=spare.__getitem__), "for")

    def _unsigned(self, lines: Iterable[Line]) -> str:
        """What the amounts with no sign come to, in words."""
        total, money = 0, self.layout.having(AMOUNT)
        for line in lines:
            cells = amounts_in(money, line)
            if (
                cells
                and "+" not in cells[0][:2]
                and self._survey.kind_of(line) is Kind.PAYMENT
                and self._marks.of(line) not in (SKIP, SECRET)
            ):
                total += sum(amount for column, amount in self._amounts_of(line) if column.role == AMOUNT)
        return self._known.coinage.format(total)

    def _amounts_of(self, line: Line) -> list[tuple[Column, int]]:
        amounts = self._cells.amounts(line)
        if multiple := self._multiples.get(line.number):
            return [
                (column, each and multiple.of(self.source.plan, self._known, line, each))
                for column, each in amounts
            ]
        return amounts

    def _read_titles(self, titles: Iterable[Line]) -> None:
        """Figures such as "Gold: 120" and "Starting gold: 50", if the sheet counts in just one coin."""
        coinage = self._known.coinage
        is_one_coin = len({each.coin for each in self.layout.having(*MONEY)}) == 1
        for line in titles if is_one_coin and not self.layout.is_transfers else ():
            for name, figure in pairwise(
                filter(None, (part.strip() for cell in line.cells for part in cell.split(":")))
            ):
                column, kind = money_column(coinage, name), kind_of([name])
                if kind is Kind.BALANCE or (column and column.role in (AMOUNT, BALANCE)):
                    with suppress(BadInput):
                        amount = self.amounts.read(
                            figure,
                            (column and column.coin) or self.layout.having(*MONEY)[0].coin or self.coin,
                        )
                        row = Row(line.number, self._owners.account or "", "", 0, 0, name, "")
                        self._sums.takes(
                            Line(line.number, [name, figure]),
                            row,
                            Kind.BALANCE if OPENS.search(name) else Kind.TOTAL,
                            [amount],
                        )

    def _read(self, lines: Packed[Line]) -> Iterator[Row]:
        """In the file's order, less its sums. A row may have only a balance."""
        layout, sums, cells = self.layout, self._sums, self._cells
        transfers, foot = layout.is_transfers, self._under_the_total(lines)
        has_balance = BALANCE in layout.at and not (transfers or layout.owners)
        has_workings, last = bool(layout.having(*WORKINGS)), len(lines)
        unsaid = self._figures | layout.set_apart
        had_words = had_date = False
        for place, line in enumerate(lines, 1):
            row = self._blank_row(line, cells.balance(line) if has_balance else None)
            words = [cell for at, cell in enumerate(line.cells) if cell and at not in unsaid]
            kind = kind_of(words, row.date)
            if transfers and (row.own or row.other) and (kind is Kind.BALANCE or (row.own and row.other)):
                kind = Kind.PAYMENT
            elif had_words and not words:
                kind = Kind.LIKE_A_TOTAL
            if kind is Kind.BALANCE and OPENS.search(line.joined(" ")) and self._is_secret(line):
                yield from self._secret_openings(line, row)
                continue
            if layout.owners and kind is Kind.BALANCE and OPENS.search(line.joined(" ")):
                for column, amount in cells.amounts(line):
                    sums.takes(line, row._replace(own=layout.owners[column.at]), kind, [amount])
                continue
            if kind is not Kind.PAYMENT or (
                not row.date and (had_date or place == last or line.number in foot)
            ):
                is_at_the_foot = line.number in foot or (place == last and had_words and not words)
                figures = cells.as_written(line)
                if (figures or kind is not Kind.PAYMENT) and sums.takes(
                    line, row, kind, figures, is_at_the_foot=is_at_the_foot
                ):
                    continue
            had_words, had_date = had_words or bool(words), had_date or bool(row.date)
            if has_workings:
                sums.written += sum(cells.as_written(line))
            for each in self._payments(line, row, counts_written=not has_workings):
                if each.gained or each.spent:
                    sums.add(each)
                yield each

    def _is_secret(self, line: Line) -> bool:
        return self._survey.may_be_private(line) and self._marks.of(line) == SECRET

    def _secret_openings(self, line: Line, row: Row) -> Iterator[Row]:
        """A purse opens in public, so a private opening balance is a secret payment."""
        self.secret_rows.add(line.number)
        if owners := self.layout.owners:
            amounts = {owners[column.at]: amount for column, amount in self._cells.amounts(line)}
        else:
            amounts = {
                row.own or self._owners.ask(line): sum(self._cells.as_written(line)) or row.stated or 0
            }
        for own, amount in amounts.items():
            opening = row._replace(own=own, is_secret=True).with_net(amount)
            self._sums.add(opening)
            yield opening

    def _under_the_total(self, lines: Packed[Line]) -> set[int]:
        """The few rows after the last total, such as each player's share of it."""
        below: list[Line] = []
        for line in islice(reversed(lines), max(min(len(lines) - 1, MOST_AT_THE_FOOT), 0)):
            if self._survey.kind_of(line) in (Kind.TOTAL, Kind.BALANCE):
                is_partway = OPENS.search(line.joined(" ")) or "sub" in line.joined().lower()
                over = self._survey.over(line)
                return {each.number for each in below if self._survey.over(each) == over and not is_partway}
            below.append(line)
        return set()

    def _blank_row(self, line: Line, stated: int | None = None) -> Row:
        at = self.layout.at
        purpose = line.cell(at.get("for"))
        if "notes" in at:
            purpose = "; ".join(filter(None, (purpose, line.cell(at["notes"]))))
        other, date = line.cell(at.get("from", at.get("to"))), line.cell(at.get("date"))
        return Row(line.number, self._owners.of(line), other, 0, 0, tidy(purpose), date, stated)

    def _payments(self, line: Line, row: Row, *, counts_written: bool = False) -> list[Row]:
        """One, or one for each holder in a sheet with a column for each."""
        layout = self.layout
        has_money = any(map(line.cell, self._figures))
        mark = self._marks.of(line) if has_money or self._amount_in_words(row) else None
        if mark == SECRET:
            row = row._replace(is_secret=True, purpose=without_tag(row.purpose))
            self.secret_rows.add(line.number)
        if SECRET in layout.at:
            said = [f"{each.name}: {cell}" for each in layout.having(SECRET) if (cell := line.cell(each.at))]
            self.asides[line.number] = [*self.asides.get(line.number, ()), *said]
        if self.asides.get(line.number):
            self.asides_on[line.number] = ", ".join(filter(None, (row.date, row.own, row.purpose)))
        if mark == SKIP:
            self._sums.written += sum(self._cells.as_written(line)) * counts_written
            self.skipped.append(line.number)
            return []
        amounts = self._amounts_of(line)
        if counts_written:
            self._sums.written += sum(
                -abs(amount) if column.role == OUT else amount for column, amount in amounts
            )
        if layout.owners:
            rows = [self._flow(line, row._replace(own=layout.owners[each[0].at]), [each]) for each in amounts]
        else:
            rows = [self._flow(line, row, amounts)]
        if not has_money and self._amount_in_words(row):
            rows = self._from_its_words(line, row)
        rows = [each for each in rows if each.gained or each.spent or each.stated is not None]
        if not rows:
            (self.skipped if any(amount for _, amount in amounts) else self.blank).append(line.number)
        elif not (rows[0].own or layout.is_transfers):
            rows = [rows[0]._replace(own=self._owners.ask(line))]
        return rows

    def _amount_in_words(self, row: Row) -> int:
        with suppress(BadInput):
            written = sentences.amount_in(self._known.coinage, row.purpose)[1]
            return abs(self.amounts.read(written, self.coin)) if written[-1:].isalpha() else 0
        return 0

    def _from_its_words(self, line: Line, row: Row) -> list[Row]:
        """For a row such as "Bought rope for 2gp", with nothing in its columns of money."""
        amount = self._amount_in_words(row)
        what = "has no amount, but its words name one"
        way = self._directions.ask(line, "" if row.is_secret else row.purpose, what, [LEFT_OUT, CAME, WENT])
        written = sentences.amount_in(self._known.coinage, row.purpose)[1]
        if way != SKIP and (multiple := multiple_in(self._known, row.purpose, written)):
            amount = multiple.of(self.source.plan, self._known, line, amount)
        return [row.with_net({IN: amount, OUT: -amount}.get(way, 0))]

    def _flow(self, line: Line, row: Row, amounts: Sequence[tuple[Column, int]]) -> Row:
        """With what came in and what went out. Change given in a smaller coin is part of the same payment."""
        directions, shown = self._directions, "" if row.is_secret else row.purpose
        sums = {AMOUNT: 0, IN: 0, OUT: 0}
        for column, amount in amounts:
            sums[AMOUNT if directions.takes_all else column.role] += amount
        signed, came, went = sums.values()
        if signed and directions.applies:
            way = directions.of(line, signed, shown)
            signed = abs(signed) if way == IN else -abs(signed) if way == OUT else 0
        if went and (went < 0) != (
            sum(self._survey.leaning[each.at] for each in self.layout.having(OUT)) > 0
        ):
            went = -abs(went) if directions.of_refund(line, shown) == IN else abs(went)
        else:
            went = abs(went)
        gained, spent = (
            max(signed, 0) + max(came, 0) - min(went, 0),
            max(went, 0) - min(signed, 0) - min(came, 0),
        )
        return Row(row.number, row.own, row.other, gained, spent, *row[5:])

    def _put_in_order(self, rows: Packed[Row], order: str | None) -> None:
        dates = Dates([intern(row.date) for row in rows], order)
        has_balance = BALANCE in self.layout.at
        self.newest_first = (
            dates.newest_first if dates.newest_first is not None else has_balance and runs_upwards(rows)
        )
        more = self._sums.settled(
            lambda line: self._payments(line, self._blank_row(line)), newest_first=self.newest_first
        )
        more_rows = sorted(more, key=lambda row: row.number)
        opening = [row for row in more_rows if row.is_opening]
        others = [row for row in more_rows if not row.is_opening][:: -1 if self.newest_first else 1]
        merged = merge(
            reversed(rows) if self.newest_first else rows,
            others,
            key=lambda row: row.number,
            reverse=self.newest_first,
        )
        ordered: Iterable[Row] = dated(
            self.source, chain(opening, merged), dates, label(self.layout.cell(self.layout.header, "date"))
        )
        self.openings: list[Row] = []
        self.before: dict[str, int] = {}
        if has_balance:
            are_all = not self.layout.having(*MONEY)
            balances = Balances(
                self.source.plan,
                self._known,
                ordered,
                give_the_way=self._directions.by_balance,
                are_all=are_all,
                total=next((each.name for each in self.layout.having(BALANCE) if each.says("total")), ""),
            )
            ordered, self.before = balances.rows, balances.before
        self.rows: Packed[Row] = Packed()
        for row in ordered:
            if row.gained or row.spent:
                self.rows.append(row)
                self.openings += [row] * row.is_opening
            else:
                self.blank.append(row.number)
        self.blank.sort()
