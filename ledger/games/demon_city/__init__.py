"""Demon City: the Horror's Deck and fate cards."""

from ledger.registry import Game

MEANINGS, REWARDS = "horror-meanings", "horror-rewards"

GAME = Game(
    rules=1,
    parts=("horror", "fate"),
    tables={MEANINGS: "meanings.toml"},
    hooks={"on_retire": "offers", "on_table": "texts"},
)
