"""Finding what says which way the money went: a column of words such as Deposit and Withdraw, or else headings."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from commands.formats.counts import number_in
from commands.formats.grid import Line, label, words_in
from commands.formats.layout import UNUSED, Column
from commands.formats.money.cells import amounts_in, has_minus
from commands.formats.money.columns import AMOUNT, IN, MONEY, OUT, UNPAID, MoneyLayout, way_in_phrase, way_of
from commands.formats.money.sections import turns_in
from commands.formats.money.sums import Kind, kind_of
from commands.formats.source import Source
from ledger.errors import BadInput
from projections.documents.templates import say
from projections.documents.text import join

# A column with more different cells than this is free text.
MOST_WORDS = 1000
# Words for a way that are too loose to head a column of money.
_LIKE = {
    **dict.fromkeys(("sells", "selling", "earning", "looting", "rewards", "profit", "plus"), IN),
    **dict.fromkeys(("buys", "buying", "withdraws", "shopping", "upkeep", "minus"), OUT),
}
# A letter alone tells nothing: D is a deposit beside W, but a debit beside C. The way in comes first.
_INITIALS = (*map(tuple, ("dw", "cd", "sb", "ie", "io", "↑↓", "▲▼")), ("1", "-1"))
_COSTS = re.compile(r"(?i)(supplies|lodging|food|rent|tax|taxes|fees?|bribes?|tolls?|donations?|repairs?)$")
_TICKS = {"x", "y", "yes", "true", "1", "✓", "✔"}
_CROSSES = {"", "n", "no", "false", "0"}
_ABOUT_SPENDING = re.compile(r"(?i)expens|spending|purchases|outgoings")
_TELLING = re.compile(r"(?i)(income|deposit)$|(bought|buy|purchased?|spent|withdr[ae]w)\b")


class Directions(NamedTuple):
    # The way for each word in the column of directions.
    ways: Mapping[str, str] = {}
    turns: Sequence[int] = ()

    def reverses(self, row: int) -> bool:
        """Whether the heading over this row goes against its column."""
        return bisect(self.turns, row) % 2 == 1


def fit_direction(
    source: Source, layout: MoneyLayout, titles: Iterable[Line], lines: Iterable[Line]
) -> Directions:
    """Gives the column of directions its role, if there is one. `titles` are the rows over the header."""
    money = layout.having(*MONEY)
    if (layout.is_transfers or len({each.role for each in money}) > 1) and "direction" not in layout.at:
        return Directions()
    headless = [
        Column(at, f"column {at + 1}") for at, cell in enumerate([*layout.header.cells, ""]) if not cell
    ]
    spare = [*layout.having(UNUSED), *headless, *layout.guessed("for", "notes")]
    unsigned, signed = _words_beside_amounts(layout.having("direction") or spare, money, lines)
    assumed, found, doubtful = OUT if money[0].role == OUT else IN, [], []
    is_loot = all(each.role == IN or each.says("value", "worth") for each in money)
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
        elif changing or (
            not signed and assumed == IN and _may_be_directions(column, words, is_loot=is_loot)
        ):
            doubtful.append(column)
    if found:
        column, ways = max(found, key=lambda each: len(set(each[1].values())))
        # A purpose stays one.
        layout.give(column._replace(role=UNUSED), "direction")
        # A "Cost" beside "bought" and "sold" goes either way.
        for each in money if len({each.role for each in money}) == 1 else ():
            layout.give(each, AMOUNT)
        return Directions(ways)
    for column in doubtful:
        remedy = (
            'head it "Direction"'
            if column in headless
            else say('give `--column "direction={}"`', column.name)
        )
        source.warn(say('If "{}" says which way the money went, {}.', column.name, remedy))
    turns = turns_in(source, layout, chain(titles, lines), assumed, signed=signed)
    if not (signed or turns) and layout.guessed(AMOUNT) and any(lines):
        _doubt_that_all_came_in(source, layout)
    return Directions(turns=turns)


def _doubt_that_all_came_in(source: Source, layout: MoneyLayout) -> None:
    money = layout.having(*MONEY)
    out = join(" ", (say('`--column "out={}"`', each.name) for each in money))
    # Read as they stand, unsigned amounts beside "Paid to" or under "Price" would all come in.
    if doubts := layout.having("to") or [each for each in money if each.says("price")]:
        raise BadInput(
            f'{source.name} has a column "{doubts[0].name}", but no amount has a minus sign.',
            say('If the rows are spending, add {}. If they are income, write "in" for "out".', out),
        )
    if _ABOUT_SPENDING.search(source.title):
        source.warn(
            say("No amount has a minus sign, so every row is income. If they are spending, add {}.", out)
        )


def _is_headed(column: Column) -> bool:
    """Whether its header is one for directions, such as "Type" or "In/Out"."""
    return column.says("direction", "type", "kind", "action", "operation", "sign") or "/" in column.name


def _may_be_directions(column: Column, words: Collection[str], *, is_loot: bool) -> bool:
    """Whether it sorts the rows into a few kinds, of which some may be spending. Loot has kinds too, such as gems."""
    is_sorting = _is_headed(column) or column.says("category") or way_in_phrase(words_in(column.name)) == OUT
    if is_sorting and any(map(_COSTS.match, words)):
        return True
    if len(words) < 2 or all(way_in_phrase(words_in(word)) == IN for word in words):
        return False
    is_spare = column.role == UNUSED and not column.says("loot", "treasure", "item", "items")
    # A row that is marked as not paid gets a warning of its own.
    is_spare = is_spare and UNPAID.isdisjoint(map(str.lower, words))
    is_spare = is_spare and ("-1" in map(_mark, words) or not any(map(str.isdecimal, "".join(words))))
    if len(words) == 2 and (is_sorting or is_spare):
        return True
    return (is_sorting and not is_loot) or any(map(_TELLING.match, words))


def _words_beside_amounts(
    columns: list[Column], money: list[Column], lines: Iterable[Line]
) -> tuple[dict[Column, Counter[str]], bool]:
    """How often each word of each column is beside an amount with no minus sign, and whether any amount has one."""
    unsigned: dict[Column, Counter[str]] = {each: Counter() for each in columns}
    signed = False
    for line in lines:
        if (amounts := amounts_in(money, line)) and kind_of(line.cells) is not Kind.TOTAL:
            minus = has_minus(amounts)
            signed = signed or minus
            for column, words in unsigned.items():
                word = line.cell(column.at)
                words[word if word in words or len(words) < MOST_WORDS else ""] += 0 if minus else 1
    return unsigned, signed


def _mark(cell: str) -> str:
    """A letter, a tick or a number, in one spelling."""
    number = number_in(cell.strip("()-−"))
    return label(cell) if number is None else str(-number if has_minus([cell]) else number)


def _ways(column: Column, words: Collection[str]) -> dict[str, str]:
    """A phrase such as "Cash withdrawal" counts only in a column that has both ways, since "Lost Mine" is a place."""
    marks = {word: _mark(word) for word in words}
    for come, go in _INITIALS if _is_headed(column) or column.role == "direction" else ():
        if set(marks.values()) - {""} == {come, go}:
            return {word: IN if mark == come else OUT for word, mark in marks.items() if mark}
    ticked = way_in_phrase(words_in(column.name))
    if ticked and column.role == "direction" and set(marks.values()) <= _TICKS | _CROSSES:
        crossed = IN if ticked == OUT else OUT
        return {word: ticked if mark in _TICKS else crossed for word, mark in marks.items()}
    # With no plus sign in its column, a dash is an empty cell.
    parts = {word: [_LIKE.get(part, part) for part in words_in(word)] for word in words}
    if ["+"] not in parts.values():
        parts = {word: each for word, each in parts.items() if each != ["-"]}
    beside = [" ".join(each) for each in parts.values()]
    whole = {word: way for word in parts if (way := way_of(" ".join(parts[word]), beside))}
    phrases = {word: way for word in parts if (way := way_in_phrase(parts[word], beside))}
    prose = column.role in ("for", "notes") and len(phrases) < len(words)
    return phrases if len(set(phrases.values())) == 2 and not prose else whole
