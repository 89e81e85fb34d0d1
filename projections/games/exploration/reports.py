"""Exploration: jobs."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.engine.views import Reports
from projections.reports.listing import Listing
from projections.reports.scope import Scope, StepRow

JOBS = (
    *WHEN,
    Column("title"),
    Column("party"),
    Column("stars", Kind.NUMBER),
    Column("status"),
    Column("flipped", Kind.NUMBER),
    Column("successes", Kind.NUMBER),
    Column("needs", Kind.LIST),
    Column("gathered", Kind.LIST),
)


def jobs(scope: Scope) -> Answer:
    rows = [_job(scope, steps) for steps in scope.groups("explore.began", "explore.*", "pantry.*")]
    return scope.report("Jobs", [Table("jobs", scope.fitted(JOBS), scope.in_story_order(rows))])


def _portions(counts: Mapping[str, int]) -> list[str]:
    return [f"{count} {category}" for category, count in sorted(counts.items())]


def _job(scope: Scope, steps: Sequence[StepRow]) -> Json:
    row: Json = steps[0].opening(JOBS) | {"status": "open", "flipped": 0, "successes": 0}
    gathered = Counter[str]()
    for step in steps:
        values = step.values
        match step.key.removeprefix("explore."):
            case "began":
                row |= {"title": values["title"] or None, "party": scope.name(values["party"])}
                row |= {"stars": values["stars"], "needs": _portions(values["needs"])}
            case "flipped":
                row["flipped"] += 1
            case "resolved":
                row["successes"] += bool(values["success"])
                gathered += Counter({values["category"]: values["portions"]})
            case "bought" | "pantry.added":
                gathered += Counter(values["gained"])
            case "pantry.lost":
                gathered -= Counter(values["lost"])
            case "ended":
                row["status"], gathered = values["status"], Counter(values["gathered"])
    return row | {"gathered": _portions(gathered)}


REPORTS = Reports(
    listings={"jobs": Listing(JOBS, jobs)},
    routine=("explore.flipped",),
)
