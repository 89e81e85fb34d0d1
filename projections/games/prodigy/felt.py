"""Prodigy's games in progress, as they lie on the table."""

from collections.abc import Iterator

from ledger.cards.pile import Pile
from ledger.cards.playing import SUITS
from ledger.engine.view import View
from ledger.errors import Refused
from ledger.games.prodigy.cardplay.attempt import RESISTANCE, Attempt
from ledger.games.prodigy.cardplay.companions import fighters_to_spend, present
from ledger.games.prodigy.cardplay.opening import visible
from ledger.games.prodigy.cardplay.rules import PlayedCard
from projections.cards.felt import InPlay
from projections.documents.layouts import face, row
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter
from projections.games.prodigy import contest, crawl, persuasion
from projections.games.prodigy.cardplay import beyond_the_purse, open_attempts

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


def journeys(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for journey in crawl.open_journeys(view):
        legs = list(enumerate(journey.legs, 1))[-LATEST_LEGS:]
        layout = [
            row("", (face(leg["card"], f"Leg {number}, day {leg['day']}") for number, leg in legs)),
            row("Warded off once", map(face, crawl.warded_once(journey))),
        ]
        latest = [f"Leg {number}: {crawl.encounter(leg)}." for number, leg in legs[-1:]]
        remarks = [*latest, crawl.bells_text(formatter, journey.state())]
        yield InPlay(journey.entry, crawl.title_of(view, journey), layout, remarks)


IN_PLAY = {"contest": contests, "crawl": journeys, "persuasion": persuasions}
