"""Foraging for a restaurant, on a grid of face-down cards."""

from ledger.registry import Game, Setting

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

GAME = Game(
    parts=("explore", "pantry"),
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
    hooks={"on_table": "prompts"},
    kinds={"portions": "basket"},
)
