"""The money in one row of a sheet."""

from collections.abc import Collection
from contextlib import suppress
from itertools import pairwise

from commands.formats.amounts import Amounts, known_coin
from commands.formats.grid import Line, label
from commands.formats.money.columns import (
    AMOUNT,
    BALANCE,
    IN,
    MONEY,
    OUT,
    Column,
    Layout,
    money_column,
    way_of,
)
from commands.formats.source import Source
from ledger.errors import BadInput, LedgerError


class MoneyCells:
    def __init__(
        self, source: Source, layout: Layout, amounts: Amounts, coin: str | None, ways: Collection[str]
    ) -> None:
        """`ways` are the words in the column that says which way the money went."""
        self._ways = ways
        self.source, self.amounts, self.coinage = source, amounts, amounts.coinage
        self.coin = known_coin(self.coinage, coin) if coin else self.coinage.shown[0]
        self._at = {column.role: column.at for column in layout.columns}
        self._money, self._balances = layout.having(*MONEY), layout.having(BALANCE)
        # Some sheets write all spending with a minus sign, and some with none: which, and the row that showed it.
        self._spending_sign: dict[int, tuple[bool, int]] = {}

    def flow(self, line: Line) -> tuple[int, int]:
        """What came in and what went out. Change given in a smaller coin is part of the same payment."""
        sums = dict.fromkeys(MONEY, 0)
        for column in self._money:
            amount = self._amount(line, column)
            if amount and column.role == OUT:
                negative, since = self._spending_sign.setdefault(column.at, (amount < 0, line.number))
                if negative != (amount < 0):
                    error = BadInput(
                        f'"{column.name}" has a minus sign in only one of this row and row {since}, so one may be a refund.',
                        "Write all spending the same way, and any refund as income.",
                    )
                    raise self.source.locate(error, line.number)
            sums[column.role] += abs(amount) if column.role == OUT else amount
        signed = sums[AMOUNT]
        if signed and "direction" in self._at:
            typed = line.cell(self._at["direction"])
            way = way_of(label(typed), self._ways)
            if way is None or (way == IN and signed < 0):
                error = BadInput(
                    f'"{typed}" does not say whether {self.coinage.format(signed)} came in or went out.',
                    'Write in or out there, or go by the signs alone with --column "ignore=NAME".',
                )
                raise self.source.locate(error, line.number)
            signed = signed if way == IN else -abs(signed)
        if "from" in self._at and "to" in self._at:
            signed, sums[OUT] = signed + sums[OUT], 0
        both = (signed, sums[IN])
        return sum(each for each in both if each > 0), sums[OUT] - sum(each for each in both if each < 0)

    def balance(self, line: Line) -> int | None:
        """None unless it is plain: "Starting gold" beside "Total gold" is not."""
        columns = self._balances
        if any(line.cell(each.at) for each in columns) and len({each.coin for each in columns}) == len(
            columns
        ):
            with suppress(BadInput):
                return sum(self._amount(line, column) for column in columns)
        return None

    def purse_stated(self, line: Line) -> int | None:
        """A figure such as "Gold: 120" in a title block, if the sheet counts in just one coin."""
        for name, figure in pairwise(filter(None, line.cells)):
            column = money_column(self.coinage, 0, name)
            if column and column.role in (AMOUNT, BALANCE) and len({each.coin for each in self._money}) == 1:
                with suppress(BadInput):
                    return self.amounts.read(figure, column.coin or self.coin)
        return None

    def _amount(self, line: Line, column: Column) -> int:
        cell = line.cell(column.at)
        try:
            return (
                self.amounts.read(cell, column.coin or line.cell(self._at.get("coin")) or self.coin)
                if cell
                else 0
            )
        except LedgerError as error:
            raise self.source.locate(error, f'row {line.number}, column "{column.name}"') from None
