"""Prodigy's card mechanics."""

from ledger.registry import Game, Setting

TIERS = range(11)

GAME = Game(
    rules=2,
    parts={
        "cardplay": ("cardplay.bout",),
        "persuasion": ("persuasion.attempt", "persuasion.actions"),
    },
    settings=(
        Setting(
            "persuasion.trump", "any", "P5: whether a trump must match or exceed a trump.", ("any", "outrank")
        ),
        Setting(
            "persuasion.spades", "post", "P10: whether J, Q, K remove 2, 3, 4 or 2, 2, 3.", ("post", "table")
        ),
    ),
    skills=dict.fromkeys(("orator", "grokist", "ascetic", "combatant"), TIERS),
)
