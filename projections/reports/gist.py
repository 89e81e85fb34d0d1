"""What is worth retelling of a contest: how it began, what came of it, and none of the moves between."""

from collections import defaultdict

from projections.reports.scope import Scope

MOVES = (
    "cardplay.",
    "character.added",
    "explore.flipped",
    *(f"faction.{move}" for move in ("led", "answered", "trick", "flipped", "swapped", "automated")),
    *("horror.round", "horror.thrown", "fate.offered", "fate.passed"),
)


def gists(scope: Scope) -> dict[int, str]:
    """For each chosen entry that is part of a contest, its headline without the moves. That may be nothing."""
    told = defaultdict[int, list[str]](list)
    where = f"{scope.so_far} AND within IS NOT NULL AND main AND {scope.chosen}"
    for step in scope.steps_where(where, *scope.parameters):
        opens = step.entry == step.within and step.entry not in told
        told[step.entry] += [step.text] * (opens or not step.key.startswith(MOVES))
    return {entry: " ".join(texts) for entry, texts in told.items()}
