"""The money in one row of a sheet."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import partial

from commands.formats.amounts import Amounts, NoAmount
from commands.formats.doubts import Choice
from commands.formats.grid import BLANKS, Line
from commands.formats.layout import Column
from commands.formats.money.columns import BALANCE, MONEY, WORKINGS, MoneyLayout
from commands.formats.money.sentences import amount_in
from commands.formats.source import Source
from ledger.errors import BadInput, LedgerError

_FIGURE = re.compile(r"(?:(?<![\w ])|(?<= ))[-+−]?\d(?:[\d.,]*\d)?(?: ?[^\W\d]+)?")
_OF_THINGS = re.compile(r"\d (?!for|from)[^\W\d]{3}")


class MoneyCells:
    def __init__(
        self,
        source: Source,
        layout: MoneyLayout,
        amounts: Amounts,
        coin: str,
        may_be_private: Callable[[Line], bool],
    ) -> None:
        """`coin` is that of bare numbers."""
        self._source, self._layout, self._amounts, self._coin = source, layout, amounts, coin
        self._money, self._workings = layout.having(*MONEY), layout.having(*WORKINGS)
        self._line = Line(0, [])
        amounts.may_quote = lambda: source.plan.gm or not may_be_private(self._line)
        self._coins = layout.at.get("coin")
        # Of "Starting gold" and "Total gold", only the later is where the purse stood after the row.
        closing = [each for each in layout.having(BALANCE) if not each.says("starting", "before")]
        self._balances = list({each.coin: each for each in closing}.values())
        if any(each.coin is None for each in self._balances):
            self._balances = self._balances[-1:]

    def amounts(self, line: Line) -> list[tuple[Column, int]]:
        """In each column of money, once any quantity and the like has worked on it."""
        if not self._workings:
            return [(column, self._asking(line, column)) for column in self._money]
        found = [(column, self._worked(line, column)) for column in self._money]
        for total in self._layout.having("total"):
            # The sheet's own result may have a discount in it.
            column, amount = next((each for each in found if each[1]), found[0])
            if stated := self._asking(line, total._replace(coin=total.coin or column.coin)):
                return [(column, -abs(stated) if amount < 0 else stated)]
        return found

    def as_written(self, line: Line) -> list[int]:
        """The figures of a row that may be a total, which is not multiplied. What cannot be read is nothing."""
        sums = dict.fromkeys((*MONEY, "total"), 0)
        for column in self._layout.having(*sums):
            with suppress(BadInput):
                sums[column.role] += self._read(line, column)
        amount, came, went, total = sums.values()
        return [total] if total else [each for each in (amount + came, -abs(went)) if each]

    def balance(self, line: Line) -> int | None:
        if any(line.cell(each.at) not in BLANKS for each in self._balances):
            with suppress(BadInput):
                return sum(self._read(line, column) for column in self._balances)
        return None

    def _worked(self, line: Line, column: Column) -> int:
        times, more = Fraction(1), 0
        for each in self._workings:
            cell = line.cell(each.at)
            with self._at(line, each):
                if each.role in ("quantity", "shares"):
                    factor = self._amounts.factor(cell)
                    times *= factor if each.role == "quantity" else 1 / (factor or Fraction(1))
                elif each.role != "total" and "%" in cell:
                    times *= 1 + (1 if each.role == "tax" else -1) * self._amounts.factor(cell.lstrip("-−+"))
                elif each.role != "total" and column == self._money[0]:
                    more += (1 if each.role == "tax" else -1) * abs(
                        self._amounts.read(cell, each.coin or column.coin or self._coin)
                    )
        amount = self._asking(line, column, times)
        return amount - more if amount < 0 else amount + more if amount else 0

    def _read(
        self, line: Line, column: Column, times: Fraction | None = None, cell: str | None = None
    ) -> int:
        self._line = line
        coin = column.coin or line.cell(self._coins) or self._coin
        return self._amounts.read(line.cell(column.at) if cell is None else cell, coin, times)

    def _asking(self, line: Line, column: Column, times: Fraction | None = None) -> int:
        try:
            return self._read(line, column, times)
        except LedgerError as error:
            # A spreadsheet's own error hides an amount that is there.
            if isinstance(error, NoAmount) and not line.cell(column.at).startswith("#"):
                return self._ask(line, column, times)
            with self._at(line, column):
                raise

    @contextmanager
    def _at(self, line: Line, column: Column) -> Iterator[None]:
        try:
            yield
        except LedgerError as error:
            where = f'row {line.number}, column "{column.name}"'
            raise self._source.locate(self._source.discreet(error, line.number), where) from None

    def _ask(self, line: Line, column: Column, times: Fraction | None) -> int:
        """Such as "about 50", or "TBD"."""
        cell, found = line.cell(column.at), []
        for figure in _FIGURE.findall(cell[:200]):
            for text in (figure, re.sub(r" ?[^\W\d]+$", "", figure)):
                with suppress(BadInput):
                    found.append(self._read(line, column, times, text))
                    break
        amounts = {"first": found[0]} if found else {}
        if re.fullmatch(r"(?i)\W?[\d.]+k( ?\w+)?", cell):
            with suppress(BadInput):
                plain = re.sub("(?i)k", "", cell, count=1)
                amounts = {
                    "thousands": self._read(line, column, 1000 * (times or Fraction(1)), plain)
                } | amounts
        if len(found) > 1:
            amounts |= {"last": found[-1], "sum": sum(found)}
        if count := re.search(r"(\d+) ?[x×*@]|[x×*] ?(\d+)$", cell):
            priced = found[-1] if count[1] else found[0]
            amounts = {"product": int(count[1] or count[2]) * priced} | amounts if len(found) > 1 else amounts
        money = self._amounts.coinage.format
        veiled = partial(self._source.plan.veiled, row=line.number)
        choices = [Choice(name, f"It is {veiled(money(amount))}.") for name, amount in amounts.items()]
        choices.append(Choice("skip", "It is no money. To give another amount, mend the file."))
        if (
            not self._layout.header.number
            and _OF_THINGS.search(cell)
            and not amount_in(self._amounts.coinage, cell)[1]
        ):
            choices.insert(0, choices.pop())
        cause = f'In row {line.number}, "{veiled(cell)}" under "{column.name}" is not an amount of money.'
        which = f"{line.number} {column.name}"
        return amounts.get(
            self._source.plan.ask("amount", cause, choices, [line.number], which=which, about=line.cells), 0
        )
