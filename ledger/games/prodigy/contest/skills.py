"""S2: each skill's table of failures. A GM's table of a skill's name replaces its rows, or adds the skill."""

import re
from collections.abc import Callable
from functools import cache

from ledger.cards.playing import STANDARD, SUITS, suit_of, value_of
from ledger.chance.notation import parse
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, choose
from ledger.games.prodigy import CONTEST_SKILLS
from ledger.games.prodigy.cardplay.attempt import ORATOR
from ledger.games.prodigy.cardplay.outcomes import Failure
from ledger.packaged import packaged_toml
from ledger.tables.rows import Row, rows_from
from ledger.tables.table import Found, OwnTable, Table, table_named
from ledger.world.names import fold

KEYS = (*SUITS.values(), *STANDARD)
KEYS_HINT = "A skill's table has a row for each of hearts, diamonds, clubs and spades, and may have rows for cards such as KH."
# Dice that are added together, with any number joined to them: "6d4", "2d4 + 1d6", "d6+1".
_POOL = r"[0-9]*d(?:[0-9]+|%)"
DICE = re.compile(rf"(?<!\w){_POOL}(?:\s*\+\s*{_POOL}|[-+*][0-9]+)*(?!\w)", re.IGNORECASE)


@cache
def _printed() -> dict[str, list[Row]]:
    written = packaged_toml(__package__, "failures.toml")
    return {skill: rows_from(rows) for skill, rows in written.items()}


def skill_names(view: View) -> list[str]:
    """The five printed skills, and each of the GM's tables that has a row for a suit."""
    own = (
        table.key for table in view.all(OwnTable) if any(row["key"] in SUITS.values() for row in table.rows)
    )
    return [name for name in dict.fromkeys((*CONTEST_SKILLS, *own)) if name != ORATOR]


def skill_called(view: View, typed: str) -> str:
    """The skill that was typed, whole or as a unique prefix."""
    if fold(typed) in (ORATOR, "persuasion", "persuade"):
        raise BadInput("Persuasion has rules of its own.", Remedy("contest.persuade"))
    if view.load(OwnTable, fold(typed)).rows:
        return fold(typed)
    try:
        return choose(typed, skill_names(view), "skill with a failure table called")
    except BadInput as error:
        raise BadInput(error.message, [*error.advice, Remedy("contest.add_skill")]) from None


def failure_table(view: View, skill: str) -> Table:
    """The game's printed rows stand where a house default would."""
    table = table_named(view, skill)._replace(house=_printed().get(skill, []))
    check_rows(table)
    if missing := [suit for suit in SUITS.values() if not table.find(suit)]:
        raise BadInput(f"The table {table.name} has no row for {' or '.join(missing)}.", KEYS_HINT)
    return table


def check_rows(table: Table) -> None:
    """Refuse a row whose key or dice could not be read in play."""
    for row in table.own:
        if row["key"] not in KEYS:
            raise BadInput(
                f'"{row["key"]}" in the table {table.name} is neither a suit nor a card of one.', KEYS_HINT
            )
        for notation in DICE.findall(row["text"]):
            try:
                parse(notation)
            except BadInput as error:
                raise BadInput(
                    f"In the row {row['key']} of the table {table.name}: {error.message}", error.advice
                ) from None


def _row_for(table: Table, card: str) -> Found | None:
    return table.find(card) or table.find(SUITS[suit_of(card) or ""])


def effects_of(table: Table, card: str) -> str:
    """S3: what the ledger applies when this card is undefeated."""
    found = _row_for(table, card)
    return found.applies if found else ""


def failure(table: Table, card: str, roll: Callable[[str], int]) -> Failure:
    """A card's own row, or else its suit's with its value as the intensity. Any dice in it are rolled."""
    found = _row_for(table, card)
    totals: list[int] = []

    def rolled(dice: re.Match[str]) -> str:
        totals.append(roll(dice[0]))
        return f"{totals[-1]} ({dice[0]})"

    text = DICE.sub(rolled, found.text if found else "")
    intensity = None if table.find(card) else value_of(card)
    if intensity:
        text += f", at intensity {intensity}"
    return Failure(card, text, intensity, totals[0] if totals else None)
