"""Remedies for game sessions."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "session.start": "Start one with `session start`.",
    "session.end": "End it with `session end`.",
    "session.list": "`session list` shows them.",
}
