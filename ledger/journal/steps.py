"""A step is one reason for an outcome: a key, the rule behind it, and public values.

The words are in `projections`, so they can be improved without changing what was stored.
"""

from typing import Any, NamedTuple, NotRequired, TypedDict

from ledger.journal.encoding import Json


class StoredStep(TypedDict):
    step: str
    rule: NotRequired[str]
    values: Json
    main: NotRequired[bool]
    day: NotRequired[int]


class Step(NamedTuple):
    key: str
    rule: str | None
    values: Json
    # Whether it is part of the entry's line in the log.
    main: bool = False
    # The day whose trigger it is a step of.
    day: int | None = None

    @classmethod
    def from_stored(cls, stored: StoredStep) -> "Step":
        return cls(
            stored["step"], stored.get("rule"), stored["values"], bool(stored.get("main")), stored.get("day")
        )

    def stored(self) -> StoredStep:
        stored: StoredStep
        if self.rule:
            stored = {"step": self.key, "rule": self.rule, "values": self.values}
        else:
            stored = {"step": self.key, "values": self.values}
        if self.main:
            stored["main"] = True
        if self.day:
            stored["day"] = self.day
        return stored


def step(key: str, rule: str | None = None, /, **values: Any) -> Step:
    return Step(key, rule, values)


def own_day(step: Step) -> int | None:
    """G3: the day on which it fell due or was triggered, if it was. That may be before its entry's."""
    return step.values.get("day") if step.key.startswith("due.") else step.day
