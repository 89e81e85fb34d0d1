"""What each column of a money sheet is for, going by its header."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from commands.formats.amounts import apart_from_coin
from commands.formats.grid import Line, label, words_in
from commands.formats.layout import UNUSED, Column, Layout, best_layout
from commands.formats.source import Source
from ledger.errors import BadInput, choose
from ledger.money.coins import Coinage
from projections.documents.templates import say

AMOUNT, IN, OUT, BALANCE = "amount", "in", "out", "balance"
MONEY = (AMOUNT, IN, OUT)
HEADINGS = {
    "from": ("from", "payer", "paid by", "sender", "(from|source) account"),
    "to": ("to", "payee", "paid to", "recipient", "receiver", "to account", "destination"),
    "account": ("account", "character", "pc", "who", "character name", "owner", "purse"),
    "date": ("date", "when", "date played", "real date", "game date", "timestamp", "day", "session", "(.* )?date( .*)?"),
    "for": (
        "for", "purpose", "description", "reason", "memo", "what", "what for", "item", "details", "transaction",
        "adventure name", "adventure title", "adventure", "event", "title", "source", "name", "category",
    ),
    "notes": ("notes?", "comments?", "remarks"),
    "coin": ("coin", "currency", "unit", "denomination"),
}  # fmt: skip
ROLES = (*MONEY, BALANCE, *HEADINGS, "direction", "quantity", "ignore")
WAYS = dict.fromkeys((
    "+", "in", "income", "credit", "credits", "credited", "cr", "gain", "gains", "gained", "earn", "earned", "earnings",
    "receive", "received", "receipt", "receipts", "deposit", "deposits", "deposited", "found", "loot", "looted", "reward",
    "add", "added", "inflow", "sale", "sales", "sold", "sell", "incoming", "incomings", "revenue", "won",
    "einnahme", "ingreso", "recette",
), IN) | dict.fromkeys((
    "-", "out", "expense", "expenses", "expenditure", "debit", "debits", "debited", "dr", "spent", "spend", "spending",
    "cost", "costs", "loss", "losses", "lost", "withdraw", "withdrew", "withdrawn", "withdrawal", "withdrawals", "outflow",
    "purchase", "purchases", "purchased", "bought", "buy", "paid", "outgoing", "outgoings", "remove", "removed", "subtract",
    "ausgabe", "gasto", "dépense",
), OUT)  # fmt: skip
SUMS = ("balance", "total", "subtotal", "running", "remaining", "current", "starting", "ending", "new")
PLAIN_WORDS = ("amount", "amt", "value", "worth", "sum", "money", "cash", "change", "net", "wealth", "funds")
NOT_MONEY = re.compile(
    r"(?i)\b(xp|exp|experience|levels?|lvl|dtd|downtime|renown|hp|days?|hours?|items?|weight|qty|session)\b|#"
)
UNPAID = frozenset(("cancelled", "canceled", "void", "voided", "pending", "planned", "unpaid", "owed"))
PRICE_WORDS = ("price", "each", "ea", "per", "unit", "apiece")


class Money(NamedTuple):
    role: str
    coin: str | None


def way_of(word: str, beside: Collection[str] = ()) -> str | None:
    """IN, OUT or neither. With no word for income `beside` it, a payment may as well be an adventurer's fee."""
    if word in ("pay", "payment", "payments"):
        return OUT if any(WAYS.get(other) == IN for each in beside for other in words_in(each)[:1]) else None
    return WAYS.get(word)


def way_in_phrase(words: Sequence[str], beside: Collection[str] = ()) -> str | None:
    """The one way that the words give. What is "paid in" comes in."""
    ways = {way_of(word, beside) for word in words if word != "paid" or "in" not in words} - {None}
    return ways.pop() if len(ways) == 1 else None


def money_column(coinage: Coinage, name: str, beside: Collection[str] = ()) -> Money | None:
    """Such as "Amount", "GP", "Gold +" or "Spent (sp)", but not "Level +" or "XP gained"."""
    # A coin of the campaign's own comes first: "credits" may be one.
    words, coin = apart_from_coin(coinage, name)
    known = all(way_of(word, beside) or word in (*SUMS, *PLAIN_WORDS, *PRICE_WORDS) for word in words)
    if not (known and (coin or words)) or words == ["unit"]:
        return None
    return Money(BALANCE if set(words) & set(SUMS) else way_in_phrase(words, beside) or AMOUNT, coin)


class MoneyLayout(Layout):
    def __init__(self, coinage: Coinage, told: Mapping[str, str], header: Line) -> None:
        """`told` has the role that the user gave to a column, by its label."""
        super().__init__(header)
        self._told = told
        for column in self.having(UNUSED):
            if role := told.get(label(column.name)):
                self.give(column, role, apart_from_coin(coinage, column.name)[1])
        self.match(HEADINGS)
        chosen = self.having(*MONEY)
        for column in self.having(UNUSED):
            found = money_column(coinage, column.name, header.cells)
            if found and not (chosen and found.role in MONEY):
                self.give(column, *found)

    def guessed(self, *roles: str) -> list[Column]:
        """The columns with these roles that the user did not name."""
        return [column for column in self.having(*roles) if label(column.name) not in self._told]

    @property
    def is_transfers(self) -> bool:
        """Whether each row says who paid whom."""
        return "from" in self.at and "to" in self.at

    @property
    def score(self) -> int:
        """By the columns that it names, and then by its width. "Gold: 120" in a title block is no header."""
        named = sum(each.role != UNUSED for each in self.columns) - sum(map(_is_figure, self.header.cells))
        return 4 * named + min(self.header.width, 3) if named > 0 and self.having(*MONEY) else 0


def _is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9][0-9.,]* ?\w{0,2}", cell))


def roles_given(typed: Sequence[str]) -> dict[str, str]:
    """From texts such as "in=Gold gained", the role of each column by its label."""
    told = {}
    for each in typed:
        role, _, name = each.partition("=")
        if not label(name):
            raise BadInput(
                f'"{each}" is not a role and a column.', say('Write it like `--column "in=Gold gained"`.')
            )
        told[label(name)] = choose(role, ROLES, "role of a column")
    return told


def _with_header_joined(coinage: Coinage, lines: list[Line]) -> list[Line]:
    """A header of two rows, such as "Spent" over "GP" and "SP", made into one."""
    for at, (upper, lower) in enumerate(pairwise(lines)):
        below = {
            column: cell for column, cell in enumerate(lower.cells) if cell not in ("", upper.cell(column))
        }
        are_coins = all((found := money_column(coinage, cell)) and found.coin for cell in below.values())
        if are_coins and len(below) > 1 and upper.width > 1 and not any(map(_is_figure, upper.cells)):
            columns = range(max(len(upper.cells), len(lower.cells)))
            # A heading stands over every column up to the next.
            groups = [next(filter(None, reversed(upper.cells[: each + 1])), "") for each in columns]
            joined = {column: f"{groups[column]} {cell}" for column, cell in below.items()}
            if all(money_column(coinage, name) for name in joined.values()):
                below = joined
            cells = [below.get(each, upper.cell(each)) for each in columns]
            return [*lines[:at], Line(lower.number, cells), *lines[at + 2 :]]
    return lines


def find_layout(source: Source, top: list[Line], coinage: Coinage, told: Mapping[str, str]) -> MoneyLayout:
    """By the header among the sheet's `top` rows."""
    lines = _with_header_joined(coinage, top)
    layout = best_layout(lines, partial(MoneyLayout, coinage, told))
    likeliest = layout if layout.score else Layout(max(lines, key=lambda line: line.width))
    likeliest.require(source, told)
    if not layout.score:
        raise BadInput(
            f"{source.name} has no header that names a column of money.",
            [
                str(likeliest),
                say(
                    'Add a header such as "date,from,to,amount,for", or name the column: `--column "amount=NAME"`.'
                ),
            ],
        )
    return layout
