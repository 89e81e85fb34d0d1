"""demon_city commands."""

NOUNS: dict[str, str] = {}
