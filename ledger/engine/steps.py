"""A step is one reason for an outcome: a key, the rule behind it, and public values.

The words are in `projections`, so they can be improved without changing what was stored.
"""

from typing import Any

from ledger.journal.encoding import Json

Step = Json


def step(key: str, rule: str | None = None, /, **values: Any) -> Step:
    return {"step": key, **({"rule": rule} if rule else {}), "values": values}
