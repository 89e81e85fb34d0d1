"""levels commands."""

NOUNS: dict[str, str] = {}
