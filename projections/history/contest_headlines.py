"""What is worth retelling of a contest: how it began, what came of it, and none of the moves between."""

from collections import defaultdict
from functools import cache

from ledger.registry import games, subject_of
from projections.documents.text import Text, Words, join
from projections.engine.views import reports_of
from projections.reports.scope import Scope


def _is_routine(key: str) -> bool:
    subject = subject_of(key)
    return subject is not None and key.startswith(reports_of(subject).routine)


def contest_headlines(scope: Scope, condition: str = "1", *parameters: object) -> dict[int, Text]:
    """For each chosen entry that is part of a contest, its headline without the moves. That may be nothing."""
    told = defaultdict[int, list[Words]](list)
    played = (name for name, game in games() if any(map(scope.view.has_played, game.parts)))
    decisive = ", ".join(f"'{key}'" for name in played for key in reports_of(f"games.{name}").decisive)
    where = f"{scope.so_far} AND within IS NOT NULL AND (main OR key IN ({decisive})) AND {scope.chosen} AND {condition}"
    is_routine = cache(_is_routine)
    for step in scope.steps_where(where, *scope.parameters, *parameters):
        opens = step.entry == step.within and step.entry not in told
        texts = told[step.entry]
        if opens or not is_routine(step.key):
            texts.append(step.text)
    return {entry: join(" ", texts) for entry, texts in told.items()}
