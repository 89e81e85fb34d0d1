"""Telling entries again with their secrets, for the GM. The model holds only the players' words."""

import re
from collections.abc import Iterable

from ledger.engine.view import View
from ledger.journal.steps import Step
from projections.formatting import Formatter
from projections.model.labels import Labels
from projections.model.read_model import ReadModel

DIGEST = re.compile(r"[0-9a-f]{64}")


def gm_formatter(view: View, model: ReadModel, entry: int) -> Formatter:
    """With the names and the coins of that entry's day."""
    labels = Labels(model.db, entry)
    return Formatter(labels.name, labels.coins, Formatter.of(view, gm=True).reveal)


def steps_with_secrets(view: View, numbers: Iterable[int]) -> dict[int, list[Step]]:
    """Each entry's steps, with the secrets that they name fetched ahead."""
    steps = {entry.number: entry.steps for entry in view.entries(numbers)}
    view.find_secrets(DIGEST.findall(str(steps)))
    return steps
