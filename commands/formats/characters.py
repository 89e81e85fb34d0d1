"""Characters from a spreadsheet, one a row."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from commands.formats.amounts import SAVE_AGAIN, Amounts
from commands.formats.counts import number_in, whole
from commands.formats.grid import BLANKS, Line, label, tidy
from commands.formats.items import Thing, gear_in, warn_of_coins
from commands.formats.layout import NAME, UNUSED, Column, Layout, read_each, read_list
from commands.formats.money.columns import AMOUNT, BALANCE, PRICE_WORDS, money_column
from commands.formats.source import Source, some
from ledger.cards.card_parser import TAROT_CARDS
from ledger.errors import BadInput, choose, did_you_mean, within
from ledger.folding import fold
from ledger.money.coins import Coinage
from ledger.play.characters import all_details, game_skills
from ledger.world.names import PEOPLE
from projections.documents.templates import say

HEADINGS = {
    NAME: ("character name", "pc name", "npc name", "character", "name|pc|npc"),
    "player": ("player( name)?|played by",),
    "kind": ("kind|pc/npc", "type"),
    "party": ("party",),
    "skills": ("skills",),
    "about": ("about|description",),
    "heart": ("heart( card)?",),
    "level": ("(character )?level|lvl",),
}
SKILL, PURSE, COUNTER, GEAR, FIELD = "skill", "purse", "counter", "gear", "field"
KINDS = {"pc": "pc", "npc": "npc", "player": "pc", "player character": "pc", "non-player character": "npc"}
# These also stand for passive perception, spell points and the like.
DOUBTFUL_COINS = ("pp", "ep", "sp", "cp")
KIT = ("gear", "equipment", "inventory", "items", "things", "possessions", "magic items", "loot", "weapons")
# Only under these is "9/14" a number and its maximum. Elsewhere it may be a fraction or a date.
WITH_MAXIMUM = ("hp", "hit points", "health", "stamina", "mana", "stress", "wounds", "spell slots")
UNSAID = (*BLANKS, "n/a", "?")
USUAL_HEADINGS = ("player", "class", "race", "level", "xp", "hp", "ac", "str", "gold", "gear")
ROW_NUMBERS = ("#", "no", "no.", "id", "row")
PRIVATE = re.compile(r"\b(secrets?|hidden|private|gm|dm|e-?mail|phone)\b")


class Character(NamedTuple):
    row: int
    name: str
    kind: str | None
    party: str
    skills: dict[str, int]
    details: dict[str, Any]
    purse: int
    # Each value, and any maximum.
    counters: dict[str, tuple[int, int | None]]
    gear: list[Thing]
    fields: dict[str, str]


class _Header(Layout):
    def __init__(self, line: Line) -> None:
        super().__init__(line)
        self.match(HEADINGS).match({name: (name,) for name in all_details()})

    @property
    def score(self) -> int:
        """Even with no name, or the "PC" in a row under it would pass for the heading of the names."""
        return len(self.at)

    def is_total(self, line: Line, *, is_last: bool) -> bool:
        """Someone may be called Sum."""
        return super().is_total(line, is_last=is_last) and (is_last or label(line.first) != "sum")


class Roster:
    """`skills` are the headers of further columns that hold a skill, and `skip` of those to leave out."""

    def __init__(
        self, source: Source, coinage: Coinage, skills: list[str], skip: list[str], decimal: str | None
    ) -> None:
        layout, rows = read_list(source, _Header, "name,player,level,purse")
        if sum(label(layout.cell(row, NAME)) in USUAL_HEADINGS for row in rows) > 1:
            raise BadInput(
                f"{source.name} has a column for each character, not a row.",
                "Copy it to a new sheet with Paste Special, transposed.",
            )
        layout.require(source, skills + skip)
        self.layout, named_by = layout, layout.cell(layout.header, NAME)
        self._kind = KINDS.get(label(named_by).split()[0])
        # Beside "Character", a plain "Name" is the player's.
        if label(named_by) in HEADINGS[NAME] and NAME in map(label, layout.header.cells):
            layout.match({"player": (NAME,)})
            source.warn(f'The characters are named by "{named_by}", and not by "Name".')
        for column in layout.having("kind"):
            # "Type" may as well be a kind of creature.
            if column.says("type") and not any(fold(row.cell(column.at)) in KINDS for row in rows):
                layout.give(column, UNUSED)
        for column in layout.having(UNUSED):
            if label(column.name) in (*game_skills(), *map(label, skills)):
                layout.give(column, SKILL)
        _fit_purse(source, coinage, layout)
        _fit_the_rest(source, layout, rows, skip)
        self._amounts = Amounts(source, coinage, rows, layout.having(PURSE), decimal)
        self.characters = read_each(source, rows, self._character)
        first_rows: dict[str, int] = {}
        for each in self.characters:
            if (twin := first_rows.setdefault(fold(each.name), each.row)) != each.row:
                raise source.fault(each.row, f"{each.name} is in row {twin} too.")
            warn_of_coins(source, coinage, each.gear)

    def _character(self, line: Line) -> Character:
        def under(role: str) -> list[tuple[Column, str]]:
            cells = ((column, line.cell(column.at)) for column in self.layout.having(role))
            return [(column, cell) for column, cell in cells if cell not in BLANKS]

        cells = self.layout.filled(line)
        tiers = {label(column.name): whole(cell, label(column.name)) for column, cell in under(SKILL)}
        purse = sum(self._amounts.read(cell, column.coin) for column, cell in under(PURSE))
        if purse < 0:
            raise BadInput(
                "A purse cannot start below zero.", say("Leave it empty, and record the debt with `pay`.")
            )
        kind = self._kind
        if typed := cells.get("kind"):
            kind = KINDS.get(fold(typed).strip(".")) or choose(typed, PEOPLE, "kind of character")
        return Character(
            line.number,
            tidy(cells[NAME]),
            kind,
            cells.get("party", ""),
            tiers | dict(map(_skill, filter(str.strip, re.split("[,;|\n]", cells.get("skills", ""))))),
            {name: _detail(name, cells[name]) for name in all_details() if name in cells},
            purse,
            {column.name: count for column, cell in under(COUNTER) if (count := _count(column, cell))},
            [thing for _, cell in under(GEAR) for thing in gear_in(cell)],
            {label(column.name): tidy(cell) for column, cell in under(FIELD)},
        )


def _fit_purse(source: Source, coinage: Coinage, layout: Layout) -> None:
    columns = (each for each in layout.having(UNUSED) if not each.says(*PRICE_WORDS))
    found = {each: money_column(coinage, re.sub("(?i)purse|^coins$", "money", each.name)) for each in columns}
    role = AMOUNT if any(money and money.role == AMOUNT for money in found.values()) else BALANCE
    coins = {each: money.coin for each, money in found.items() if money and money.role == role}
    doubtful = set(DOUBTFUL_COINS if len(coins) > 1 else ["pp"]) - {coinage.shown[0]}
    for column, coin in coins.items():
        if label(column.name) in doubtful and all(abs(other.at - column.at) != 1 for other in coins):
            source.warn(f'"{column.name}" is not beside other coins, so it is not taken for money.')
        else:
            layout.give(column, PURSE, coin)
    taken = [each.coin for each in layout.having(PURSE)]
    if len(taken) > 1 and (None in taken or len(set(taken)) < len(taken)):
        names = some([f'"{name}"' for name in layout.names(PURSE)])
        raise BadInput(
            f"In {source.name}, {names} may hold the same money.", "Rename or remove all but the purse."
        )


def _fit_the_rest(source: Source, layout: Layout, rows: Sequence[Line], skip: Sequence[str]) -> None:
    """Of the columns that no game knows, numbers are counters, gear is items, and the others are fields."""
    taken = {"", *all_details(), *ROW_NUMBERS, *map(label, skip)}
    for column in layout.having(UNUSED):
        name = label(column.name)
        if name not in taken and (guess := did_you_mean(name, [*game_skills(), *all_details()], 0.8)):
            source.warn(f'No game uses the column "{column.name}". {guess}')
        cells = {row.number: cell for row in rows if label(cell := row.cell(column.at)) not in UNSAID}
        if not cells or name in taken:
            continue
        taken.add(name)
        words = [row for row, cell in cells.items() if _count(column, cell) is None]
        if PRIVATE.search(name):
            source.warn(
                f'"{column.name}" is left out, since every player can read a sheet. Rename it to bring it in.'
            )
        elif not words or name in KIT:
            layout.give(column, GEAR if words else COUNTER)
        elif formulas := [row for row in words if cells[row].startswith("=")]:
            raise source.fault(formulas[0], f'"{column.name}" is a formula with no result.', SAVE_AGAIN)
        else:
            layout.give(column, FIELD)
            if len(words) < len(cells):
                source.warn(
                    f'"{column.name}" is kept as text, not as a counter: row {words[0]} has "{cells[words[0]]}".'
                )


def _count(column: Column, cell: str) -> tuple[int, int | None] | None:
    """A counter's value, and any maximum. With a 0 in front, as in "007", digits are a label."""
    match [None if re.match(r"\W*0\d", part) else number_in(part) for part in cell.split("/")]:
        case [int(value)]:
            return value, None
        case [int(value), int(most)] if label(column.name) in WITH_MAXIMUM:
            return value, most
    return None


def _skill(pair: str) -> tuple[str, int]:
    if not (match := re.fullmatch(r"(.+?)\s*[=:( ]\s*([+-]?[0-9]{1,9})\)?", pair.strip())):
        raise BadInput(
            f'"{pair.strip()}" is not a skill and its tier.', 'Write them like "orator=2, grokist=1".'
        )
    return fold(match[1]), int(match[2])


def _detail(name: str, cell: str) -> Any:
    allowed = all_details()[name].choices
    if isinstance(allowed, range):
        return within(whole(cell, name), allowed[0], allowed[-1], f"The {name}")
    if name == "heart":
        return TAROT_CARDS.card(cell)
    if name == "alignment":
        # Of "Chaotic Good" or "CG", only the side of law and chaos matters to a game here.
        word = re.split("[ -]", fold(cell).removeprefix("true "))[0]
        word = {"tn": "n"}.get(word, word[0] if re.fullmatch("[lnc][gne]", word) else word)
        return choose(word, allowed or (), name)
    return cell
