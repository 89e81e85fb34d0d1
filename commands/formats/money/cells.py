"""The money in one row of a sheet."""

import re
from collections.abc import Mapping
from contextlib import suppress

from commands.formats.amounts import Amounts
from commands.formats.grid import Line
from commands.formats.layout import Column
from commands.formats.money.columns import AMOUNT, BALANCE, IN, MONEY, OUT, MoneyLayout
from commands.formats.source import Source
from ledger.errors import BadInput, LedgerError
from projections.documents.templates import say

_NOT_ZERO = re.compile(r"[^\D0０]")
_MINUS = re.compile(r"^\W*[-−–－(]\W*\d|\d-$")


def amounts_in(money: list[Column], line: Line) -> list[str]:
    """As they are written, and without zeros."""
    return [cell for each in money if _NOT_ZERO.search(cell := line.cell(each.at))]


def has_minus(amounts: list[str]) -> bool:
    return any(map(_MINUS.search, amounts))


class MoneyCells:
    def __init__(
        self, source: Source, layout: MoneyLayout, amounts: Amounts, coin: str, ways: Mapping[str, str]
    ) -> None:
        """`coin` is that of bare numbers. `ways` says which way the money went, for each word among the directions."""
        self._source, self._layout, self._amounts = source, layout, amounts
        self._coin, self._ways = coin, ways
        self._money, self._products = layout.having(*MONEY), layout.having("product")
        # Some sheets write all spending with a minus sign, and some with none: which, and the row that showed it.
        self._spending_sign: dict[int, tuple[bool, int]] = {}

    def flow(self, line: Line, *, bare: bool = False) -> tuple[int, int]:
        """What came in and what went out. Change given in a smaller coin is part of the same payment.

        A `bare` row may be a total, which has no direction and is not multiplied.
        """
        sums, at = dict.fromkeys(MONEY, 0), self._layout.at
        for column in self._money:
            amount = self._amount(line, column, times="" if bare else line.cell(at.get("quantity")))
            # The sheet's own product may have a discount in it.
            for product in self._products:
                if stated := self._amount(line, product._replace(coin=product.coin or column.coin)):
                    amount = -abs(stated) if amount < 0 else stated
            sums[column.role] += self._spent(line, column.at, amount) if column.role == OUT else amount
        signed = sums[AMOUNT]
        if signed and "direction" in at and not bare:
            typed, name = line.cell(at["direction"]), self._layout.header.cell(at["direction"])
            way = self._ways.get(typed)
            if way == OUT:
                signed = -self._spent(line, at["direction"], signed)
            elif (way == IN) != (signed > 0):
                raise self._source.fault(
                    line.number,
                    f'"{typed}" does not say whether {self._amounts.coinage.format(signed)} came in or went out.',
                    say('Write in or out there, or go by the signs alone with `--column "ignore={}"`.', name),
                )
        if self._layout.is_transfers:
            signed, sums[OUT] = signed + sums[OUT], 0
        return max(signed, 0) + max(sums[IN], 0), sums[OUT] - min(signed, 0) - min(sums[IN], 0)

    def balance(self, line: Line) -> int | None:
        """None unless it is plain: "Starting gold" beside "Total gold" is not."""
        columns = self._layout.having(BALANCE)
        is_plain = len({each.coin for each in columns}) == len(columns)
        if is_plain and any(line.cell(each.at) for each in columns):
            with suppress(BadInput):
                return sum(self._amount(line, column) for column in columns)
        return None

    def _spent(self, line: Line, column: int, amount: int) -> int:
        if amount:
            negative, since = self._spending_sign.setdefault(column, (amount < 0, line.number))
            if negative != (amount < 0):
                raise self._source.fault(
                    line.number,
                    f"Spending has a minus sign in only one of this row and row {since}, so one may be a refund.",
                    "Write all spending the same way, and any refund as income.",
                )
        return abs(amount)

    def _amount(self, line: Line, column: Column, times: str = "") -> int:
        try:
            coin = column.coin or self._layout.cell(line, "coin") or self._coin
            return self._amounts.read(line.cell(column.at), coin, times)
        except LedgerError as error:
            raise self._source.locate(error, f'row {line.number}, column "{column.name}"') from None
