"""How a step's cards lie on the table: rows of cards, each row with a label."""

from collections.abc import Callable
from typing import Any

from ledger.journal.encoding import Json
from ledger.registry import part_of, subject_of
from projections.documents.layouts import Layout, face, row
from projections.engine.failing import or_else
from projections.engine.views import cards_of
from projections.reports.scope import Scope, StepRow


class Layouts:
    """Give it the steps in the order that they were recorded."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        # What one step leaves for a later one to draw, under a key of its game's choosing.
        self.remembered: dict[object, Any] = {}
        self._functions: dict[str, Callable[[Layouts, StepRow], Layout]] = {}

    def of(self, step: StepRow) -> Layout:
        """The step's rows of cards, as its game lays them out."""
        if step.key not in self._functions:
            subject = subject_of(step.key)
            declared = cards_of(subject).layouts if subject else {}
            self._functions[step.key] = declared.get(step.key) or declared.get(part_of(step.key), any_cards)
        layout = or_else(
            "a step's cards", lambda: self._functions[step.key](self, step), lambda _: list[Json]()
        )
        return [each for each in layout if each["cards"]]

    def face(self, slot: str | None, note: str | None = None, **marks: bool) -> Json:
        return face(slot, note, reveal=self.scope.formatter.reveal, **marks)


def any_cards(layouts: Layouts, step: StepRow) -> Layout:
    """Most steps list their cards under `cards`, and any that these are played against under `against`."""
    lists = {key: slots for key in ("against", "cards") if isinstance(slots := step.values.get(key), list)}
    labels = {"against": "Against", "cards": "Played" if "against" in lists else ""}
    return [
        row(labels[key], map(layouts.face, slots))
        for key, slots in lists.items()
        if all(isinstance(slot, str) for slot in slots)
    ]


def nothing(layouts: Layouts, step: StepRow) -> Layout:
    """For a step whose cards another step shows."""
    return []


def one_card(layouts: Layouts, step: StepRow) -> Layout:
    """For a step that has a `card`, which may be `reversed`."""
    return [row("", [layouts.face(step.values["card"], reversed=step.values.get("reversed", False))])]
