"""Prodigy's commands."""

NOUNS = {"persuade": "persuade"}
