"""E5: reading the game's tables, whether the GM's own or the house defaults."""

import re
from typing import NamedTuple

from ledger.chance.rolling import roll
from ledger.effects.applying import check_effects, effects_are_applied
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.games.exploration import rules
from ledger.games.exploration.portions import MOST_PORTIONS, read_portions, totalled
from ledger.money.purse import coinage
from ledger.tables.table import Found, Table, table_named
from ledger.world.names import fold

PREFIX = "explore-"
TABLE_OF = {
    rules.INGREDIENTS: "ingredients",
    rules.SOCIAL: "social",
    rules.EVENT: "events",
    rules.BOSS: "bosses",
    rules.QUEST: "quests",
    rules.MERCHANT: "merchants",
}


class Prompt(NamedTuple):
    """What a row says, if the table has one."""

    text: str | None
    house_default: bool


class RolledPrompt(NamedTuple):
    total: int
    text: str | None
    house_default: bool


class Wares(NamedTuple):
    """E6: so many portions at `each`, and one of the goods at `price`, whose effects are `grants`."""

    portions: int
    each: int
    goods: str
    price: int
    grants: str


def prompt_for(view: View, card: str) -> Found | None:
    """A row is keyed by the card itself or by its number. The GM's rows come before the house's."""
    table, number = table_named(view, PREFIX + TABLE_OF[rules.kind_of_card(card)]), rules.number_of(card)
    keys: list[str | int] = [card, number, *(("a", "ace") if card.startswith("A") else ())]
    found = (row for row in map(table.find, keys) if row)
    return min(found, key=lambda row: row.house_default, default=None)


def described(found: Found | None) -> Prompt:
    return Prompt(found.text, found.house_default) if found else Prompt(None, False)


def roll_on(decision: Decision, name: str) -> tuple[int, Found | None]:
    """The total of a roll on one of the game's tables, and its row."""
    table = table_named(decision, PREFIX + name)
    total = roll(decision, str(table.dice), f"the table {table.name}").total
    return total, table.find(total)


def prize_in(row: dict[str, str]) -> int:
    """The portions that a boss guards or a side quest pays."""
    cell = row.get("portions", "").strip() or "0"
    if not re.fullmatch(r"[0-9]{1,7}", cell) or int(cell) > MOST_PORTIONS:
        raise BadInput(f'Portions are a whole number up to {MOST_PORTIONS:,}, not "{cell}".')
    return int(cell)


def needs_in(row: dict[str, str]) -> dict[str, int]:
    """What an order needs for each star."""
    return totalled(read_portions(row.get("needs", "")))


def wares_in(view: View, row: dict[str, str]) -> Wares | None:
    """What a merchant sells, if the row gives any price."""
    each, price = (coinage(view).parse(row[name]) if row.get(name) else 0 for name in ("each", "price"))
    if not (each or price):
        return None
    if price and not row.get("goods"):
        raise BadInput('It has a price, and no "goods".')
    if each and not row.get("portions"):
        raise BadInput('It has a price for each portion, and does not say how many "portions" there are.')
    check_effects(view, row.get("grants", ""))
    return Wares(
        prize_in(row) if each else 0, each, row["goods"] if price else "", price, row.get("grants", "")
    )


def on_table(decision: Decision, table: Table) -> None:
    """Refuse a table when it comes in, rather than in the middle of a job."""
    name = fold(table.name)
    for row in table.own:
        try:
            if name in (f"{PREFIX}bosses", f"{PREFIX}quests"):
                prize_in(row)
            elif name == f"{PREFIX}orders":
                needs_in(row)
            elif name == f"{PREFIX}merchants" and effects_are_applied(decision):
                wares_in(decision, row)
            flip = fold(row.get("flip", "")) if name.startswith(PREFIX) else ""
            if flip not in ("", rules.FARTHEST, rules.NEXT) and effects_are_applied(decision):
                raise BadInput(f'The card to flip is "{rules.FARTHEST}" or "{rules.NEXT}", not "{flip}".')
        except BadInput as error:
            raise BadInput(f"Row {row['key']} of {table.name}: {error.message}", error.advice) from None
