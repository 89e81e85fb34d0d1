"""Whom a party's attempt is with, the wait before it, and the consequences after it."""

from collections.abc import Sequence

from eventsourcing.domain import event

from ledger.chance.rolling import roll_dice
from ledger.consequences.consequence import Arisen, bring_about
from ledger.consequences.wait import begin_wait, bind, obstacles
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.games.prodigy.cardplay.attempt import ORATOR
from ledger.games.prodigy.cardplay.opening import day_rate
from ledger.games.prodigy.cardplay.outcomes import Ended
from ledger.games.prodigy.cardplay.tiers import Trial
from ledger.games.prodigy.persuasion.consequences import consequences_of
from ledger.world.names import name_of
from ledger.world.sheet import Sheet, in_play


class Persuasion(Aggregate):
    """Keyed by party. The first person addressed is the one who draws."""

    KIND = "persuasion"

    def __init__(self) -> None:
        self.pc = ""
        self.addressed: list[str] = []
        self.request = ""

    @event("Made", topic="persuasion.made")
    def make(self, pc: str, addressed: list[str], request: str = "") -> None:
        self.pc, self.addressed, self.request = pc, addressed, request


def trial_of(view: View, pc: str, addressed: Sequence[str]) -> Trial:
    """P1: the first person addressed resists, by their Ascetic tier."""
    return Trial(pc, ORATOR, name_of(view, addressed[0]), view.rely_on(Sheet, addressed[0]).skill("ascetic"))


def check_wait(decision: Decision, pc: str, addressed: Sequence[str]) -> None:
    """P12: not until every consequence has occurred, and a new day has begun."""
    if not addressed:
        raise BadInput("Nobody is addressed.")
    for person in addressed:
        in_play(decision, person, "npc")
        if found := obstacles(decision, decision.party, person):
            remedies = [each.dated_remedy(decision) for each in found]
            message = f"{name_of(decision, pc)} cannot try {name_of(decision, person)} again yet."
            decision.refuse("P12", message, remedies, entry=found[0].entry)


def conclude(
    decision: Decision, pc: str, addressed: Sequence[str], status: str, undefeated: Sequence[str]
) -> Ended:
    """P11 and P12: bring about the consequences of the undefeated cards, and begin the wait."""
    npc = addressed[0]
    fights = bool(undefeated) and decision.rely_on(Sheet, npc).skill("combatant") > 0
    found, steps = consequences_of(
        undefeated,
        lambda: day_rate(decision, decision.party),
        (lambda count: roll_dice(decision, "d10", count, f"{name_of(decision, npc)}'s temper"))
        if fights
        else None,
    )
    decision.tell(steps)
    consequences = [bring_about(decision, terms, pc, npc, addressed) for terms in found]
    for each in consequences:
        decision.explain("consequence.arose", "P11", id=each.number, terms=each.terms, who=pc, other=npc)
    for person in addressed:
        begin_wait(decision, person)
        bind(decision, person, consequences)
    decision.explain(
        "persuasion.wait", "P12", party=decision.party, addressed=addressed, pending=len(consequences)
    )
    return Ended(status, list(undefeated), [Arisen(each.number, each.terms) for each in consequences])
