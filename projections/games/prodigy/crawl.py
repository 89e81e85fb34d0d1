"""Journeys in words."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.prodigy.crawl.encounters import BOGINKY
from ledger.games.prodigy.crawl.journey import Journey, Leg, latest_journey
from ledger.journal.encoding import Json
from ledger.world.names import Named, everyone
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import IN_PROGRESS, lined_up
from projections.documents.templates import say
from projections.documents.text import Words, card, counted, listed
from projections.engine.formatting import Formatter, Phrase, named
from projections.engine.shares import way_to_tie_up
from projections.tables.tables import HOUSE_DEFAULT


class JourneyView(NamedTuple):
    kind: str
    journey: int
    status: str
    entry: int
    party: Words
    table: str
    destination: Words | None
    purpose: str
    pace: int
    first_day: int
    last_day: int | None
    ringer: Words | None
    wards: list[str]
    silver: bool
    legs: list[Leg]
    warded: list[str]


class Journeys(NamedTuple):
    journeys: list[JourneyView]


def bells_text(formatter: Formatter, bells: Json) -> Words:
    if not (bells["ringer"] or bells["wards"] or bells["silver"]):
        return "No bells ring."
    kind = "silver bells" if bells["silver"] else "bells"
    who = (
        say("{} rings {}", formatter.name(bells["ringer"]), kind)
        if bells["ringer"]
        else f"{kind.capitalize()} ring"
    )
    hazards = dict.fromkeys([*bells["wards"], BOGINKY] if bells["silver"] else bells["wards"])
    return say("{}, warding off {}.", who, listed(hazards) if hazards else "nothing")


def encounter(leg: Json | Leg) -> str:
    notes = [
        leg["hazard"],
        "held at bay by the silver bells" if leg["at_bay"] else None,
        HOUSE_DEFAULT if leg["house_default"] else None,
    ]
    return str(leg["text"]).removesuffix(".") + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")


PHRASES: dict[str, Phrase] = {
    "crawl.abandoned": "{party:name} abandons journey {journey}: {why:said}.",
    "crawl.began": '{party:name} sets out on journey {journey}[, for {destination:name}][: "{purpose:said}"].',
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
        party=named(view, journey.party),
        destination=journey.destination and named(view, journey.destination),
        ringer=journey.ringer and named(view, journey.ringer),
    )


def title_of(view: View, journey: Journey) -> Words:
    template = 'Journey {number}: {party:name}[ to {destination:name}][, "{purpose:said}"]'
    return Formatter.of(view).fill(template, journey.state() | {"number": journey.number})


def _when(journey: Journey) -> str:
    if journey.is_open:
        return f"since day {journey.first_day}"
    return f"from day {journey.first_day}, {journey.status} on day {journey.last_day}"


def warded_once(journey: Journey) -> list[str]:
    """The cards that will stand if they are drawn again."""
    met = {leg["card"] for leg in journey.legs}
    return [card for card in journey.warded if card not in met and journey.is_open]


def journey_report(view: View, journey: Journey, prompt: Answer, *, brief: bool = False) -> Answer:
    """A journey's log, ending with the prompt. With `brief`, of the legs only the latest is told."""
    rows: list[tuple[Words, ...]] = []
    for number, leg in list(enumerate(journey.legs, 1))[-1 if brief else 0 :]:
        rows += [("", "", card(each), "warded off") for each in leg["warded"] if not brief]
        rows.append((f"Leg {number}", f"day {leg['day']}", card(leg["card"]), encounter(leg)))
    shown = Answer(_data(view, journey), bells_text(Formatter.of(view), journey.state()), lined_up(rows))
    shown.say(say("[Warded off once, and will stand if drawn again: {:cards}.]", warded_once(journey)))
    title = say("{}, {} (entry {:entry})", title_of(view, journey), _when(journey), journey.entry)
    return shown.add(prompt).as_section(IN_PROGRESS, title)


def listing(view: View, party: str | None) -> Answer:
    journeys = sorted(
        (each for each in view.all(Journey) if party in (None, each.party)), key=lambda each: each.number
    )
    rows = ((title_of(view, each), counted(len(each.legs), "leg"), _when(each)) for each in journeys)
    return Answer(Journeys([_data(view, each) for each in journeys]), lined_up(rows))


def loose_ends(view: View, ref: str) -> list[Words]:
    return [
        say(
            "The bells of journey {}: hand them on with {}.",
            journey.number,
            way_to_tie_up(view, "crawl bells", journey.party),
        )
        for journey in open_journeys(view)
        if journey.ringer == ref
    ]
