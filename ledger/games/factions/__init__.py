"""Faction play for Dungeon Crawl Classics."""

from ledger.registry import Detail, Game, Setting

SWITCH = ("false", "true")
MEANINGS = "faction-meanings"

GAME = Game(
    parts=("faction",),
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
    hooks={"on_retire": "faction"},
)
