"""Prodigy's commands."""

NOUNS = {"persuade": "persuade", "contest": "contest", "tarot": "tarot", "crawl": "crawl"}
