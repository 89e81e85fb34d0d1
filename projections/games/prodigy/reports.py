"""Prodigy: journeys."""

from collections.abc import Sequence

from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.engine.views import Reports
from projections.reports.listing import Listing
from projections.reports.scope import Scope, StepRow

JOURNEYS = (
    *WHEN,
    Column("journey", Kind.NUMBER),
    Column("party"),
    Column("destination"),
    Column("purpose"),
    Column("status"),
    Column("last_day", Kind.NUMBER),
    Column("legs", Kind.NUMBER),
    Column("warded", Kind.NUMBER),
    Column("cards", Kind.CARDS),
    Column("hazards", Kind.LIST),
)


def journeys(scope: Scope) -> Answer:
    rows = [_journey(scope, steps) for steps in scope.groups("crawl.began", "crawl.*")]
    return scope.report("Journeys", [Table("journeys", scope.fitted(JOURNEYS), scope.in_story_order(rows))])


def _journey(scope: Scope, steps: Sequence[StepRow]) -> Json:
    row: Json = steps[0].opening(JOURNEYS) | {
        "status": "open",
        "legs": 0,
        "warded": 0,
        "last_day": steps[-1].day,
    }
    for step in steps:
        values = step.values
        match step.key.removeprefix("crawl."):
            case "began":
                row |= {"journey": values["journey"], "party": scope.name(values["party"])}
                row |= {
                    "destination": scope.name_if(values["destination"]),
                    "purpose": values["purpose"] or None,
                }
            case "warded":
                row["warded"] += 1
            case "met":
                row["legs"] += 1
                row["cards"].append(values["card"])
                if values["hazard"]:
                    row["hazards"].append(values["hazard"])
            case "ended":
                row |= {
                    "status": "ended",
                    "destination": scope.name_if(values["destination"]) or row["destination"],
                }
            case "abandoned":
                row["status"] = "abandoned"
    return row


REPORTS = Reports(
    listings={"journeys": Listing(JOURNEYS, journeys)},
    routine=("cardplay.",),
    attempts={"persuasion.won": "won", "persuasion.lost": "lost", "persuasion.abandoned": "abandoned"},
)
