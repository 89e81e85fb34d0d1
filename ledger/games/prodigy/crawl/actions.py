"""Setting out, ringing, drawing for each leg, and arriving."""

from collections.abc import Sequence

from ledger.cards.dealing import draw, fresh_pile, move, shuffle
from ledger.cards.pile import Pile
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import Refused, choose, within
from ledger.games.prodigy import CRAWL_TABLE
from ledger.games.prodigy.cardplay.declaring import require_reason
from ledger.games.prodigy.crawl.encounters import BOGINKY, Encounter, encounters, hazards_in
from ledger.games.prodigy.crawl.journey import Journey, Road, latest_journey, open_journey
from ledger.journal.encoding import Json
from ledger.world.calendar import LAST_DAY, pass_days, today
from ledger.world.hearts import in_hand
from ledger.world.names import Named, fold, name_of, require
from ledger.world.parties import for_party
from ledger.world.sheet import Sheet, in_play, members
from ledger.world.tally import next_number
from ledger.world.travel import Whereabouts

# The zones of a journey's pile.
DRAWN, MET = "drawn", "met"
CHANGE_BELLS = "`campaign crawl bells` says who rings from here on, and against what."


def _resume(decision: Decision) -> Journey:
    journey = open_journey(decision, decision.party)
    decision.within = journey.entry
    return journey


def _check_ringer(decision: Decision, ringer: str, wards: Sequence[str], silver: bool, hint: str) -> None:
    """C2: one hazard for each Bellringer tier. C3: silver wards boginky on top of that."""
    sheet, name = in_play(decision, ringer), name_of(decision, ringer)
    if sheet.party not in (None, decision.party):
        decision.refuse("G7", f"{name} is with another party.", hint)
    needed = [hazard for hazard in wards if not (silver and hazard == BOGINKY)]
    if len(needed) > (tier := sheet.skill("bellringer")):
        decision.refuse(
            "C2",
            f"{name} has Bellringer {tier}, and warding {' and '.join(needed)} takes {len(needed)}.",
            hint,
        )


def _ring(
    decision: Decision, journey: Journey, ringer: str | None, typed: Sequence[str], silver: bool
) -> Json:
    known = hazards_in(encounters(decision, journey.table))
    wards = list(dict.fromkeys(choose(fold(hazard), known, "hazard") for hazard in typed))
    if ringer is not None:
        _check_ringer(
            decision,
            ringer,
            wards,
            silver,
            "Give one --ward for each tier. With --silver, boginky need none.",
        )
    elif set(wards) - ({BOGINKY} if silver else set()):
        decision.refuse("C2", "Warding takes someone to ring the bells.", "Name them with --ringer.")
    journey.ring(ringer, wards, silver)
    return {"ringer": ringer, "wards": wards, "silver": silver}


def _outcome(decision: Decision, journey: Journey) -> Json:
    return {
        "journey": journey.number,
        "status": journey.status,
        "ringer": journey.ringer and name_of(decision, journey.ringer),
        "wards": list(journey.wards),
        "silver": journey.silver,
    }


def _travel(decision: Decision, days: int) -> int:
    if within(days, 0, LAST_DAY, "The number of days"):
        decision.explain("calendar.passed", "G3", days=days, day=pass_days(decision, days))
    return today(decision)


def _finish(decision: Decision, journey: Journey, status: str) -> Json:
    shuffle(decision, decision.rely_on(Pile, journey.pile))
    journey.end(status, today(decision))
    days = today(decision) - journey.first_day
    return {
        "journey": journey.number,
        "status": status,
        "legs": len(journey.legs),
        "days": days,
        "day": today(decision),
    }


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

    def perform(self, decision: Decision) -> Json:
        if self.ringer is not None:
            decision.side_with(decision.rely_on(Sheet, self.ringer).party)
        if (earlier := latest_journey(decision, decision.party)).is_open:
            hint = for_party(
                decision,
                decision.party,
                "Go on with `campaign crawl step`, or finish with `campaign crawl end`.",
            )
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
        decision.rely_on(Road, decision.party).take(journey.number)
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
        decision.explain("crawl.rung", "C2", **_ring(decision, journey, self.ringer, self.wards, self.silver))
        return _outcome(decision, journey)


@action("crawl.bells")
class Ring(Action):
    """It replaces the bells that rang before. With no fields, they fall silent."""

    ringer: str | None = None
    wards: tuple[str, ...] = ()
    silver: bool = False

    def perform(self, decision: Decision) -> Json:
        journey = _resume(decision)
        decision.announce(
            "crawl.rung", "C2", **_ring(decision, journey, self.ringer, self.wards, self.silver)
        )
        return _outcome(decision, journey)


@action("crawl.step")
class Step(Action):
    days: int | None = None

    def perform(self, decision: Decision) -> Json:
        journey = _resume(decision)
        pile, table = decision.rely_on(Pile, journey.pile), encounters(decision, journey.table)
        if not pile.left:
            hint = for_party(
                decision,
                decision.party,
                "Finish with `campaign crawl end`. A new journey has the whole deck.",
            )
            raise Refused("G5", "Every card has been met on this journey.", hint)
        if journey.ringer is not None:
            hint = for_party(decision, decision.party, CHANGE_BELLS)
            if decision.rely_on(Named, journey.ringer).retired:
                decision.refuse(
                    "G10", f"The ringer, {name_of(decision, journey.ringer)}, has been retired.", hint
                )
            _check_ringer(decision, journey.ringer, journey.wards, journey.silver, hint)
        day = _travel(decision, journey.pace if self.days is None else self.days)
        card, warded = _draw_past_the_bells(decision, journey, pile, table)
        met = table[card]
        at_bay = journey.silver and met.hazard == BOGINKY
        journey.meet(decision.number, day, card, met.text, met.hazard, met.house_default, warded, at_bay)
        leg = {
            "journey": journey.number,
            "leg": len(journey.legs),
            "card": card,
            **met._asdict(),
            "at_bay": at_bay,
        }
        decision.announce("crawl.met", "C1", **leg)
        return {
            **leg,
            "warded": warded,
            "day": day,
            "stakes": in_hand(decision, members(decision, decision.party), [card]),
        }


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

    def perform(self, decision: Decision) -> Json:
        journey = _resume(decision)
        _travel(decision, self.days)
        ended = _finish(decision, journey, "ended")
        place = journey.destination
        if place is not None:
            require(decision, place, "place")
            decision.rely_on(Whereabouts, decision.party).enter(place)
        counts = {key: ended[key] for key in ("journey", "legs", "days")}
        decision.announce("crawl.ended", "C1", party=decision.party, destination=place, **counts)
        return {**ended, "place": place and name_of(decision, place)}


@action("crawl.abandon")
class Abandon(Action):
    why: str

    def perform(self, decision: Decision) -> Json:
        journey = _resume(decision)
        require_reason(self.why, "a journey")
        decision.announce("crawl.abandoned", "G9", party=decision.party, journey=journey.number, why=self.why)
        return _finish(decision, journey, "abandoned")
