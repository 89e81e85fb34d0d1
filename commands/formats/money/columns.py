"""What each column of a money sheet is for, going by its header."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from commands.formats.amounts import coin_named
from commands.formats.grid import Line, find_header, label
from commands.formats.source import Source, some
from ledger.errors import BadInput, choose
from ledger.money.coins import Coinage

AMOUNT, IN, OUT, BALANCE = "amount", "in", "out", "balance"
MONEY = (AMOUNT, IN, OUT)
# Of several columns that fit one role, the one named first here is taken.
NAMES = {
    "from": ("from", "payer", "paid by", "sender", "from account", "source account"),
    "to": ("to", "payee", "paid to", "recipient", "receiver", "to account", "destination"),
    "account": ("account", "character", "pc", "who", "character name", "owner", "purse"),
    "date": ("date", "when", "date played", "real date", "game date", "timestamp", "day", "session"),
    "for": (
        "for", "purpose", "description", "reason", "memo", "what", "what for", "item", "details", "transaction",
        "adventure name", "adventure title", "adventure", "event", "title", "source", "name", "category",
    ),
    "notes": ("notes", "note", "comments", "comment", "remarks"),
    "coin": ("coin", "currency", "unit", "denomination"),
}  # fmt: skip
ROLES = (*MONEY, BALANCE, *NAMES, "direction", "quantity", "ignore")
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
PRICE_WORDS = ("price", "each", "ea", "per", "unit", "apiece")
FILLERS = ("piece", "pieces", "coin", "coins")
_FIGURE = re.compile(r"[-+]?[0-9][0-9.,]* ?\w{0,2}")


class Column(NamedTuple):
    at: int
    name: str
    role: str
    # The coin that its header names. It may be one that the campaign lacks.
    coin: str | None = None

    @property
    def is_price(self) -> bool:
        """Whether its header says that it is for one of a thing."""
        return self.says(*PRICE_WORDS)

    def says(self, *words: str) -> bool:
        """Whether its header has any of the words."""
        return any(word in words for word in words_in(self.name))


def words_in(cell: str) -> list[str]:
    """Its words and signs. A hyphen between two words is no sign."""
    text = label(cell).replace("−", "-").replace("–", "-").replace("±", "+-")
    return re.findall(r"\w+|\+|(?<!\w)-|-(?!\w)", text)


def way_of(word: str, beside: Collection[str] = ()) -> str | None:
    """IN, OUT or neither. With no word for income `beside` it, a payment may as well be an adventurer's fee."""
    if word in ("pay", "payment", "payments"):
        return OUT if any(WAYS.get(other) == IN for each in beside for other in words_in(each)[:1]) else None
    return WAYS.get(word)


def way_in_phrase(words: Sequence[str], beside: Collection[str] = ()) -> str | None:
    """The one way that the words give. What is "paid in" comes in."""
    ways = {way_of(word, beside) for word in words if word != "paid" or "in" not in words} - {None}
    return ways.pop() if len(ways) == 1 else None


def money_column(coinage: Coinage, at: int, name: str, beside: Collection[str] = ()) -> Column | None:
    """Such as "Amount", "GP", "Gold +" or "Spent (sp)", but not "Level +" or "XP gained"."""
    found = words_in(re.sub(r"(?i)\bper (item|piece)", "each", name))
    # A coin of the campaign's own comes first: "credits" may be one.
    coins = {word: coin for word in found if (coin := coin_named(coinage, word))}
    others = [word for word in found if word not in coins and word not in FILLERS]
    if coins and others[-1:] == ["in"] and len(others) > 1 and found[-1] in coins:
        others.pop()
    known = all(way_of(word, beside) or word in (*SUMS, *PLAIN_WORDS, *PRICE_WORDS) for word in others)
    if not (known and (coins or others)) or len(set(coins.values())) > 1 or others == ["unit"]:
        return None
    role = BALANCE if any(word in SUMS for word in others) else way_in_phrase(others, beside) or AMOUNT
    return Column(at, name, role, next(iter(coins.values()), None))


class Layout:
    def __init__(self, coinage: Coinage, header: Line, told: Mapping[str, str]) -> None:
        """`told` has the role that the user gave to a column, by its label."""
        self.header, self._told = header, told
        self.columns: list[Column] = []
        # The column that has each role, or the last of them.
        self.at: dict[str, int] = {}
        for column in self.unused():
            if role := told.get(label(column.name)):
                coins = (coin_named(coinage, word) for word in words_in(column.name))
                self.give(column._replace(coin=next(filter(None, coins), None)), role)
        labels = [label(cell) for cell in header.cells]
        for role, names in NAMES.items():
            free = self.unused()
            fitting = [each for name in names for each in free if labels[each.at] == name]
            fitting += [each for each in free if role == "date" and "date" in labels[each.at].split()]
            if fitting and role not in self.at:
                self.give(fitting[0], role)
        chosen = self.having(*MONEY)
        for each in self.unused():
            if (found := money_column(coinage, each.at, each.name, labels)) and not (
                chosen and found.role in MONEY
            ):
                self.give(found, found.role)

    def give(self, column: Column, role: str) -> None:
        """In place of any other role, except that a purpose stays one."""
        kept = (each for each in self.columns if each.at != column.at or each.role in ("for", "notes"))
        self.columns = sorted([*kept, column._replace(role=role)])
        self.at = {each.role: each.at for each in self.columns}

    def drop_unless_all(self, money: Collection[Column]) -> None:
        """Leaves these columns of money unused, if there are others."""
        if len(money) < len(self.having(*MONEY)):
            self.columns = [each for each in self.columns if each not in money]
            self.at = {each.role: each.at for each in self.columns}

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def guessed(self, *roles: str) -> list[Column]:
        """The columns with these roles that the user did not name."""
        return [column for column in self.having(*roles) if label(column.name) not in self._told]

    def unused(self) -> list[Column]:
        used = {column.at for column in self.columns}
        return [
            Column(at, cell, "unused") for at, cell in enumerate(self.header.cells) if cell and at not in used
        ]

    @property
    def is_transfers(self) -> bool:
        """Whether each row says who paid whom."""
        return "from" in self.at and "to" in self.at


def roles_told(typed: Sequence[str]) -> dict[str, str]:
    """From texts such as "in=Gold gained", the role of each column by its label."""
    told = {}
    for each in typed:
        role, _, name = each.partition("=")
        if not label(name):
            raise BadInput(
                f'"{each}" is not a role and a column.', 'Write it like --column "in=Gold gained".'
            )
        told[label(name)] = choose(role, ROLES, "role of a column")
    return told


def header_score(coinage: Coinage, told: Mapping[str, str], line: Line) -> int:
    """By the columns that it names, and then by its width. "Gold: 120" in a title block is a figure, not a header."""
    layout = Layout(coinage, line, told)
    named = len(layout.columns) - sum(bool(_FIGURE.fullmatch(cell)) for cell in line.cells)
    return 4 * named + min(sum(map(bool, line.cells)), 3) if named > 0 and layout.having(*MONEY) else 0


def _with_header_joined(coinage: Coinage, lines: list[Line]) -> list[Line]:
    """A header of two rows, such as "Spent" over "GP" and "SP", made into one."""
    for at, (upper, lower) in enumerate(pairwise(lines)):
        below = [column for column, cell in enumerate(lower.cells) if cell not in ("", upper.cell(column))]
        coins = all((found := money_column(coinage, 0, lower.cell(each))) and found.coin for each in below)
        if (
            coins
            and len(below) > 1
            and sum(map(bool, upper.cells)) > 1
            and not any(map(_FIGURE.fullmatch, upper.cells))
        ):
            cells, group = [], ""
            for column in range(max(len(upper.cells), len(lower.cells))):
                group = upper.cell(column) or group
                cells.append(
                    f"{group} {lower.cell(column)}".strip() if column in below else upper.cell(column)
                )
            if not all(money_column(coinage, 0, cells[column]) for column in below):
                cells = [lower.cell(column) or upper.cell(column) for column in range(len(cells))]
            return [*lines[:at], Line(lower.number, cells), *lines[at + 2 :]]
    return lines


def find_layout(source: Source, top: list[Line], coinage: Coinage, told: Mapping[str, str]) -> Layout:
    """By the header among the sheet's `top` rows."""
    lines = _with_header_joined(coinage, top)
    at = find_header(lines, lambda line: header_score(coinage, told, line))
    widest = max(lines, key=lambda line: sum(map(bool, line.cells))) if at is None else lines[at]
    columns = f"Row {widest.number} has {some([repr(cell) for cell in widest.cells if cell])}."
    if missing := [name for name in told if name not in map(label, widest.cells)]:
        raise BadInput(f'{source.name} has no column "{missing[0]}".', columns)
    if at is None:
        raise BadInput(
            f"{source.name} has no header that names a column of money.",
            f'{columns}\nAdd a header such as "date,from,to,amount,for", or name the column: --column "amount=NAME".',
        )
    return Layout(coinage, widest, told)
