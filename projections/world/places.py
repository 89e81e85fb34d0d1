"""Places, and who is there."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import money
from ledger.world.names import everyone, name_of
from ledger.world.travel import Place, place_of
from projections.documents.report import Report
from projections.documents.text import columns, heading


class PlaceSummary(NamedTuple):
    name: str
    day_rate: int | None
    parties: list[str]


def _place_summary(view: View, ref: str) -> PlaceSummary:
    there = [party.name for party in everyone(view, "party") if place_of(view, party.key) == ref]
    return PlaceSummary(name_of(view, ref), view.load(Place, ref).day_rate, there)


def place(view: View, ref: str) -> Report:
    """The head of a place's dossier."""
    found = _place_summary(view, ref)
    facts = [
        ("Day rate", found.day_rate and money(view, found.day_rate)),
        ("Here now", ", ".join(found.parties)),
    ]
    return Report(
        found, [heading(f"{found.name} (place)"), *columns((fact for fact in facts if fact[1]), indent="  ")]
    )


def places(view: View) -> Report:
    found = [_place_summary(view, each.key) for each in everyone(view, "place")]
    rows = (
        (
            each.name,
            f"day rate {money(view, each.day_rate)}" if each.day_rate else "no day rate",
            ", ".join(each.parties),
        )
        for each in found
    )
    return Report({"places": found}, columns(rows) or ["No places yet. Add one with `campaign place add`."])
