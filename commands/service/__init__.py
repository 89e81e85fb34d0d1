"""What anyone can do with a campaign: who may, what is possible now, doing it, and what changed.

Nothing here prints, or reads the environment or the current folder. A front door supplies those.
"""

from ledger.providers import COMMANDS, PROVIDERS

PROVIDERS[COMMANDS] = "commands.service.house_rules.steps"
