"""factions commands."""

NOUNS: dict[str, str] = {}
