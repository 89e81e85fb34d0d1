"""Things from a spreadsheet: a loot list, or the gear in one cell of a character's row."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from commands.formats.amounts import Amounts, coin_named
from commands.formats.grid import Line, body, find_header, label, read_grid
from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.money.coins import Coinage

BLANKS = ("", "-", "–", "—")
# For each, the likeliest header first.
HEADERS = {
    "name": (
        "item",
        "item name",
        "items",
        "thing",
        "loot",
        "treasure",
        "gear",
        "name",
        "what",
        "description",
    ),
    "count": ("count", "qty", "qty.", "quantity", "how many", "number", "amount"),
    "value": (
        "value each",
        "unit value",
        "unit price",
        "price each",
        "each",
        "value",
        "worth",
        "price",
        "cost",
        "",
    ),
    "total": ("total value", "total worth", "total price", "total cost", "total"),
    "holder": (
        *(
            "holder",
            "carried by",
            "held by",
            "owner",
            "carrier",
            "claimed by",
            "given to",
            "who has it",
            "who",
        ),
        *("character", "pc", "location"),
    ),
    "note": ("note", "notes", "description", "details", "comment", "comments"),
}
_NUMBER = r"\d{1,3}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:\s\d{3})+)|\d{1,9}"
# The number in "50 ft rope" is no count.
_MEASURE = r"(?:ft|feet|foot|m|metres?|meters?|yds?|yards?|in|inch|inches|lbs?|pounds?|kg|oz)\b"
_COUNTED = (
    rf"(?P<count>{_NUMBER})(?: ?[x×])? (?!{_MEASURE})(?P<name>.+)",
    rf"(?P<name>.+?),? \(?[x×] ?(?P<count>{_NUMBER})\)?",
    rf"(?P<name>.+?) \((?P<count>{_NUMBER})\)",
)


class Thing(NamedTuple):
    name: str
    count: int = 1  # type: ignore[assignment]
    # Of one.
    value: int | None = None
    holder: str = ""
    note: str = ""
    row: int = 0


def number_in(cell: str) -> int | None:
    """A whole number, with or without marks between its thousands. None for anything else."""
    found = re.fullmatch(rf"([-+]?)(?!0\d)({_NUMBER})(?:[.,]0{{1,2}})?", cell.replace("−", "-"))
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def counted_thing(text: str) -> Thing:
    text = " ".join(text.split())
    for form in _COUNTED:
        if found := re.fullmatch(form, text, re.IGNORECASE):
            return Thing(found["name"], int(re.sub(r"\D", "", found["count"])))
    return Thing(text)


def gear_in(cell: str) -> list[Thing]:
    """Such as "Sabre; 3 torches". Commas part things only where nothing else does, and never inside brackets."""
    between = r"[;|\n]" if re.search(r"[;|\n]", cell) else r"(?<!\d),|,(?!\d{3})"
    parts = re.split(rf"(?:{between})(?![^()]*\))", cell)
    things = (counted_thing(re.sub(r"^\s*[-*•] ", "", part)) for part in parts)
    return [thing for thing in things if thing.count and label(thing.name) not in (*BLANKS, "none", "n/a")]


def warn_of_coins(source: Source, coinage: Coinage, things: Sequence[Thing]) -> None:
    for thing in things:
        if coin_named(coinage, re.sub(r"(?i)^[\d,.]+| (coins?|pieces?)$", "", thing.name)):
            source.warn(
                f'"{thing.name}" comes in as a thing, not as money. Only `campaign pay` fills a purse.'
            )


def _heading(coinage: Coinage, cell: str) -> tuple[str, str | None]:
    """Its words, and apart from them any coin that it names, as "Value (gp)" does."""
    words = re.findall(r"[^\s(),/]+", label(cell))
    coins = {word: coin for word in words if (coin := coin_named(coinage, word))}
    rest = [word for word in words if word not in coins and not (coins and word == "in")]
    return " ".join(rest) if rest or coins else "(blank)", next(iter(coins.values()), None)


def _columns(coinage: Coinage, header: Line) -> dict[str, int]:
    headings = [_heading(coinage, cell)[0] for cell in header.cells]
    found: dict[str, int] = {}
    for role, names in HEADERS.items():
        fitting = (headings.index(name) for name in names if name in headings)
        if (at := next((at for at in fitting if at not in found.values()), None)) is not None:
            found[role] = at
    return found if "name" in found else {}


class Loot:
    """A list with a header, and a thing in each row."""

    def __init__(self, source: Source, coinage: Coinage, decimal: str | None) -> None:
        def score(line: Line) -> int:
            return len(_columns(coinage, line))

        lines = read_grid(source, score)
        at = find_header(lines, score)
        if at is None:
            raise BadInput(
                f'{source.name} has no column headed "item".', "Add a header such as item,count,value,holder."
            )
        header, rows = lines[at], body(source, lines, at)
        self._at = _columns(coinage, header)
        self._coins = [_heading(coinage, cell)[1] for cell in header.cells]
        sums = (row.cell(self._at.get(role)) for row in rows for role in ("value", "total"))
        self._amounts = Amounts(source, coinage, sums, decimal)
        self.read_as = {
            header.cells[at]: role for role, at in sorted(self._at.items(), key=lambda pair: pair[1])
        }
        self.unused = [cell for at, cell in enumerate(header.cells) if cell and at not in self._at.values()]
        self.things: list[Thing] = []
        for row in rows:
            first = next(filter(None, row.cells))
            with source.at(row.number):
                is_remark = label(first) in ("total", "totals", "subtotal", "grand total", "sum") or re.match(
                    r"#(?!\d)", first
                )
                if is_remark or not (thing := self._thing(row)).count:
                    source.warn(f'Row {row.number} ("{first}") counts no thing, and was left out.')
                else:
                    self.things.append(thing)
        if not self.things:
            raise BadInput(f"{source.name} has a header, but no things under it.")
        warn_of_coins(source, coinage, self.things)

    def _thing(self, row: Line) -> Thing:
        cells = {
            role: " ".join(row.cell(at).split())
            for role, at in self._at.items()
            if row.cell(at) not in BLANKS
        }
        if "name" not in cells:
            raise BadInput("It has no name.")
        if "count" not in cells:
            name, count, *_ = counted_thing(cells["name"])
        elif (number := number_in(cells["count"].strip("xX× "))) is None or number < 0:
            raise BadInput(f'The count must be a whole number that is not negative, not "{cells["count"]}".')
        else:
            name, count = cells["name"], number
        value, total = (self._amount(cells, role) for role in ("value", "total"))
        if total is not None and count:
            if total % count or value not in (None, total // count):
                raise BadInput(
                    f'The total "{cells["total"]}" is not {count:,} times the value of one.',
                    "Put that right, or empty the total.",
                )
            value = total // count
        return Thing(name, count, value, cells.get("holder", ""), cells.get("note", ""), row.number)

    def _amount(self, cells: dict[str, str], role: str) -> int | None:
        cell = re.sub(r"(?i) ?(each|ea\.?|apiece)$", "", cells.get(role, ""))
        if label(cell).strip("?") in ("", "unknown", "priceless", "n/a"):
            return None
        amount = self._amounts.read(cell, self._coins[self._at[role]])
        if amount < 0:
            raise BadInput(f'A value cannot be below zero, as "{cell}" is.')
        return amount or None
