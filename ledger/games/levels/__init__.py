"""T13's success and failure levels."""

from ledger.parts import Part
from ledger.registry import Detail, Game, Setting

GAME = Game(
    parts={
        "levels": Part(aggregates=["result"], actions=["actions"]),
    },
    settings=(
        Setting(
            "levels.borderline",
            "pass",
            "L1: what a score exactly on the difficulty is.",
            ("pass", "stalemate"),
        ),
        Setting(
            "levels.numerology",
            "false",
            "L4: whether a roll's digits are matched with Geometry and Nemesis.",
            ("false", "true"),
        ),
    ),
    details=(
        Detail("geometry", "Their Geometry number, 1 to 13 (L4).", range(1, 14)),
        Detail("nemesis", "Their Nemesis number, 1 to 13 (L4).", range(1, 14)),
    ),
)
