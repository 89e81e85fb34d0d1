"""What each column of a money sheet is for."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from commands.formats.amounts import coin_named
from commands.formats.grid import ROWS_TO_JUDGE_BY, Line, find_header, label
from commands.formats.source import Source, some
from ledger.errors import BadInput, choose
from ledger.money.coins import METALS, Coinage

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
    "direction": ("direction", "in/out", "debit/credit", "dr/cr", "type", "transaction type", "kind"),
}  # fmt: skip
ROLES = (*MONEY, BALANCE, *NAMES, "ignore")
WAYS = {
    IN: ("+", "in", "income", "credit", "credits", "cr", "gain", "gained", "earned", "received", "deposit", "deposits",
         "found", "loot", "reward", "added", "inflow", "sale", "sold", "sell", "incoming", "incomings", "receipt", "receipts",
         "earnings", "gains", "revenue"),
    OUT: ("-", "out", "expense", "expenses", "debit", "debits", "dr", "spent", "spend", "spending", "cost", "costs", "loss",
          "lost", "withdrawal", "withdrawals", "withdrawn", "outflow", "purchase", "bought", "buy", "paid", "outgoing",
          "outgoings", "expenditure", "purchases", "losses"),
}  # fmt: skip
SUMS = ("balance", "total", "running", "remaining", "current", "starting", "ending", "new")
PLAIN_WORDS = ("amount", "amt", "value", "sum", "money", "cash", "change", "net", "wealth", "funds")
FILLERS = ("piece", "pieces", "coin", "coins")
_FIGURE = re.compile(r"[-+]?[0-9][0-9.,]* ?\w{0,2}")


class Column(NamedTuple):
    at: int
    name: str
    role: str
    # The coin that its header names. It may be one that the campaign lacks.
    coin: str | None = None


def way_of(word: str, beside: Collection[str] = ()) -> str | None:
    # By itself, a payment may as well be an adventurer's fee.
    if word in ("payment", "payments"):
        return OUT if any(each.startswith(("receipt", "deposit", "income")) for each in beside) else None
    return next((way for way, words in WAYS.items() if word in words), None)


def money_column(coinage: Coinage, at: int, name: str, beside: Collection[str] = ()) -> Column | None:
    """Such as "Amount", "GP", "Gold +" or "Spent (sp)", but not "Level +" or "XP gained"."""
    text = label(name).replace("−", "-").replace("–", "-").replace("±", "+-")
    text = re.sub(r"(?<=\w)-(?=\w)", " ", text)
    found = re.findall(r"\w+|[-+]", text)
    # A coin of the campaign's own comes first: "credits" may be one.
    coins = {word: coin for word in found if (coin := coin_named(coinage, word) or _usual_coin(word))}
    others = [word for word in found if word not in coins and word not in FILLERS]
    if coins and others[-1:] == ["in"] and len(others) > 1 and found[-1] in coins:
        others.pop()
    if "paid" in others and ("in" in others or "out" in others):
        others.remove("paid")
    if not (coins or others) or len(set(coins.values())) > 1:
        return None
    if not all(way_of(word, beside) or word in (*SUMS, *PLAIN_WORDS) for word in others):
        return None
    ways = {way for word in others if (way := way_of(word, beside))}
    role = BALANCE if any(word in SUMS for word in others) else ways.pop() if len(ways) == 1 else AMOUNT
    return Column(at, name, role, next(iter(coins.values()), None))


def _usual_coin(word: str) -> str | None:
    return word if word in METALS.values() else METALS.get(word)


class Layout:
    def __init__(self, coinage: Coinage, header: Line, told: Mapping[str, str]) -> None:
        """`told` has the role that the user gave to a column, by its label."""
        self.header = header
        self.columns: list[Column] = []
        named = [(at, cell, label(cell)) for at, cell in enumerate(header.cells) if cell]
        for at, cell, name in named:
            if name in told:
                coins = (coin_named(coinage, word) for word in re.findall(r"\w+", name))
                self.columns.append(Column(at, cell, told[name], next(filter(None, coins), None)))
        free = [each for each in named if each[2] not in told]
        for role, names in NAMES.items():
            fitting = [each for name in names for each in free if each[2] == name]
            if role == "date":
                fitting += [each for each in free if "date" in each[2].split()]
            if fitting and role not in told.values():
                self.columns.append(Column(*fitting[0][:2], role))
                free.remove(fitting[0])
        chosen = any(role in MONEY for role in told.values())
        for at, cell, _ in free:
            column = money_column(coinage, at, cell, [each[2] for each in named])
            if column and not (chosen and column.role in MONEY):
                self.columns.append(column)
        if len(self.having(*MONEY)) > 1:
            self.columns = [each for each in self.columns if label(each.name) != "net" or "net" in told]
        self.columns.sort()

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def at(self, role: str) -> int | None:
        return next((column.at for column in self.having(role)), None)

    def drop(self, *roles: str) -> None:
        self.columns = [column for column in self.columns if column.role not in roles]

    def unused(self) -> list[str]:
        used = {column.at for column in self.columns if column.role != "ignore"}
        return [cell for at, cell in enumerate(self.header.cells) if cell and at not in used]


def roles_told(typed: Sequence[str]) -> dict[str, str]:
    told = {}
    for each in typed:
        role, equals, name = each.partition("=")
        if not equals or not label(name):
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


def with_header_joined(coinage: Coinage, lines: list[Line]) -> list[Line]:
    """A header of two rows, such as "Spent" over "GP" and "SP", made into one."""
    for at, (upper, lower) in enumerate(pairwise(lines[:ROWS_TO_JUDGE_BY])):
        below = [column for column, cell in enumerate(lower.cells) if cell not in ("", upper.cell(column))]
        if (
            len(below) > 1
            and all((found := money_column(coinage, 0, lower.cell(each))) and found.coin for each in below)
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


def find_layout(source: Source, lines: Sequence[Line], coinage: Coinage, told: Mapping[str, str]) -> Layout:
    at = find_header(lines, partial(header_score, coinage, told))
    widest = max(lines[:50], key=lambda line: sum(map(bool, line.cells))) if at is None else lines[at]
    names = [cell for cell in widest.cells if cell]
    columns = f"Row {widest.number} has {some([repr(name) for name in names])}."
    if missing := [name for name in told if name not in map(label, names)]:
        raise BadInput(f'{source.name} has no column "{missing[0]}".', columns)
    if at is None:
        raise BadInput(
            f"{source.name} has no header that names a column of money.",
            f'{columns}\nAdd a header such as "date,from,to,amount,for", or name the column: --column "amount=NAME".',
        )
    return Layout(coinage, widest, told)


def check_layout(source: Source, layout: Layout, told: Mapping[str, str]) -> None:
    """Two columns that may give the same money twice are never both counted on a guess."""
    guessed = [column for column in layout.having(*MONEY) if label(column.name) not in told]
    for at, one in enumerate(guessed):
        for other in guessed[at + 1 :]:
            same_way = one.role == other.role or AMOUNT in (one.role, other.role)
            if same_way and (one.coin == other.coin or None in (one.coin, other.coin)):
                raise BadInput(
                    f'In {source.name}, "{one.name}" and "{other.name}" may hold the same money.',
                    f'Leave one out with --column "ignore={other.name}", or give each a role with --column.',
                )
