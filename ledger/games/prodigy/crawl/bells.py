"""C2 and C3: who can ring the bells, and against what."""

from collections.abc import Sequence

from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import Remedy, choose
from ledger.games.prodigy.crawl.encounters import BOGINKY, encounters, hazards_in
from ledger.games.prodigy.crawl.journey import Journey
from ledger.world.names import Named, fold, name_of
from ledger.world.parties import in_party
from ledger.world.sheet import Sheet, in_play


def needing_a_tier(wards: Sequence[str], silver: bool) -> list[str]:
    """C2: each hazard takes a Bellringer tier. C3: silver wards boginky on top of that."""
    return [hazard for hazard in wards if not (silver and hazard == BOGINKY)]


def ringer_faults(
    view: View, party: str, ringer: str, wards: Sequence[str], silver: bool
) -> list[tuple[str, str]]:
    """The rule and the words of each reason why this person cannot ring these bells for the party."""
    sheet, name, faults = view.rely_on(Sheet, ringer), name_of(view, ringer), []
    if view.rely_on(Named, ringer).retired:
        faults.append(("G10", f"The ringer, {name}, has been retired."))
    if sheet.party not in (None, party):
        faults.append(("G7", f"{name} is with another party."))
    needed = needing_a_tier(wards, silver)
    if len(needed) > (tier := sheet.skill("bellringer")):
        message = f"{name} has Bellringer {tier}, and warding {' and '.join(needed)} takes {len(needed)}."
        faults.append(("C2", message))
    return faults


def check_still_ringing(decision: Decision, journey: Journey) -> None:
    """The ringer may have been retired, moved or lost a tier since the bells were set."""
    if journey.ringer is not None:
        for rule, message in ringer_faults(
            decision, journey.party, journey.ringer, journey.wards, journey.silver
        ):
            decision.refuse(rule, message, in_party(decision, journey.party, Remedy("crawl.change_bells")))


def ring(
    decision: Decision, journey: Journey, ringer: str | None, typed: Sequence[str], silver: bool
) -> None:
    """Replace the journey's bells."""
    known = hazards_in(encounters(decision, journey.table))
    wards = list(dict.fromkeys(choose(fold(hazard), known, "hazard") for hazard in typed))
    if ringer is not None:
        in_play(decision, ringer)
        for rule, message in ringer_faults(decision, journey.party, ringer, wards, silver):
            decision.refuse(rule, message, Remedy("crawl.fewer_wards"))
    elif needing_a_tier(wards, silver):
        decision.refuse("C2", "Warding takes someone to ring the bells.", Remedy("crawl.name_ringer"))
    journey.ring(ringer, wards, silver)
