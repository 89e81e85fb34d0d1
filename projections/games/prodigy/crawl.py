"""Journeys in words."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.prodigy.crawl.encounters import BOGINKY
from ledger.games.prodigy.crawl.journey import Journey, Leg, latest_journey
from ledger.journal.encoding import Json
from ledger.world.names import Named, everyone, name_of
from ledger.world.sheet import Sheet
from projections.documents import text
from projections.documents.report import Report
from projections.engine.formatting import Formatter, Phrase
from projections.engine.shares import way_to_tie_up
from projections.tables.tables import HOUSE_DEFAULT


class JourneyView(NamedTuple):
    kind: str
    journey: int
    status: str
    entry: int
    party: str
    table: str
    destination: str | None
    purpose: str
    pace: int
    first_day: int
    last_day: int | None
    ringer: str | None
    wards: list[str]
    silver: bool
    legs: list[Leg]
    warded: list[str]


class Journeys(NamedTuple):
    journeys: list[JourneyView]


def bells_text(formatter: Formatter, bells: Json) -> str:
    if not (bells["ringer"] or bells["wards"] or bells["silver"]):
        return "No bells ring."
    kind = "silver bells" if bells["silver"] else "bells"
    who = (
        f"{formatter.name(bells['ringer'])} rings {kind}" if bells["ringer"] else f"{kind.capitalize()} ring"
    )
    hazards = dict.fromkeys([*bells["wards"], BOGINKY] if bells["silver"] else bells["wards"])
    return f"{who}, warding off {text.listed(hazards) if hazards else 'nothing'}."


def encounter(leg: Json | Leg) -> str:
    notes = [
        leg["hazard"],
        "held at bay by the silver bells" if leg["at_bay"] else None,
        HOUSE_DEFAULT if leg["house_default"] else None,
    ]
    return str(leg["text"]).removesuffix(".") + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")


PHRASES: dict[str, Phrase] = {
    "crawl.abandoned": "{party:name} abandons journey {journey}: {why}.",
    "crawl.began": '{party:name} sets out on journey {journey}[, for {destination:name}][: "{purpose}"].',
    "crawl.ended": "{party:name} ends journey {journey}[ in {destination:name}], after {legs:#leg}[ and {days:#day}].",
    "crawl.met": lambda t, v: t.fill("Leg {leg}, {card:card}: ", v) + encounter(v) + ".",
    "crawl.returned": "{card:card} was warded off once on this journey, so this time it stands.",
    "crawl.rung": bells_text,
    "crawl.warded": "The bells ward off {card:card} ({hazard}), which is shuffled back.",
}


def open_journeys(view: View) -> list[Journey]:
    journeys = (latest_journey(view, party.key) for party in everyone(view, "party"))
    return [journey for journey in journeys if journey.is_open]


def involving(view: View, ref: str) -> list[Journey]:
    """The journeys in progress that this character travels on, or rings for."""
    party = None if view.load(Named, ref).retired else view.load(Sheet, ref).party
    return [each for each in open_journeys(view) if each.party == party or each.ringer == ref]


def _data(view: View, journey: Journey) -> JourneyView:
    stored = JourneyView(kind="crawl", journey=journey.number, warded=journey.warded, **journey.state())
    return stored._replace(
        party=name_of(view, journey.party),
        destination=journey.destination and name_of(view, journey.destination),
        ringer=journey.ringer and name_of(view, journey.ringer),
    )


def title_of(view: View, journey: Journey) -> str:
    template = 'Journey {number}: {party:name}[ to {destination:name}][, "{purpose}"]'
    return Formatter.of(view).fill(template, journey.state() | {"number": journey.number})


def _when(journey: Journey) -> str:
    if journey.is_open:
        return f"since day {journey.first_day}"
    return f"from day {journey.first_day}, {journey.status} on day {journey.last_day}"


def warded_once(journey: Journey) -> list[str]:
    """The cards that will stand if they are drawn again."""
    met = {leg["card"] for leg in journey.legs}
    return [card for card in journey.warded if card not in met and journey.is_open]


def journey_report(view: View, journey: Journey, prompt: Report, *, brief: bool = False) -> Report:
    """A journey's log, ending with the prompt. With `brief`, of the legs only the latest is told."""
    rows = []
    for number, leg in list(enumerate(journey.legs, 1))[-1 if brief else 0 :]:
        rows += [("", "", text.card(card), "warded off") for card in leg["warded"] if not brief]
        rows.append((f"Leg {number}", f"day {leg['day']}", text.card(leg["card"]), encounter(leg)))
    lines = [bells_text(Formatter.of(view), journey.state()), *text.columns(rows)]
    if spent := warded_once(journey):
        lines.append(f"Warded off once, and will stand if drawn again: {text.cards(spent)}.")
    shown = Report(_data(view, journey), lines).add(prompt)
    return Report(
        shown.data,
        text.section(f"{title_of(view, journey)}, {_when(journey)} (entry {journey.entry})", shown.lines),
    )


def listing(view: View, party: str | None) -> Report:
    journeys = sorted(
        (each for each in view.all(Journey) if party in (None, each.party)), key=lambda each: each.number
    )
    rows = ((title_of(view, each), text.counted(len(each.legs), "leg"), _when(each)) for each in journeys)
    return Report(Journeys([_data(view, each) for each in journeys]), text.columns(rows))


def loose_ends(view: View, ref: str) -> list[str]:
    return [
        f"The bells of journey {journey.number}: hand them on with "
        f"{way_to_tie_up(view, 'crawl bells', journey.party)}."
        for journey in open_journeys(view)
        if journey.ringer == ref
    ]
