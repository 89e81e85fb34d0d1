"""Remedies for threads."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {"thread.list": "`thread list` gives each one's number."}
