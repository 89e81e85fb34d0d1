"""Remedies that are a change of setting."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "setting.players_chance": "Let the ledger roll. The GM can allow it with `house set players.chance table`.",
}
