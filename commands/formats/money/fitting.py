"""The roles that the headers suggest, checked against what the columns hold."""

import re
from collections.abc import Iterable
from itertools import combinations, islice

from commands.formats.grid import ROWS_TO_JUDGE_BY, Line, label, words_in
from commands.formats.layout import UNUSED, Column
from commands.formats.money.columns import AMOUNT, BALANCE, MONEY, NOT_MONEY, PRICE_WORDS, MoneyLayout
from commands.formats.source import Source
from ledger.errors import BadInput
from projections.documents.templates import say

QUANTITIES = ("qty", "quantity", "units", "pcs", "many", "multiplier", "stack", "copies")
# In the first column, these number the rows.
COUNTS = ("count", "#", "no", "no.", "number", "num", "nr", "x", "×")
ADJUSTMENTS = ("discount", "tax", "fee", "fees", "share", "shares", "split", "rate")
# Or what a spreadsheet shows when it fails to work one out.
_FIGURE = re.compile(r"\d|^[#=]")


def fit_money(source: Source, layout: MoneyLayout, lines: Iterable[Line]) -> None:
    """Settles which columns hold the money, and what it is multiplied by."""

    def with_figures(columns: Iterable[Column]) -> list[Column]:
        return [each for each in columns if any(_FIGURE.search(line.cell(each.at)) for line in lines)]

    # Beside a column of figures, an empty one is idle, and so is "Loot" if it only lists things.
    _prefer(layout, with_figures(layout.having(*MONEY)))
    # A price or a net is only worked into, or out of, any other money beside it.
    worked = [
        each for each in layout.guessed(*MONEY) if each.says(*PRICE_WORDS) or words_in(each.name) == ["net"]
    ]
    _prefer(layout, [each for each in layout.having(*MONEY) if each not in worked])
    # Two columns that may give the same money twice are never both counted on a guess.
    for one, other in combinations(layout.guessed(*MONEY), 2):
        same_way = one.role == other.role or AMOUNT in (one.role, other.role)
        if same_way and (one.coin == other.coin or None in (one.coin, other.coin)):
            raise BadInput(
                f'In {source.name}, "{one.name}" and "{other.name}" may hold the same money.',
                say(
                    'Leave one out with `--column "ignore={}"`, or give each a role with --column.',
                    other.name,
                ),
            )
    unused = layout.having(UNUSED)
    counts = with_figures(
        each for each in unused if each.says(*QUANTITIES) or (each.at and label(each.name) in COUNTS)
    )
    prices = with_figures(each for each in unused if each.says(*PRICE_WORDS) and not each.says("weight"))
    if counts := layout.having("quantity") or counts:
        _fit_quantity(source, layout, lines, counts[0])
    elif prices and any(label(each.name) == "amount" for each in layout.guessed(AMOUNT)):
        raise BadInput(
            f'In {source.name}, "Amount" beside "{prices[0].name}" may be money or a quantity.',
            say(
                'Give `--column amount=Amount`, or `--column quantity=Amount` `--column "in={}"` (or "out=").',
                prices[0].name,
            ),
        )
    is_priced = all(each.says(*PRICE_WORDS, "value", "cost") for each in layout.having(*MONEY))
    for each in with_figures(
        each
        for each in layout.having(UNUSED)
        if each.says(*ADJUSTMENTS) or (is_priced and not counts and _may_count(each, lines))
    ):
        if each.says(*ADJUSTMENTS):
            source.warn(f'"{each.name}" is not used, so it changes no amount.')
        else:
            _offer_quantity(source, each)


def _may_count(column: Column, lines: Iterable[Line]) -> bool:
    """Such as the nights at an inn."""
    cells = (line.cell(column.at) for line in islice(lines, ROWS_TO_JUDGE_BY))
    is_small = all(re.fullmatch(r"x?\d{0,2}x?", cell) for cell in cells)
    return is_small and column.at > 0 and not NOT_MONEY.search(column.name)


def _offer_quantity(source: Source, count: Column) -> None:
    source.warn(
        say(
            '"{}" is not used. To multiply each amount by it, give `--column "quantity={}"`.',
            count.name,
            count.name,
        )
    )


def _prefer(layout: MoneyLayout, money: list[Column]) -> None:
    """If there are any such columns, the others hold no money."""
    for column in layout.having(*MONEY):
        if money and column not in money:
            layout.give(column, UNUSED)


def _fit_quantity(source: Source, layout: MoneyLayout, lines: Iterable[Line], count: Column) -> None:
    """A quantity multiplies the price or value of a thing, but not what is headed as the money that moved."""
    money = layout.having(*MONEY)
    for total in layout.guessed(BALANCE) if len(money) == 1 else ():
        top = (
            [digits(line.cell(each.at)) for each in (count, *money, total)]
            for line in islice(lines, ROWS_TO_JUDGE_BY)
        )
        products = [digits(str(int(a) * int(b))) == c for a, b, c in top if a and b and c]
        if 2 * sum(products) > len(products):
            layout.give(total, "product")
    if layout.having("quantity", "product") or all(each.says(*PRICE_WORDS) for each in money):
        layout.give(count, "quantity")
    elif all(each.says("value", "cost", "worth") and not each.says("total") for each in money):
        layout.give(count, "quantity")
        source.warn(
            say(
                'Each amount is multiplied by "{}". To stop that, give `--column "ignore={}"`.',
                count.name,
                count.name,
            )
        )
    elif not any(each.says(*PRICE_WORDS, "total") for each in layout.having(*MONEY, UNUSED)):
        _offer_quantity(source, count)


def digits(cell: str) -> str:
    """A figure's significant digits, which are the same whatever its coin and its decimal mark."""
    return re.sub("[^0-9]", "", cell).strip("0")[:40]
