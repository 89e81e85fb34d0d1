"""Remedies for bonuses and bars."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "effect.lift": "The GM can lift the bar with `effect end {id}`.",
    "effect.list": "`effect list` shows those that are.",
    "effect.turn_on": "The GM can have them applied with `house set effects applied`.",
}
