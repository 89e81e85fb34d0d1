"""Journeys in progress."""

from collections.abc import Iterator

from commands.service.context import Context
from commands.service.games.prodigy._progress import in_progress, next_report
from commands.service.moves import FIRST, USUAL_REASON, Ask, Move, prompts
from ledger.cards.pile import Pile
from ledger.engine.view import View
from ledger.games.prodigy.crawl.bells import needing_a_tier, ringer_faults
from ledger.games.prodigy.crawl.encounters import encounters, hazards_in
from ledger.games.prodigy.crawl.journey import Journey
from ledger.world.calendar import LAST_DAY, today
from ledger.world.names import PEOPLE, everyone, name_of
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import next_up
from projections.documents.templates import say
from projections.documents.text import Text, counted, join
from projections.games.prodigy.crawl import involving, journey_report, open_journeys


def moves(context: Context) -> Iterator[Move]:
    view = context.view
    for journey in open_journeys(view):
        yield from _onward(view, journey)
        yield from _bells(view, journey)
        label = f"Abandon journey {journey.number}"
        yield Move(
            "crawl abandon",
            label,
            {"why": "turned back"},
            prompt=None,
            party=journey.party,
            asks=USUAL_REASON,
        )


def _onward(view: View, journey: Journey) -> Iterator[Move]:
    party, ringer = journey.party, journey.ringer
    can_ring = ringer is None or not ringer_faults(view, party, ringer, journey.wards, journey.silver)
    if can_ring and view.load(Pile, journey.pile).left and today(view) + journey.pace <= LAST_DAY:
        label = f"Travel leg {len(journey.legs) + 1}, and draw its card"
        about = f"It takes {counted(journey.pace, 'day')}." if journey.pace else ""
        yield Move("crawl step", label, party=party, rank=FIRST, about=about)
    label = f"Arrive in {name_of(view, journey.destination)}" if journey.destination else "End the journey"
    yield Move("crawl end", label, party=party)


def _bells(view: View, journey: Journey) -> Iterator[Move]:
    """Bells that ward nothing are offered as silence, and silver bells that ward only boginky with no ringer."""
    party, hazards = journey.party, hazards_in(encounters(view, journey.table))
    for person in everyone(view, *PEOPLE):
        tier = view.load(Sheet, person.key).skill("bellringer")
        if not tier or ringer_faults(view, party, person.key, (), silver=False):
            continue
        for silver, bells in ((False, "the bells"), (True, "silver bells")):
            wards = needing_a_tier(hazards, silver)
            for count in range(1, min(tier, len(wards)) + 1):
                yield Move(
                    "crawl bells",
                    f"{person.name} rings {bells} against {counted(count, 'hazard')}",
                    example={"ringer": person.name, "wards": wards[:count], "silver": silver},
                    choices={"wards": wards},
                    prompt=None,
                    party=party,
                    asks={"wards": Ask("Against")},
                )
    yield Move("crawl bells", "Ring silver bells against boginky", {"silver": True}, prompt=None, party=party)
    if journey.ringer or journey.silver or journey.wards:
        yield Move("crawl bells", "Stop the bells", {"silent": True}, prompt=None, party=party)


def next_on(context: Context, journey: Journey) -> Answer:
    """What this actor is prompted to do on a journey."""
    prompted = prompts(context, _onward(context.view, journey)) if journey.is_open else []
    if not prompted:
        return next_report([])
    words = [Text(each) for each in prompted]
    if prompted[0].command == "crawl step" and not journey.pace and context.seat is None:
        words[0] += say(", with `--days N` if days pass")
    return next_report(prompted, next_up(say("Next: {}.", join(", or ", words))))


def with_next_moves(context: Context, journey: Journey, *, brief: bool = False) -> Answer:
    """The journey, and what this actor can do next on it."""
    return journey_report(context.view, journey, next_on(context, journey), brief=brief)


def status(context: Context) -> Answer:
    return in_progress(
        with_next_moves(context, journey, brief=True) for journey in open_journeys(context.view)
    )


def sheet(context: Context, ref: str) -> Answer:
    return in_progress(
        with_next_moves(context, journey, brief=True) for journey in involving(context.view, ref)
    )
