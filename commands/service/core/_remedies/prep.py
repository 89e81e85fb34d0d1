"""Remedies for secret preparation."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "prep.list": "`reveal --gm` lists what is still secret.",
    "prep.reveal": "Reveal it first, with `reveal {entry}`.",
    "prep.reveal_or_hide": "Reveal it first, with `reveal {entry}`, or keep this secret too, with {flag}.",
    "prep.undo": "Put that right, or take the secret back with `undo {entry}`.",
}
