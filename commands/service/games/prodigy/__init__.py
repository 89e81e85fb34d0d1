"""Prodigy's commands."""

# The command of each part that plays attempts.
NOUNS = {"persuasion": "persuade", "contest": "contest"}
