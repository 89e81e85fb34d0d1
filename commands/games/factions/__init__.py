"""Faction play's commands."""

NOUNS = {"faction": "faction"}
