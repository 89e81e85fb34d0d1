"""Prodigy's card mechanics."""

from ledger.registry import Detail, Game, Setting

TIERS = range(11)
CONTEST_SKILLS = ("caravanner", "mechanist", "ritual", "wildcrafter", "wrangler")
CRAWL_TABLE, ATTRIBUTE_TABLE, MONTH_TABLE = "crawl", "tarot-attributes", "tarot-months"

GAME = Game(
    parts=("cardplay", "persuasion", "contest", "tarot", "crawl"),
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
    hooks={"on_table": "table_checks"},
)
