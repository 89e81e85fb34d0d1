"""Journeys in words."""

from ledger.engine.view import View
from ledger.games.prodigy.crawl.journey import Journey, latest_journey
from ledger.journal.encoding import Json
from ledger.world.names import Named, everyone, name_of
from ledger.world.parties import for_party, party_option
from ledger.world.sheet import Sheet
from projections import text
from projections.formatting import Formatter, Phrase
from projections.games.prodigy.progress import in_progress
from projections.report import Report
from projections.tables import HOUSE_DEFAULT


def _bells(formatter: Formatter, bells: Json) -> str:
    if not (bells["ringer"] or bells["wards"] or bells["silver"]):
        return "No bells ring."
    kind = "silver bells" if bells["silver"] else "bells"
    who = (
        f"{formatter.name(bells['ringer'])} rings {kind}" if bells["ringer"] else f"{kind.capitalize()} ring"
    )
    hazards = dict.fromkeys([*bells["wards"], *["boginky"] * bells["silver"]])
    return f"{who}, warding off {text.listed(hazards) if hazards else 'nothing'}."


def _encounter(leg: Json) -> str:
    notes = [
        leg["hazard"],
        leg["at_bay"] and "held at bay by the silver bells",
        leg["house_default"] and HOUSE_DEFAULT,
    ]
    return str(leg["text"]).removesuffix(".") + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")


PHRASES: dict[str, Phrase] = {
    "crawl.abandoned": "{party:name} abandons journey {journey}: {why}.",
    "crawl.began": '{party:name} sets out on journey {journey}[, for {destination:name}][: "{purpose}"].',
    "crawl.ended": "{party:name} ends journey {journey}[ in {destination:name}], after {legs:#leg}[ and {days:#day}].",
    "crawl.met": lambda t, v: t.fill("Leg {leg}, {card:card}: ", v) + _encounter(v) + ".",
    "crawl.returned": "{card:card} was warded off once on this journey, so this time it stands.",
    "crawl.rung": _bells,
    "crawl.warded": "The bells ward off {card:card} ({hazard}), which is shuffled back.",
}


def _open_journeys(view: View) -> list[Journey]:
    journeys = (latest_journey(view, party.key) for party in everyone(view, "party"))
    return [journey for journey in journeys if journey.is_open]


def next_moves(view: View, journey: Journey) -> Report:
    if not journey.is_open:
        return Report({"next": []})
    party = party_option(view, journey.party)
    step, end = (f"campaign crawl {verb}{party}" for verb in ("step", "end"))
    days = "" if journey.pace else ", with `--days N` if days pass"
    return Report({"next": [step, end]}, [f"Next: `{step}`{days}, or `{end}`."])


def _data(view: View, journey: Journey) -> Json:
    refs = {"party": journey.party, "destination": journey.destination, "ringer": journey.ringer}
    names = {key: ref and name_of(view, ref) for key, ref in refs.items()}
    return {"kind": "crawl", "journey": journey.number, **journey.state(), **names, "warded": journey.warded}


def _title(view: View, journey: Journey) -> str:
    template = 'Journey {number}: {party:name}[ to {destination:name}][, "{purpose}"]'
    return Formatter.of(view).fill(template, journey.state() | {"number": journey.number})


def _when(journey: Journey) -> str:
    if journey.is_open:
        return f"since day {journey.first_day}"
    return f"from day {journey.first_day}, {journey.status} on day {journey.last_day}"


def journey_report(view: View, journey: Journey, *, brief: bool = False) -> Report:
    """With `brief`, of the legs only the latest is told."""
    rows = []
    for number, leg in list(enumerate(journey.legs, 1))[-1 if brief else 0 :]:
        rows += [("", "", text.card(card), "warded off") for card in leg["warded"] if not brief]
        rows.append((f"Leg {number}", f"day {leg['day']}", text.card(leg["card"]), _encounter(leg)))
    met = {leg["card"] for leg in journey.legs}
    spent = [card for card in journey.warded if card not in met and journey.is_open]
    lines = [
        _bells(Formatter.of(view), journey.state()),
        *text.columns(rows),
        *[f"Warded off once, and will stand if drawn again: {text.cards(spent)}."] * bool(spent),
    ]
    shown = Report(_data(view, journey), lines).add(next_moves(view, journey))
    return Report(
        shown.data,
        text.section(f"{_title(view, journey)}, {_when(journey)} (entry {journey.entry})", shown.lines),
    )


def listing(view: View, party: str | None) -> Report:
    journeys = sorted(
        (each for each in view.all(Journey) if party in (None, each.party)), key=lambda each: each.number
    )
    rows = ((_title(view, each), text.counted(len(each.legs), "leg"), _when(each)) for each in journeys)
    return Report(
        {"journeys": [_data(view, each) for each in journeys]},
        text.columns(rows)
        or [for_party(view, party, "No journeys yet. Set out with `campaign crawl start`.")],
    )


def status(view: View, gm: bool) -> Report:
    return in_progress(journey_report(view, journey, brief=True) for journey in _open_journeys(view))


def sheet(view: View, ref: str, gm: bool) -> Report:
    party = None if view.load(Named, ref).retired else view.load(Sheet, ref).party
    journeys = (each for each in _open_journeys(view) if each.party == party or each.ringer == ref)
    return in_progress(journey_report(view, journey, brief=True) for journey in journeys)


def loose_ends(view: View, ref: str) -> list[str]:
    return [
        for_party(
            view,
            journey.party,
            f"The bells of journey {journey.number}: hand them on with `campaign crawl bells`.",
        )
        for journey in _open_journeys(view)
        if journey.ringer == ref
    ]
