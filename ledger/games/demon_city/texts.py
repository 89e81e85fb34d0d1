"""H8: what a card means and what it rewards come from lookup tables."""

from collections.abc import Iterable

from ledger.cards.tarot import TAROT
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.games.demon_city import MEANINGS, REWARDS
from ledger.tables.table import Table, table_named
from ledger.world.names import fold


def reward_for(view: View, card: str) -> str | None:
    found = table_named(view, REWARDS).find(card)
    return found.text if found else None


def effects_of_reward(view: View, card: str) -> str:
    """G17: what the ledger applies when the card is used."""
    found = table_named(view, REWARDS).find(card)
    return found.applies if found else ""


def meaning_of(view: View, card: str) -> str:
    """What a card broadly implies. Every card has a house default."""
    found = table_named(view, MEANINGS).find(card)
    return found.text if found else ""


def check_tarot(cards: Iterable[str]) -> None:
    if unknown := [card for card in cards if card not in TAROT]:
        raise BadInput(
            f'"{unknown[0]}" is not a tarot card.', 'Write cards like "The Moon", "XVIII" or "7 of Swords".'
        )


def on_table(decision: Decision, table: Table) -> None:
    """A row under a misspelt card would never be found."""
    if fold(table.name) in (MEANINGS, REWARDS):
        check_tarot(row["key"] for row in table.own)
