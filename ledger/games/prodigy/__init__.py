"""Prodigy's card mechanics."""

from ledger.registry import Game, Setting

TIERS = range(11)
CONTEST_SKILLS = ("caravanner", "mechanist", "ritual", "wildcrafter", "wrangler")
CRAWL_TABLE, ATTRIBUTE_TABLE, MONTH_TABLE = "crawl", "tarot-attributes", "tarot-months"

GAME = Game(
    rules=1,
    parts={
        "cardplay": ("cardplay.bout",),
        "persuasion": ("persuasion.attempt", "persuasion.actions"),
        "contest": ("contest.contest", "contest.actions"),
        "tarot": ("tarot.reading", "tarot.actions"),
        "crawl": ("crawl.journey", "crawl.actions"),
    },
    settings=(
        Setting(
            "persuasion.trump", "any", "P5: whether a trump must match or exceed a trump.", ("any", "outrank")
        ),
        Setting(
            "persuasion.spades", "post", "P10: whether J, Q, K remove 2, 3, 4 or 2, 2, 3.", ("post", "table")
        ),
    ),
    skills=dict.fromkeys(("orator", "grokist", "ascetic", "combatant", "bellringer", *CONTEST_SKILLS), TIERS),
    tables={
        CRAWL_TABLE: "crawl/encounters.toml",
        ATTRIBUTE_TABLE: "tarot/attributes.toml",
        MONTH_TABLE: "tarot/months.toml",
    },
    hooks={"on_table": "table_checks"},
)
