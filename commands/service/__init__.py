"""What anyone can do with a campaign: who may, what is possible now, doing it, and what changed.

Nothing here prints, or reads the environment or the current folder. A front door supplies those.
"""

from ledger.providers import Enforce, GiveCommand, provide_commands


def _give() -> GiveCommand:
    from commands.service.house_rules.steps import give

    return give


def _enforce() -> Enforce:
    from ledger.rules.enforcing import perform

    return perform


provide_commands(_give, _enforce)
