"""P5, P7 and P9: setting the cards against each other, and paying for the bribes among them."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.cards.playing import SUITS
from ledger.engine.decision import Decision
from ledger.errors import Refused
from ledger.games.prodigy.cardplay.bout import Bout, described
from ledger.games.prodigy.cardplay.moves import place_in_hand, require_played, terms_of
from ledger.games.prodigy.cardplay.opening import resistance_of
from ledger.games.prodigy.cardplay.rules import (
    Argument,
    Pairing,
    Terms,
    best_pairing,
    cost,
    price,
    standing,
    why_it_beats,
)
from ledger.journal.encoding import Json
from ledger.money.purse import money, pay
from ledger.world.names import name_of


class Showdown(NamedTuple):
    arguments: list[Argument]
    resistance: list[str]
    pairing: Pairing
    paid: int

    def outcome(self) -> Json:
        pairs = zip(self.resistance, self.pairing, strict=True)
        return {
            "paid": self.paid,
            "set": [
                {"card": self.arguments[at].card, "against": card} for card, at in pairs if at is not None
            ],
        }


def set_against(decision: Decision, bout: Bout, wanted: Sequence[Sequence[str]], payee: str) -> Showdown:
    """Set the pairs that the player names and then the rest, and pay for the bribes among them."""
    require_played(decision, bout)
    arguments, resistance, terms = bout.arguments, resistance_of(decision, bout), terms_of(decision, bout)
    chosen = _chosen(decision, bout, resistance, wanted, terms)
    pairing = best_pairing(arguments, resistance, chosen, terms)
    for card, index, own in zip(resistance, pairing, chosen, strict=True):
        if index is None:
            decision.explain("cardplay.stands", "P9", card=card)
        else:
            why = why_it_beats(arguments[index], card, terms) or "overrule"
            decision.explain(
                f"cardplay.beats_by_{why}",
                "P5",
                argument=described(arguments[index]),
                card=card,
                own=own is not None,
            )
    paid = cost(arguments, pairing, terms.day_rate)
    for index, argument in enumerate(arguments):
        bribe = price(argument, terms.day_rate)
        if index in pairing and bribe:
            decision.explain(
                "cardplay.bribe",
                "P7",
                card=argument.card,
                raised=argument.raised,
                rate=terms.day_rate,
                price=bribe,
            )
        elif (
            index not in pairing
            and paid + bribe > terms.purse
            and any(why_it_beats(argument, c, terms) for c in standing(resistance, pairing))
        ):
            decision.explain("cardplay.too_dear", "P7", card=argument.card, price=bribe, purse=terms.purse)
    pay_bribes(decision, bout.pc, payee, paid)
    return Showdown(arguments, resistance, pairing, paid)


def _chosen(
    decision: Decision, bout: Bout, resistance: list[str], wanted: Sequence[Sequence[str]], terms: Terms
) -> Pairing:
    arguments = bout.arguments
    chosen: list[int | None] = [None] * len(resistance)
    for target, card in wanted:
        targets = [at for at, each in enumerate(resistance) if each == target and chosen[at] is None]
        if not targets:
            hint = f"Write --beat THEIRS=YOURS, once for each. Theirs are {' '.join(resistance)}."
            raise Refused("G5", f"There is no {target} left to beat.", hint)
        free = [argument.drawn for index, argument in enumerate(arguments) if index not in chosen]
        argument = bout.argument(place_in_hand(bout, card, free, "among the played cards left to set"))
        if not why_it_beats(argument, target, terms):
            hint = f"It needs the same suit and at least the same value, or a trump ({SUITS[terms.trump]})."
            decision.refuse("P5", f"{card} does not beat {target}.", hint)
        chosen[targets[0]] = arguments.index(argument)
    if (owed := cost(arguments, tuple(chosen), terms.day_rate)) > terms.purse:
        decision.refuse(
            "P7",
            f"Those cards cost {money(decision, owed)}, and {name_of(decision, bout.pc)} has {money(decision, terms.purse)}.",
            "Leave out --beat, and the ledger sets what can be paid for.",
        )
    return tuple(chosen)


def pay_bribes(decision: Decision, pc: str, payee: str, amount: int) -> None:
    if amount:
        pay(decision, pc, payee, amount, "bribe")
        decision.explain("money.paid", "P7", payer=pc, payee=payee, amount=amount, purpose="")
