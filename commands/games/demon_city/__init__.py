"""Demon City's commands."""

NOUNS = {"horror": "horror", "fate": "fate"}
