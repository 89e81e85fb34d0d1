"""Prodigy's games and their results, as they lie on the table."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from ledger.cards.pile import Pile
from ledger.cards.playing import SUITS
from ledger.engine.view import View
from ledger.errors import Refused
from ledger.games.prodigy.cardplay.attempt import RESISTANCE, Attempt
from ledger.games.prodigy.cardplay.companions import fighters_to_spend, present
from ledger.games.prodigy.cardplay.opening import visible
from ledger.games.prodigy.cardplay.rules import PlayedCard
from ledger.games.prodigy.crawl.journey import Journey, latest_journey
from ledger.games.prodigy.tarot.pc_reading import Reading
from ledger.games.prodigy.tarot.rules import ROLES
from ledger.journal.encoding import Json
from ledger.world.names import everyone
from projections.cards.felt import InPlay, ending, last_touching
from projections.documents.layouts import face, row
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter
from projections.games.prodigy import contest, crawl, persuasion, tarot
from projections.games.prodigy.cardplay import beyond_the_purse, last_of_each_party, open_attempts

LATEST_LEGS = 4


def _become(played: PlayedCard) -> str | None:
    is_changed = played.raised or played.suit != PlayedCard.of(played.card).suit
    return f"as {played.value} of {SUITS[played.suit or '']}" if is_changed else None


def _warnings(view: View, attempt: Attempt) -> list[Words]:
    try:
        return beyond_the_purse(view, attempt) if attempt.played else []
    except Refused as no_day_rate:
        return [no_day_rate.message]


def _attempt(view: View, formatter: Formatter, attempt: Attempt, title: Words) -> InPlay:
    resistance = view.load(Pile, attempt.pile).zone(RESISTANCE)
    layout = [
        row("Against", (face(slot, reveal=formatter.reveal) for slot in resistance)),
        row("Played", (face(each.card, _become(each)) for each in attempt.arguments)),
        row("In hand", (face(attempt.hand[place]) for place in attempt.spares)),
    ]
    trump = visible(view, attempt).trump
    remarks: list[Words] = [f"{trump.capitalize()} are trump." if trump else "The trump is not known."]
    if companions := present(view, attempt):
        remarks.append(
            say(
                "With {}, of whom {} can raise a club.",
                formatter.names(companions),
                fighters_to_spend(view, attempt),
            )
        )
    return InPlay(attempt.entry, title, layout, [*remarks, *_warnings(view, attempt)])


def persuasions(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for attempt in open_attempts(view, persuasion.PART):
        yield _attempt(view, formatter, attempt, persuasion.title_of(view, attempt))


def contests(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for attempt in open_attempts(view, contest.PART):
        yield _attempt(view, formatter, attempt, contest.title_of(view, attempt))


def _attempts_ended(part: str, view: View, formatter: Formatter) -> Iterator[InPlay]:
    for attempt in last_of_each_party(view, part):
        if attempt.status not in ("won", "lost"):
            continue
        result = ending(view, formatter, attempt.entry, [f"{part}.{attempt.status}"])
        last = view.entry(result.latest).steps
        undefeated = next(
            step.values["undefeated"] for step in last if step.key == f"{part}.{attempt.status}"
        )
        beaten = (step.values["card"] for step in last if step.key.startswith("cardplay.beats_by_"))
        fallen = Counter(beaten) - Counter(undefeated)
        against = [
            *(face(card, "stands", won=True) for card in undefeated),
            *(face(card, "beaten") for card in fallen.elements()),
        ]
        played = (face(each.card, _become(each)) for each in attempt.arguments)
        yield result._replace(layout=[row("Against", against), row("Played", played)])


def _legs(journey: Journey) -> Json:
    legs = list(enumerate(journey.legs, 1))[-LATEST_LEGS:]
    return row("", (face(leg["card"], f"Leg {number}, day {leg['day']}") for number, leg in legs))


def journeys(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for journey in crawl.open_journeys(view):
        layout = [_legs(journey), row("Warded off once", map(face, crawl.warded_once(journey)))]
        latest = [f"Leg {len(journey.legs)}: {crawl.encounter(leg)}." for leg in journey.legs[-1:]]
        remarks: list[Words] = [*latest, crawl.bells_text(formatter, journey.state())]
        remarks += [say("Each leg takes {:#day}.", journey.pace)] if journey.pace else []
        yield InPlay(journey.entry, crawl.title_of(view, journey), layout, remarks)


def _journeys_ended(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for party in everyone(view, "party"):
        journey = latest_journey(view, party.key)
        if journey.entry and not journey.is_open and journey.status != "abandoned":
            yield ending(view, formatter, journey.entry, ["crawl.ended"])._replace(layout=[_legs(journey)])


def _readings(view: View, formatter: Formatter) -> Iterator[InPlay]:
    """A spread is a result from the start, since its people need never be named."""
    for pc in everyone(view, "pc"):
        reading = view.load(Reading, pc.key)
        if pc.retired or not reading.cards:
            continue
        people = [
            say("{}: {}.", each.title.capitalize(), formatter.name(reading.people[role]))
            for role, each in ROLES.items()
            if role in reading.people
        ]
        facts = [say("{}: {}.", *each) for each in tarot.facts(view, reading)]
        unnamed = say("[Still to be named: {}.]", ", ".join(reading.unnamed))
        yield InPlay(
            reading.entry,
            say("{}'s reading", formatter.name(pc.key)),
            tarot.spread_of(reading),
            [*facts, *people, *filter(None, [unnamed])],
            last_touching(view, reading.id, reading.entry),
        )


IN_PLAY = {"contest": contests, "crawl": journeys, "persuasion": persuasions}
RESULTS: dict[str, Callable[[View, Formatter], Iterator[InPlay]]] = {
    "contest": partial(_attempts_ended, contest.PART),
    "crawl": _journeys_ended,
    "persuasion": partial(_attempts_ended, persuasion.PART),
    "tarot": _readings,
}
