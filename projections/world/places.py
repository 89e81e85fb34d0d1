"""Places, and who is there."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.world.names import everyone, in_use
from ledger.world.travel import Place, place_of
from projections.documents.answer import Answer
from projections.documents.blocks import either, labelled, lined_up, titled
from projections.documents.templates import say
from projections.documents.text import Words, join, name_text
from projections.engine.formatting import named, priced


class PlaceSummary(NamedTuple):
    name: Words
    day_rate: int | None
    parties: Sequence[Words]


def _place_summary(view: View, ref: str) -> PlaceSummary:
    there = [
        name_text(party.name, party.key)
        for party in in_use(view, "party")
        if place_of(view, party.key) == ref
    ]
    return PlaceSummary(named(view, ref), view.load(Place, ref).day_rate, there)


def place(view: View, ref: str) -> Answer:
    """The head of a place's dossier."""
    found = _place_summary(view, ref)
    facts = [
        ("Day rate", priced(view, found.day_rate) if found.day_rate else None),
        ("Here now", join(", ", found.parties)),
    ]
    return Answer(found, titled("place", say("{} (place)", found.name), labelled(facts)))


def places(view: View) -> Answer:
    found = [_place_summary(view, each.key) for each in everyone(view, "place")]
    rows = (
        (
            each.name,
            say("day rate {}", priced(view, each.day_rate)) if each.day_rate else "no day rate",
            join(", ", each.parties),
        )
        for each in found
    )
    return Answer({"places": found}, either(lined_up(rows), say("No places yet. Add one with `place add`.")))
