"""exploration commands."""

NOUNS: dict[str, str] = {}
