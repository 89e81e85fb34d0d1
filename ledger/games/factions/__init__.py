"""Faction play for Dungeon Crawl Classics."""

from ledger.parts import Part
from ledger.registry import Detail, Game, OnRetire, Setting

SWITCH = ("false", "true")
MEANINGS = "faction-meanings"


def _on_retire() -> OnRetire:
    from ledger.games.factions.faction import on_retire

    return on_retire


GAME = Game(
    parts={
        "faction": Part(
            aggregates=["assets", "faction", "stories", "traits", "turn"],
            actions=["assets", "disbanding", "faction", "feud", "opening", "play", "stories", "traits"],
        ),
    },
    settings=(
        Setting(
            "faction.gm_rolls", "false", "F2: whether the GM rolls for the size of their hand too.", SWITCH
        ),
        Setting(
            "faction.ante",
            "per_hand",
            "F3: whether the ante is paid once, or for each trick.",
            ("per_hand", "per_trick"),
        ),
        Setting("faction.diamonds", "false", "F3: whether a winning diamond returns twice the ante.", SWITCH),
    ),
    details=(
        Detail("alignment", "lawful, neutral or chaotic (F2).", ("lawful", "neutral", "chaotic")),
        Detail("level", "Their level (F1).", range(101)),
    ),
    tables={MEANINGS: "meanings.toml"},
    on_retire=_on_retire,
)
