"""Demon City: the Horror's Deck and fate cards."""

from ledger.parts import Part
from ledger.registry import Game, OnRetire, OnTable, Setting

MEANINGS, REWARDS = "horror-meanings", "horror-rewards"


def _on_retire() -> OnRetire:
    from ledger.games.demon_city.offers import on_retire

    return on_retire


def _on_table() -> OnTable:
    from ledger.games.demon_city.texts import on_table

    return on_table


GAME = Game(
    parts={
        "horror": Part(
            aggregates=["case", "scene"], actions=["casework", "clash", "combat", "divination", "triggers"]
        ),
        "fate": Part(aggregates=["fate", "offers"], actions=["rewards"]),
    },
    settings=(Setting("fate.limit", "1", "H5: how many fate cards a PC may hold.", range(1, 11)),),
    tables={MEANINGS: "meanings.toml"},
    on_retire=_on_retire,
    on_table=_on_table,
)
