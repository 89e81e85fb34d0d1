"""What the ledger needs from a layer above it, which it may not import. That layer names the module that provides it."""

from importlib import import_module
from types import ModuleType

from ledger.errors import Unusable

# It has `give(play, numbered, values)`, which carries out one `do` step of a rule file's move.
COMMANDS = "commands"

# Module names by role. They come from the running program, never from a campaign.
PROVIDERS: dict[str, str] = {}


def provider_of(role: str) -> ModuleType:
    """It is imported only now, so a campaign that never needs it pays nothing."""
    if role not in PROVIDERS:
        raise Unusable(f"This needs the {role}, which the program has not provided.")
    return import_module(PROVIDERS[role])
