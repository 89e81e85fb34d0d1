"""Prodigy's card mechanics."""

from ledger.parts import Part
from ledger.registry import Detail, Game, OnTable, Setting

TIERS = range(11)
CONTEST_SKILLS = ("caravanner", "mechanist", "ritual", "wildcrafter", "wrangler")
CRAWL_TABLE, ATTRIBUTE_TABLE, MONTH_TABLE = "crawl", "tarot-attributes", "tarot-months"


def _on_table() -> OnTable:
    from ledger.games.prodigy.table_checks import on_table

    return on_table


GAME = Game(
    parts={
        "cardplay": Part(aggregates=["cardplay.attempt"]),
        "persuasion": Part(aggregates=["persuasion.persuasion"], actions=["persuasion.actions"]),
        "contest": Part(aggregates=["contest.contest"], actions=["contest.actions"]),
        "tarot": Part(aggregates=["tarot.pc_reading"], actions=["tarot.actions"]),
        "crawl": Part(aggregates=["crawl.journey"], actions=["crawl.actions"]),
    },
    settings=(
        Setting(
            "persuasion.trump", "any", "P5: whether a trump must match or exceed a trump.", ("any", "outrank")
        ),
        Setting(
            "persuasion.spades", "post", "P10: whether J, Q, K remove 2, 3, 4 or 2, 2, 3.", ("post", "table")
        ),
        Setting(
            "persuasion.diamonds",
            "set",
            "P7: whether a diamond is paid for once set against a card, or once played.",
            ("set", "played"),
        ),
    ),
    skills=dict.fromkeys(("orator", "grokist", "ascetic", "combatant", "bellringer", *CONTEST_SKILLS), TIERS),
    details=(Detail("companions", "How many stand with an NPC (P8).", range(1001)),),
    tables={
        CRAWL_TABLE: "crawl/encounters.toml",
        ATTRIBUTE_TABLE: "tarot/attributes.toml",
        MONTH_TABLE: "tarot/months.toml",
    },
    claims=[f"{part}/claims.toml" for part in ("cardplay", "contest", "crawl", "persuasion", "tarot")],
    on_table=_on_table,
)
