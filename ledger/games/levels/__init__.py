"""T13's success and failure levels."""

from ledger.registry import Game, Setting

GAME = Game(
    rules=1,
    parts={"levels": ("result", "actions")},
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
)
