"""What each column of a sheet of characters is for."""

import re
from difflib import get_close_matches
from typing import Any

from commands.formats.amounts import SAVE_AGAIN, apart_from_coin
from commands.formats.counts import number_in, whole
from commands.formats.grid import BLANKS, label
from commands.formats.layout import NAME, UNUSED, Column, Layout
from commands.formats.money.sentences import amount_in
from commands.formats.plan import IGNORE, PRIVATE
from commands.formats.privacy import SECRET
from commands.formats.rows import Section, ask_role
from commands.formats.source import Source, numbered
from ledger.cards.card_parser import TAROT_CARDS
from ledger.errors import BadInput, choose, within
from ledger.folding import fold
from ledger.money.coins import Coinage
from ledger.play.characters import all_details, game_skills

HEADINGS = {
    NAME: (
        "(character|char|hero) name",
        "pc name",
        "npc name",
        "character",
        "name|pc|npc",
        "(player )?characters?|hero|adventurer|npcs|pcs",
        "scoundrel|investigator|travell?er|(shadow|edge)?runner|survivor|protagonist|crew ?member|party member",
    ),
    "player": ("player( name)?|played by",),
    "kind": ("kind|pc/npc|pc or npc", "type"),
    "party": ("party",),
    "skills": ("skills",),
    "about": ("about|description",),
    "heart": ("heart( card)?",),
    "level": ("(character )?level|lvl|lv",),
}
SKILL, PURSE, COUNTER, MOST, GEAR, FIELD = "skill", "purse", "counter", "maximum", "gear", "field"
KINDS = {"pc": "pc", "npc": "npc", "player": "pc", "player character": "pc", "non-player character": "npc"}
# These also stand for passive perception, spell points and the like.
DOUBTFUL_COINS = ("pp", "ep", "sp", "cp")
KIT = ("gear", "equipment", "inventory", "items", "things", "possessions", "magic items", "loot", "weapons")
# Only under these is "9/14" a number and its maximum. Elsewhere it may be a fraction or a date.
WITH_MAXIMUM = ("hp", "hit points", "health", "stamina", "mana", "stress", "wounds", "spell slots")
UNSAID = (*BLANKS, "n/a", "?")
_NOT_KEPT = re.compile(r"^(#|no\.?|id|row)$|\b(e-?mail|phone)\b")
_MONEY = (
    "purse",
    "money",
    "coins",
    "cash",
    "wealth",
    "funds",
    "amount",
    "current",
    "total",
    "balance",
    "carried",
    "on",
    "hand",
)
_AT_FIRST = {"starting", "start", "initial", "opening"}
_NOW, _MOST = re.compile(r"\b(current|curr?|now|left|remaining)\b\.?"), re.compile(r"\b(max|maximum)\b\.?")


def roles() -> tuple[str, ...]:
    return (
        *dict.fromkeys((*HEADINGS, *all_details())),
        SKILL,
        PURSE,
        COUNTER,
        MOST,
        GEAR,
        FIELD,
        SECRET,
        PRIVATE,
    )


def match(layout: Layout) -> None:
    layout.match(HEADINGS).match({name: (name,) for name in all_details()})


def counter_name(column: Column) -> str:
    """Such as HP, for "Current HP" and for "HP (max)"."""
    bare = re.sub(rf"(?i){_NOW.pattern}|{_MOST.pattern}", "", column.name.replace("_", " "))
    return re.sub(r"\([ /]*\)", "", bare).strip(" /-:") or column.name


def count_under(column: Column, cell: str) -> tuple[int, int | None] | None:
    """A counter's value, and any maximum. With a 0 in front, as in "007", digits are a label."""
    cell = re.sub(r"(?<=\d) ?\(.*\)$", "", cell)
    match [None if re.match(r"\W*0\d", part) else number_in(part) for part in cell.split("/")]:
        case [int(value)]:
            return value, None
        case [int(value), int(most)] if label(counter_name(column)) in WITH_MAXIMUM or value <= most > 8:
            return value, most
    return None


def skills_in(cell: str) -> dict[str, int]:
    found = {}
    for pair in filter(None, map(str.strip, re.split("[,;|\n]", cell))):
        if not (match := re.fullmatch(r"(.+?)\s*[=:( ]\s*([+-]?[0-9]{1,9})\)?", pair)):
            raise BadInput(f'"{pair}" is not a skill and its tier.', 'Write them like "orator=2, grokist=1".')
        found[fold(match[1])] = int(match[2])
    return found


def detail_in(name: str, cell: str) -> Any:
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


class Fitting:
    """Gives a role to each column that its header left open, and asks about those that are in doubt."""

    def __init__(self, source: Source, coinage: Coinage, section: Section) -> None:
        self._source, self._coinage, (self._layout, self._rows) = source, coinage, section
        self._fit_names()
        self._fit_purse()
        for column in self._layout.having(UNUSED):
            self._fit(column)
        for column in self._layout.having("skills", *all_details()):
            self._check(column)

    def _cells(self, column: Column) -> dict[int, str]:
        return {
            row.number: cell for row in self._rows if label(cell := row.line.cell(column.at)) not in UNSAID
        }

    def _ask(self, column: Column, cause: str, results: dict[str, str]) -> str:
        return ask_role(self._source, self._layout, column, cause, results | {IGNORE: "It is left out."})

    def _fit_names(self) -> None:
        layout = self._layout
        (named_by, *_), plain = (
            layout.having(NAME),
            [each for each in layout.having(UNUSED) if label(each.name) == NAME],
        )
        if plain and label(named_by.name) not in self._source.plan.told:
            results = {
                "player": f'It is the player, and "{named_by.name}" is the character.',
                NAME: "It is the character.",
            }
            is_players = "player" not in layout.at
            if (
                self._ask(
                    plain[0],
                    f'"{plain[0].name}" is beside "{named_by.name}".',
                    results if is_players else dict(reversed(results.items())),
                )
                == NAME
            ):
                layout.give(named_by, UNUSED)
        elif plain and "player" not in layout.at:
            layout.give(plain[0], "player")
        for column in layout.having("kind"):
            # "Type" may as well be a kind of creature.
            if label(column.name) not in self._source.plan.told and not KINDS.keys() & map(
                fold, self._cells(column).values()
            ):
                layout.give(column, UNUSED)

    def _fit_purse(self) -> None:
        layout, coinage = self._layout, self._coinage
        for column in layout.having(PURSE):
            layout.give(column, PURSE, apart_from_coin(coinage, column.name)[1])
        named = {
            each: apart_from_coin(coinage, re.sub("(?i)^coins?$", "money", each.name))
            for each in layout.having(UNUSED)
        }
        coins = {
            each: coin
            # What they have now comes before what they started with.
            for each, (words, coin) in sorted(named.items(), key=lambda pair: pair[0].says(*_AT_FIRST))
            if {*words} <= {*_MONEY, *_AT_FIRST} and (coin or {*words} & {*_MONEY[:6]})
        }
        for column, coin in coins.items():
            beside = [each for each in layout.having(PURSE) if None in (coin, each.coin) or coin == each.coin]
            is_alone = all(abs(other.at - column.at) != 1 for other in (*coins, *layout.having(PURSE)))
            is_doubtful = is_alone and label(column.name) in DOUBTFUL_COINS and coin != coinage.shown[0]
            if not any(re.search(r"[\d=#]", cell) for cell in self._cells(column).values()) or (
                is_doubtful and coin not in coinage.values
            ):
                continue
            layout.give(column, PURSE, coin)
            column = column._replace(role=PURSE, coin=coin)
            if is_doubtful:
                self._ask(
                    column,
                    f'"{column.name}" is not beside other coins.',
                    {COUNTER: "It is a counter.", PURSE: "It is money."},
                )
            elif beside:
                results = {FIELD: "It is only kept as text.", PURSE: "It is more money, and is added."}
                self._ask(column, f'"{column.name}" and "{beside[0].name}" may hold the same money.', results)
        for column, (words, coin) in named.items():
            cells = self._cells(column).values()
            is_headed = (coin and not column.says(*DOUBTFUL_COINS)) or {*words} & {*_MONEY[:6]}
            priced = [amount_in(coinage, cell) for cell in cells]
            is_priced = all(amount[-1:].isalpha() and not rest for rest, amount in priced)
            are_numbers = all(number_in(cell) is not None for cell in cells)
            if (
                cells
                and column not in coins
                and label(column.name) not in KIT
                and (is_priced or (is_headed and are_numbers))
            ):
                kept = {FIELD: "It is kept as text."} if is_priced else {COUNTER: "It is a counter."}
                cause = f'"{column.name}" may be money that they have.'
                layout.give(column, UNUSED, coin)
                self._ask(column._replace(coin=coin), cause, kept | {PURSE: "It goes into the purse."})

    def _fit(self, column: Column) -> None:
        """Numbers are counters, gear is items, and the others are fields."""
        name, cells = label(column.name), self._cells(column)
        if (
            not cells
            or _NOT_KEPT.search(name)
            or name in map(label, self._layout.names(COUNTER, FIELD, GEAR, *all_details()))
        ):
            return
        words = [row for row, cell in cells.items() if count_under(column, cell) is None]
        if formulas := [row for row in words if cells[row].startswith("=")]:
            raise self._source.fault(formulas[0], f'"{column.name}" is a formula with no result.', SAVE_AGAIN)
        as_text = {FIELD: "It is kept as text."}
        if name in game_skills():
            self._layout.give(column, SKILL)
        elif not words and (close := get_close_matches(name, game_skills(), 1, 0.8)):
            results = {SKILL: f"It is the skill {close[0]}.", COUNTER: "It is a counter."}
            self._ask(column, f'No game uses the column "{column.name}".', results)
        elif not words:
            self._layout.give(column, MOST if _MOST.search(name) and "/" not in name else COUNTER)
        elif name in KIT:
            self._layout.give(column, GEAR)
        elif 2 * len(words) <= len(cells) and name not in ("cr", "age"):
            results = {COUNTER: "It is a counter. What is no number is kept as text.", **as_text}
            self._ask(column, f'"{column.name}" has numbers, but not in {numbered(words)}.', results)
        else:
            self._layout.give(column, FIELD)

    def _check(self, column: Column) -> None:
        """Another game's level, alignment or skills may not be what the ledger's games mean by them."""
        unread = []
        for number, cell in self._cells(column).items():
            try:
                skills_in(cell) if column.role == "skills" else detail_in(column.role, cell)
            except BadInput:
                unread.append(number)
        if unread and label(column.name) not in self._source.plan.told:
            cause = f'What {numbered(unread)} has under "{column.name}" is not what the ledger means by that.'
            self._ask(
                column,
                cause,
                {
                    column.role: "What cannot be read is kept as text.",
                    FIELD: "The whole column is kept as text.",
                },
            )


def skill_named(column: Column) -> str:
    name = label(column.name)
    return next(iter(get_close_matches(name, game_skills(), 1, 0.8)), name)
