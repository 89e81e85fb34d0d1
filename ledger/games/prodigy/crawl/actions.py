"""Setting out, ringing, drawing for each leg, and arriving."""

from typing import NamedTuple

from ledger.cards.dealing import draw, fresh_pile, move, shuffle
from ledger.cards.pile import Pile
from ledger.effects.applying import Applied, apply_effects, effects_are_applied
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import Refused, Remedy, within
from ledger.games.prodigy import CRAWL_TABLE
from ledger.games.prodigy.cardplay.declaring import require_reason
from ledger.games.prodigy.crawl.bells import check_still_ringing, ring
from ledger.games.prodigy.crawl.encounters import BOGINKY, Encounter, effects_of, encounters
from ledger.games.prodigy.crawl.journey import Journey, LatestJourney, latest_journey, open_journey
from ledger.play.days import pass_days
from ledger.play.hearts import Stake, in_hand, is_a_heart_card, played_against
from ledger.values import Inline
from ledger.world.calendar import LAST_DAY, today
from ledger.world.names import fold, name_of, require
from ledger.world.parties import in_party
from ledger.world.sheet import Sheet, members
from ledger.world.tally import next_number
from ledger.world.travel import Whereabouts

# The zones of a journey's pile.
DRAWN, MET = "drawn", "met"


class Rung(NamedTuple):
    journey: int
    status: str
    ringer: str | None
    wards: list[str]
    silver: bool


class Met(NamedTuple):
    """A leg, and the card that stood on it."""

    journey: int
    leg: int
    card: str
    encounter: Inline[Encounter]
    at_bay: bool
    warded: list[str]
    day: int
    stakes: list[Stake]
    applied: tuple[Applied, ...] = ()


class Finished(NamedTuple):
    journey: int
    status: str
    legs: int
    days: int
    day: int


class Arrived(NamedTuple):
    finished: Inline[Finished]
    place: str | None


def _resume(decision: Decision) -> Journey:
    journey = open_journey(decision, decision.party)
    decision.within = journey.entry
    return journey


def _rung(decision: Decision, journey: Journey) -> Rung:
    ringer = journey.ringer and name_of(decision, journey.ringer)
    return Rung(journey.number, journey.status, ringer, list(journey.wards), journey.silver)


def _travel(decision: Decision, days: int) -> int:
    if within(days, 0, LAST_DAY, "The number of days"):
        decision.explain("calendar.passed", "G3", days=days, day=pass_days(decision, days))
    return today(decision)


def _finish(decision: Decision, journey: Journey, status: str) -> Finished:
    shuffle(decision, decision.rely_on(Pile, journey.pile))
    journey.end(status, today(decision))
    days = today(decision) - journey.first_day
    return Finished(journey.number, status, len(journey.legs), days, today(decision))


@action("crawl.start")
class Start(Action):
    ringer: str | None = None
    wards: tuple[str, ...] = ()
    silver: bool = False
    destination: str | None = None
    purpose: str = ""
    # The days that each leg takes, unless its step says otherwise.
    pace: int = 0
    table: str = CRAWL_TABLE

    def perform(self, decision: Decision) -> Rung:
        if self.ringer is not None:
            decision.side_with(decision.rely_on(Sheet, self.ringer).party)
        if (earlier := latest_journey(decision, decision.party)).is_open:
            hint = in_party(decision, decision.party, Remedy("crawl.go_on"))
            raise Refused(
                "G7",
                f"{name_of(decision, decision.party)} is on a journey already.",
                hint,
                entry=earlier.entry,
            )
        if self.destination is not None:
            require(decision, self.destination, "place")
        within(self.pace, 0, LAST_DAY, "The pace")
        journey = decision.rely_on(Journey, str(next_number(decision, "journey")))
        journey.begin(
            decision.number,
            decision.party,
            today(decision),
            fold(self.table),
            self.destination,
            self.purpose,
            self.pace,
        )
        decision.rely_on(LatestJourney, decision.party).take(journey.number)
        decision.within = decision.number
        fresh_pile(decision, journey.pile, "tarot")
        decision.announce(
            "crawl.began",
            "C1",
            party=decision.party,
            journey=journey.number,
            destination=self.destination,
            purpose=self.purpose,
        )
        ring(decision, journey, self.ringer, self.wards, self.silver)
        decision.explain("crawl.rung", "C2", ringer=self.ringer, wards=journey.wards, silver=self.silver)
        return _rung(decision, journey)


@action("crawl.bells")
class Ring(Action):
    """It replaces the bells that rang before. With no fields, they fall silent."""

    ringer: str | None = None
    wards: tuple[str, ...] = ()
    silver: bool = False

    def perform(self, decision: Decision) -> Rung:
        journey = _resume(decision)
        ring(decision, journey, self.ringer, self.wards, self.silver)
        decision.announce("crawl.rung", "C2", ringer=self.ringer, wards=journey.wards, silver=self.silver)
        return _rung(decision, journey)


@action("crawl.step")
class TravelLeg(Action):
    days: int | None = None

    def perform(self, decision: Decision) -> Met:
        journey = _resume(decision)
        pile, table = decision.rely_on(Pile, journey.pile), encounters(decision, journey.table)
        if not pile.left:
            hint = in_party(decision, decision.party, Remedy("crawl.finish"))
            raise Refused("G5", "Every card has been met on this journey.", hint)
        check_still_ringing(decision, journey)
        day = _travel(decision, journey.pace if self.days is None else self.days)
        card, warded = _draw_past_the_bells(decision, journey, pile, table)
        met = table[card]
        at_bay = journey.silver and met.hazard == BOGINKY
        journey.meet(decision.number, day, card, met.text, met.hazard, met.house_default, warded, at_bay)
        number, leg = journey.number, len(journey.legs)
        decision.announce(
            "crawl.met", "C1", journey=number, leg=leg, card=card, **met._asdict(), at_bay=at_bay
        )
        stakes = _heart_stakes(decision, card, met)
        effects = "" if at_bay else effects_of(decision, journey.table, card)
        applied = apply_effects(decision, effects, None, f"{card} on journey {number}")
        return Met(number, leg, card, met, at_bay, warded, day, stakes, tuple(applied))


def _heart_stakes(decision: Decision, card: str, met: Encounter) -> list[Stake]:
    """T5: a card that brings a hazard is played against its owner. While effects are only recorded, none is."""
    pcs = members(decision, decision.party)
    if met.hazard and is_a_heart_card(decision, pcs, card) and effects_are_applied(decision):
        return played_against(decision, pcs, [card])
    return in_hand(decision, pcs, [card])


def _draw_past_the_bells(
    decision: Decision, journey: Journey, pile: Pile, table: dict[str, Encounter]
) -> tuple[str, list[str]]:
    """C2: a warded card is shuffled back once. The result is the card that stands, and those turned away."""
    warded: list[str] = []
    while True:
        (card,) = draw(
            decision, pile, 1, DRAWN, f"the draw after {warded[-1]} was warded off" if warded else "the road"
        )
        hazard = table[card].hazard
        if journey.wards_off(hazard):
            rule = "C2" if hazard in journey.wards else "C3"
            if card not in (*journey.warded, *warded):
                decision.explain("crawl.warded", rule, card=card, hazard=hazard)
                shuffle(decision, pile, [DRAWN])
                warded.append(card)
                continue
            decision.explain("crawl.returned", "C2", card=card)
        move(decision, pile, card, DRAWN, MET)
        return card, warded


@action("crawl.end")
class End(Action):
    days: int = 0

    def perform(self, decision: Decision) -> Arrived:
        journey = _resume(decision)
        _travel(decision, self.days)
        ended = _finish(decision, journey, "ended")
        place = journey.destination
        if place is not None:
            require(decision, place, "place")
            decision.rely_on(Whereabouts, decision.party).enter(place)
        decision.announce(
            "crawl.ended",
            "C1",
            party=decision.party,
            destination=place,
            journey=ended.journey,
            legs=ended.legs,
            days=ended.days,
        )
        return Arrived(ended, place and name_of(decision, place))


@action("crawl.abandon")
class Abandon(Action):
    why: str

    def perform(self, decision: Decision) -> Finished:
        journey = _resume(decision)
        require_reason(self.why, "a journey")
        decision.announce("crawl.abandoned", "G9", party=decision.party, journey=journey.number, why=self.why)
        return _finish(decision, journey, "abandoned")
