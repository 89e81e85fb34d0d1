"""P5, P7 and P9: setting the cards against each other, and paying for the bribes among them."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.cards.playing import SUITS
from ledger.engine.decision import Decision
from ledger.errors import Refused, Remedy
from ledger.games.prodigy.cardplay.attempt import Attempt, described
from ledger.games.prodigy.cardplay.opening import resistance_of
from ledger.games.prodigy.cardplay.outcomes import Pair
from ledger.games.prodigy.cardplay.plays import conditions_of, place_in_hand, require_played
from ledger.games.prodigy.cardplay.rules import (
    Conditions,
    Pairing,
    PlayedCard,
    best_pairing,
    bill,
    cost,
    idle_bribes,
    price,
    standing,
    why_it_beats,
)
from ledger.money.purse import money, pay
from ledger.world.names import name_of


class Showdown(NamedTuple):
    arguments: list[PlayedCard]
    resistance: list[str]
    pairing: Pairing
    paid: int

    @property
    def pairs(self) -> list[Pair]:
        pairs = zip(self.resistance, self.pairing, strict=True)
        return [Pair(self.arguments[at].card, card) for card, at in pairs if at is not None]


def set_against(
    decision: Decision, attempt: Attempt, wanted: Sequence[Sequence[str]], payee: str
) -> Showdown:
    """Set the pairs that the player names and then the rest, and pay for the bribes among them."""
    require_played(decision, attempt)
    arguments, resistance, conditions = (
        attempt.arguments,
        resistance_of(decision, attempt),
        conditions_of(decision, attempt),
    )
    chosen = _chosen(decision, attempt, resistance, wanted, conditions)
    pairing = best_pairing(arguments, resistance, chosen, conditions)
    for card, index, own in zip(resistance, pairing, chosen, strict=True):
        if index is None:
            decision.explain("cardplay.stands", "P9", card=card)
        else:
            why = why_it_beats(arguments[index], card, conditions) or "overrule"
            decision.explain(
                f"cardplay.beats_by_{why}",
                "P5",
                argument=described(arguments[index]),
                card=card,
                own=own is not None,
            )
    paid, idle = bill(arguments, pairing, conditions), idle_bribes(arguments, pairing, conditions)
    for index, argument in enumerate(arguments):
        bribe = price(argument, conditions.day_rate)
        if index in pairing and bribe:
            decision.explain(
                "cardplay.bribe",
                "P7",
                card=argument.card,
                raised=argument.raised,
                rate=conditions.day_rate,
                price=bribe,
            )
        elif argument in idle:
            decision.explain("cardplay.idle_bribe", "P7", card=argument.card, price=bribe)
        elif (
            index not in pairing
            and paid + bribe > conditions.purse
            and any(why_it_beats(argument, c, conditions) for c in standing(resistance, pairing))
        ):
            decision.explain(
                "cardplay.too_dear", "P7", card=argument.card, price=bribe, purse=conditions.purse
            )
    pay_bribes(decision, attempt.pc, payee, paid)
    return Showdown(arguments, resistance, pairing, paid)


def _chosen(
    decision: Decision,
    attempt: Attempt,
    resistance: list[str],
    wanted: Sequence[Sequence[str]],
    conditions: Conditions,
) -> Pairing:
    arguments = attempt.arguments
    chosen: list[int | None] = [None] * len(resistance)
    for target, card in wanted:
        targets = [at for at, each in enumerate(resistance) if each == target and chosen[at] is None]
        if not targets:
            hint = Remedy("cardplay.name_pairs", theirs=" ".join(resistance))
            raise Refused("G5", f"There is no {target} left to beat.", hint)
        free = [argument.drawn for index, argument in enumerate(arguments) if index not in chosen]
        argument = attempt.argument(place_in_hand(attempt, card, free, "among the played cards left to set"))
        if not why_it_beats(argument, target, conditions):
            needs = (
                f"It needs the same suit and at least the same value, or a trump ({SUITS[conditions.trump]})."
            )
            decision.refuse("P5", f"{card} does not beat {target}.", needs)
        chosen[targets[0]] = arguments.index(argument)
    if (owed := cost(arguments, tuple(chosen), conditions.day_rate)) > conditions.purse:
        has = money(decision, conditions.purse)
        decision.refuse(
            "P7",
            f"Those cards cost {money(decision, owed)}, and {name_of(decision, attempt.pc)} has {has}.",
            Remedy("cardplay.leave_pairs"),
        )
    return tuple(chosen)


def pay_bribes(decision: Decision, pc: str, payee: str, amount: int) -> None:
    if amount:
        pay(decision, pc, payee, amount, "bribe")
        decision.explain("money.paid", "P7", payer=pc, payee=payee, amount=amount, purpose="")
