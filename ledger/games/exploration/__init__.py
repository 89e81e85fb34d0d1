"""Foraging for a restaurant, on a grid of face-down cards."""

from ledger.parts import Part
from ledger.registry import ChangeOfKind, Game, OnTable, Setting

TABLES = (
    "ingredients",
    "social",
    "events",
    "bosses",
    "quests",
    "merchants",
    "complications",
    "rewards",
    "orders",
)


def _on_table() -> OnTable:
    from ledger.games.exploration.prompts import on_table

    return on_table


def _portions() -> ChangeOfKind:
    from ledger.games.exploration.basket import change_portions

    return change_portions


GAME = Game(
    parts={
        "explore": Part(
            aggregates=["job", "restaurant"], actions=["actions", "encounters", "merchants", "restaurant"]
        ),
        "pantry": Part(aggregates=["pantry"], actions=["pantry"]),
    },
    settings=(
        Setting("explore.hearts_bonus", "0", "E3: what is added to the d20 for a heart.", range(11)),
        Setting(
            "explore.tier_penalty",
            "2",
            "E4, house default: what each tier above 1 takes off a roll for a boss or a side quest.",
            range(11),
        ),
    ),
    skills=dict.fromkeys(("combat", "foraging", "social"), range(-1000, 1001)),
    tables={f"explore-{name}": f"tables/{name}.toml" for name in TABLES},
    on_table=_on_table,
    kinds={"portions": _portions},
)
