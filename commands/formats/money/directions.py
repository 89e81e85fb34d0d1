"""Finding the column whose words, such as Deposit and Withdraw, say which way the money went."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from commands.formats.grid import Line, label, words_in
from commands.formats.layout import UNUSED, Column
from commands.formats.money.columns import AMOUNT, IN, MONEY, OUT, MoneyLayout, way_in_phrase, way_of
from commands.formats.money.sums import Kind, kind_of
from commands.formats.source import Source
from ledger.errors import BadInput

# A column with more different cells than this is free text.
MOST_WORDS = 1000
# Words for a way that are too loose to head a column of money.
_LIKE = {
    **dict.fromkeys(("sells", "selling", "earning", "looting", "rewards", "profit", "plus"), IN),
    **dict.fromkeys(("buys", "buying", "withdraws", "shopping", "upkeep", "minus"), OUT),
}
# A letter alone tells nothing: D is a deposit beside W, but a debit beside C. The way in comes first.
_INITIALS = (("d", "w"), ("c", "d"), ("s", "b"), ("i", "e"), ("i", "o"))
_COSTS = re.compile(r"(?i)(supplies|lodging|food|rent|tax|taxes|fees?|bribes?|tolls?|donations?|repairs?)$")
_TELLING = re.compile(r"(?i)(income|deposit)$|(bought|buy|purchased?|spent|withdr[ae]w)\b")
_NOT_ZERO = re.compile(r"[^\D0０]")
_MINUS = re.compile(r"^\W*[-−–－(]\W*\d|\d-$")


def fit_direction(source: Source, layout: MoneyLayout, lines: Iterable[Line]) -> dict[str, str]:
    """Gives that column its role, if there is one, and returns the way for each of its words."""
    money = layout.having(*MONEY)
    if (layout.is_transfers or len({each.role for each in money}) > 1) and "direction" not in layout.at:
        return {}
    headless = [
        Column(at, f"column {at + 1}") for at, cell in enumerate([*layout.header.cells, ""]) if not cell
    ]
    spare = [*layout.having(UNUSED), *headless, *layout.guessed("for", "notes")]
    unsigned, signed = _words_beside_amounts(layout.having("direction") or spare, money, lines)
    assumed, found = OUT if money[0].role == OUT else IN, []
    for column, words in unsigned.items():
        ways = _ways(column, words)
        changing = {label(word) for word, way in ways.items() if way != assumed and words[word]}
        mostly = 2 * sum(words[word] for word in ways) > words.total()
        if _is_headed(column):
            is_plain = bool(changing or (ways and not signed))
        elif len(set(ways.values())) == 2:
            is_plain = bool(changing) and (mostly or column.role == UNUSED)
        else:
            # Wages that are "Paid" may as well have come in.
            is_plain = bool(changing - {"paid"}) and mostly
        if is_plain or column.role == "direction":
            found.append((column, ways))
        elif changing or (not signed and assumed == IN and _hints_at_spending(column, words)):
            source.warn(
                f'If "{column.name}" says which way the money went, give --column "direction={column.name}".'
            )
    if found:
        column, ways = max(found, key=lambda each: len(set(each[1].values())))
        # A purpose stays one.
        layout.give(column._replace(role=UNUSED), "direction")
        # A "Cost" beside "bought" and "sold" goes either way.
        for each in money if len({each.role for each in money}) == 1 else ():
            layout.give(each, AMOUNT)
        return ways
    # Read as they stand, unsigned amounts beside "Paid to" or under "Price" would all come in.
    doubts = layout.having("to") or [each for each in money if each.says("price")]
    if doubts and layout.guessed(AMOUNT) and not signed and next(iter(lines), None):
        out = " ".join(f'--column "out={each.name}"' for each in money)
        raise BadInput(
            f'{source.name} has a column "{doubts[0].name}", but no amount has a minus sign.',
            f'If the rows are spending, add {out}. If they are income, write "in" for "out".',
        )
    return {}


def _is_headed(column: Column) -> bool:
    """Whether its header is one for directions, such as "Type" or "In/Out"."""
    return column.says("direction", "type", "kind", "action", "operation", "sign") or "/" in column.name


def _hints_at_spending(column: Column, words: Collection[str]) -> bool:
    """Such as two unknown words in a column with no other use, ticks under "Spent?", or "Income" among other words."""
    is_spare = column.role == UNUSED and not column.says("loot", "treasure", "item", "items")
    is_spare = is_spare and all(word.replace(" ", "").isalpha() for word in words)
    headed = _is_headed(column)
    paired = len(words) == 2 and (headed or is_spare or way_in_phrase(words_in(column.name)) == OUT)
    has_costs = (headed or column.says("category")) and any(map(_COSTS.match, words))
    return paired or has_costs or (len(words) > 1 and any(map(_TELLING.match, words)))


def _words_beside_amounts(
    columns: list[Column], money: list[Column], lines: Iterable[Line]
) -> tuple[dict[Column, Counter[str]], bool]:
    """How often each word of each column is beside an amount with no minus sign, and whether any amount has one."""
    unsigned: dict[Column, Counter[str]] = {each: Counter() for each in columns}
    signed = False
    for line in lines:
        amounts = [cell for each in money if _NOT_ZERO.search(cell := line.cell(each.at))]
        if amounts and kind_of(line.cells) is not Kind.TOTAL:
            minus = any(map(_MINUS.search, amounts))
            signed = signed or minus
            for column, words in unsigned.items():
                word = line.cell(column.at)
                words[word if word in words or len(words) < MOST_WORDS else ""] += 0 if minus else 1
    return unsigned, signed


def _ways(column: Column, words: Collection[str]) -> dict[str, str]:
    """A phrase such as "Cash withdrawal" counts only in a column that has both ways, since "Lost Mine" is a place."""
    for come, go in _INITIALS if _is_headed(column) or column.role == "direction" else ():
        if set(map(label, words)) - {""} == {come, go}:
            return {word: IN if label(word) == come else OUT for word in words if label(word)}
    # With no plus sign in its column, a dash is an empty cell.
    parts = {word: words_in(word) for word in words if "+" in words or words_in(word) != ["-"]}
    parts = {word: [_LIKE.get(part, part) for part in parts[word]] for word in parts}
    beside = [" ".join(each) for each in parts.values()]
    whole = {word: way for word in parts if (way := way_of(" ".join(parts[word]), beside))}
    phrases = {word: way for word in parts if (way := way_in_phrase(parts[word], beside))}
    prose = column.role in ("for", "notes") and len(phrases) < len(words)
    return phrases if len(set(phrases.values())) == 2 and not prose else whole
