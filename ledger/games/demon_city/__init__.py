"""Demon City: the Horror's Deck and fate cards."""

from ledger.registry import Game, Setting

MEANINGS, REWARDS = "horror-meanings", "horror-rewards"

GAME = Game(
    parts=("horror", "fate"),
    settings=(Setting("fate.limit", "1", "H5: how many fate cards a PC may hold.", range(1, 11)),),
    tables={MEANINGS: "meanings.toml"},
    hooks={"on_retire": "offers", "on_table": "texts"},
)
