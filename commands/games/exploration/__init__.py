"""Exploration's commands."""

NOUNS = {"explore": "explore", "pantry": "pantry"}
