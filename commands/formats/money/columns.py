"""What each column of a money sheet is for, going by its header."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from commands.formats.amounts import apart_from_coin, currency_of_header
from commands.formats.grid import Line, label, tidy, words_in
from commands.formats.layout import UNUSED, Column, Layout, best_layout
from commands.formats.plan import IGNORE, PRIVATE
from commands.formats.privacy import is_private
from ledger.money.coins import Coinage

AMOUNT, IN, OUT, BALANCE, SECRET = "amount", "in", "out", "balance", "secret"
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
# Each of these works on the amount beside it. A total is what they come to.
WORKINGS = ("quantity", "shares", "discount", "tax", "total")
ROLES = (*MONEY, BALANCE, *HEADINGS, "direction", *WORKINGS, PRIVATE, SECRET, IGNORE)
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
SUMS = (
    "balance", "total", "subtotal", "running", "remaining", "current", "starting", "ending", "new", "left", "before", "after",
)  # fmt: skip
PLAIN_WORDS = ("amount", "amt", "value", "worth", "sum", "money", "cash", "change", "net", "wealth", "funds")
PRICE_WORDS = ("price", "each", "ea", "per", "unit", "apiece")


# The name of a purse that the party shares, whether or not the campaign has it yet.
FUND = re.compile(r"(?i)(the )?((party|group|shared|common) (funds?|pot|treasury|kitty)|kitty)")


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
    words, coin = apart_from_coin(coinage, currency_of_header(coinage, name, beside)[0])
    known = all(way_of(word, beside) or word in (*SUMS, *PLAIN_WORDS, *PRICE_WORDS) for word in words)
    if not (known and (coin or words)) or words == ["unit"]:
        return None
    return Money(BALANCE if set(words) & set(SUMS) else way_in_phrase(words, beside) or AMOUNT, coin)


def may_repeat(one: Column, other: Column) -> bool:
    """Whether two columns of money could give the same money twice."""
    same_way = one.role == other.role or AMOUNT in (one.role, other.role)
    return same_way and (one.coin == other.coin or None in (one.coin, other.coin))


class Known(NamedTuple):
    """What a sheet is read against."""

    coinage: Coinage
    # The id of each who has a purse, by their name.
    holders: Mapping[str, str]
    # What a holder's purse has now, and what it had before this file first came in.
    purses: Callable[[str], Sequence[int]]

    def holder(self, cell: str) -> str | None:
        """The name in a cell or a heading such as "Vane's purse"."""
        name = label(
            re.sub(r"(?i)(['’]s)?( (purse|gold|money|account|ledger|share))?( \(.*\))?:?$", "", cell)
        )
        return next((each for each in self.holders if label(each) in (label(cell), name)), None)


class MoneyLayout(Layout):
    def __init__(self, known: Known, told: Mapping[str, str], header: Line) -> None:
        """`told` has the role that the user gave to a column, by its label."""
        super().__init__(header)
        self.columns, coinage = _told_apart(header), known.coinage
        # The places of the columns whose roles the user gave.
        self.settled = {each.at for each in self.columns if label(each.name) in told}
        for column in self.having(UNUSED):
            if column.at in self.settled:
                self.give(column, told[label(column.name)], apart_from_coin(coinage, column.name)[1])
        # The places of the columns of a summary that stands beside the table.
        self.set_apart: set[int] = set()
        # Whose money each column holds, in a sheet with one for each.
        self.owners = {each.at: name for each in self.columns if (name := known.holder(each.name))}
        if self.owners:
            self.owners = {
                each.at: each.name for each in self.columns if FUND.fullmatch(each.name)
            } | self.owners
        if len(self.owners) < 2 or any(map(_is_figure, header.cells)):
            self.owners = {}
        self.match(HEADINGS, lambda name: "" if is_private(name) else label(name).rstrip("?"))
        chosen = self.having(*MONEY)
        for column in self.having(UNUSED):
            if column.at in self.owners:
                self.give(column, AMOUNT, apart_from_coin(coinage, column.name)[1])
            elif found := money_column(coinage, header.cell(column.at), header.cells):
                guess = column._replace(role=found.role, coin=found.coin)
                if found.role in MONEY and any(may_repeat(guess, each) for each in chosen):
                    self.give(column, IGNORE)
                else:
                    # Silver goes the way that the gold was said to.
                    self.give(
                        column, chosen[0].role if chosen and found.role == AMOUNT else found.role, found.coin
                    )

    def guessed(self, *roles: str) -> list[Column]:
        """The columns with these roles that the user did not name."""
        return [column for column in self.having(*roles) if column.at not in self.settled]

    def settle(self, column: Column, role: str, coin: str | None = None) -> None:
        self.give(next(each for each in self.columns if each.at == column.at), role, coin)
        self.settled.add(column.at)

    @property
    def is_transfers(self) -> bool:
        """Whether each row says who paid whom."""
        return "from" in self.at and "to" in self.at

    @property
    def score(self) -> int:
        """By the columns that it names, and then by its width. "Gold: 120" in a title block is no header."""
        named = sum(each.role != UNUSED for each in self.columns if self.header.cell(each.at))
        named -= sum(map(_is_figure, self.header.cells))
        return 4 * named + min(self.header.width, 3) if named > 0 and self.having(*MONEY) else 0


def _told_apart(header: Line) -> list[Column]:
    """A column whose header is empty, or is an earlier one's, is called by its place."""
    columns: list[Column] = []
    taken = {""}
    for at, cell in enumerate(header.cells):
        name = tidy(cell).strip(":*") or cell
        columns.append(Column(at, f"column {at + 1}" if label(name) in taken else name))
        taken.add(label(name))
    return columns


def _is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[0-9][0-9.,]* ?\w{0,2}", cell))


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


def find_layout(top: list[Line], known: Known, told: Mapping[str, str]) -> MoneyLayout:
    """By the header among the sheet's `top` rows. If none names money, it is the last wide row over the figures."""
    lines = _with_header_joined(known.coinage, top)
    layout = best_layout(lines, partial(MoneyLayout, known, told))
    if layout.score:
        return layout
    width = max(len(line.cells) for line in lines)
    over = takewhile(lambda line: not (line.width > 1 and any(map(_is_figure, line.cells))), lines)
    header = max(reversed([*over]), key=lambda line: line.width, default=None)
    if header is None or header.width < min(width, 2) or any(map(_is_figure, header.cells)):
        header = Line(0, [""] * width)
    return MoneyLayout(known, told, header)
