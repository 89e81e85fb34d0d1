"""The registry of games. Each has a package of this name in `ledger`, `projections` and `commands`."""

GAMES = [
    "prodigy",
    "demon_city",
    "factions",
    "levels",
    "exploration",
]
