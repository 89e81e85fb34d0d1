"""Remedies for disputes."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "dispute.list": "`dispute list` shows them.",
    "dispute.reopen": "To reopen the matter, use `dispute open {entry} CLAIM`.",
}
