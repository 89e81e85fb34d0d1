"""Demon City: the Horror's Deck and fate cards."""

from ledger.registry import Game

MEANINGS, REWARDS = "horror-meanings", "horror-rewards"

GAME = Game(
    rules=1,
    parts={
        "horror": ("case", "scene", "casework", "combat", "triggers", "readings"),
        "fate": ("fate", "offers", "rewards"),
    },
    tables={MEANINGS: "meanings.toml"},
    hooks={"on_retire": "offers", "on_table": "texts"},
)
