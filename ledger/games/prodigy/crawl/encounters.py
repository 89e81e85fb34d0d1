"""C1: what a card brings on the road."""

from typing import NamedTuple

from ledger.cards.tarot import TAROT
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.games.prodigy import CRAWL_TABLE
from ledger.tables.table import Table, table_named
from ledger.world.names import fold

BOGINKY = "boginky"
HAZARDS = (BOGINKY, "spirits", "delay", "catastrophe", "accident")
# What people write in a spreadsheet's cell to say that there is none.
NO_HAZARD = ("", "-", "–", "—", "none", "n/a")


class Encounter(NamedTuple):
    text: str
    hazard: str | None
    house_default: bool


def check_tarot_keys(table: Table) -> None:
    """Refuse a table unless each of its own rows is for a different tarot card."""
    keys = [row["key"] for row in table.own]
    for key in keys:
        if key not in TAROT:
            raise BadInput(
                f'"{key}" in the table {table.name} is not a tarot card.',
                'Name each like "The Moon" or "7 of Swords".',
            )
        if keys.count(key) > 1:
            raise BadInput(f"The table {table.name} has {key} twice.", "Keep one row for each card.")


def encounters(view: View, name: str) -> dict[str, Encounter]:
    """Every card's. One that the named table lacks comes from the table `crawl`, and then its house default."""
    named, usual = table_named(view, name), table_named(view, CRAWL_TABLE)
    if not (named.own or named.house):
        raise BadInput(f'There is no table "{name}".', Remedy("crawl.list_tables"))
    if named.house and fold(name) != CRAWL_TABLE:
        raise BadInput(f"The table {name} is not one of encounters.")
    check_tarot_keys(named)
    found = {}
    for rows in (usual.house, usual.own, named.own):
        for row in rows:
            hazard = fold(row.get("hazard", ""))
            found[row["key"]] = Encounter(
                row["text"], None if hazard in NO_HAZARD else hazard, rows is usual.house
            )
    return found


def effects_of(view: View, name: str, card: str) -> str:
    """G17: those of the row that gives this card's encounter."""
    found = table_named(view, name).find(card) or table_named(view, CRAWL_TABLE).find(card)
    return found.applies if found else ""


def hazards_in(table: dict[str, Encounter]) -> list[str]:
    """The usual hazards, and any others that the table names."""
    return list(dict.fromkeys((*HAZARDS, *(each.hazard for each in table.values() if each.hazard))))
