"""Remedies for persuasion."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "persuasion.keep_card": lambda taken: (
        "The spades take {taken}. Leave it out of --lose." if taken else "Leave it out of --lose."
    ),
}
