"""P4 to P9: the player's moves, and setting the cards against each other."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.cards.dealing import move, turn_up
from ledger.cards.pile import Pile
from ledger.cards.playing import ACE, JOKER, RED, SUITS, suit_of
from ledger.engine.act import Act
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.games.prodigy.cardplay.bout import HAND, RESISTANCE, SPENT, Bout, described
from ledger.games.prodigy.cardplay.opening import day_rate, in_sight, noun_for, resistance_of
from ledger.games.prodigy.cardplay.rules import (
    FIXED_SUITS,
    SAME_COLOUR,
    Argument,
    Pairing,
    Terms,
    best_pairing,
    cost,
    price,
    why_it_beats,
)
from ledger.journal.encoding import Json
from ledger.money.purse import balance_of, money, pay
from ledger.world.names import name_of
from ledger.world.settings import setting


class Showdown(NamedTuple):
    arguments: list[Argument]
    resistance: list[str]
    pairing: Pairing
    paid: int


def open_bout(view: View, party: str, noun: str) -> Bout:
    bout = view.get(Bout, party)
    if not bout.is_open:
        raise Refused("P1", "No attempt is in progress.", f"Begin one with `campaign {noun} start`.")
    if noun_for(bout) != noun:
        hint = f"Go on with `campaign {noun_for(bout)} show`."
        raise Refused("G7", "The attempt in progress is of another skill.", hint, entry=bout.entry)
    return bout


def resume(act: Act, noun: str) -> Bout:
    bout = open_bout(act, act.party, noun)
    act.within = bout.entry
    return bout


def require_played(bout: Bout) -> None:
    if not bout.played:
        hint = f"Choose from {' '.join(bout.hand)} with `campaign {noun_for(bout)} play CARD...`."
        raise Refused("P4", "No cards have been played yet.", hint, entry=bout.entry)


def terms_of(view: View, bout: Bout) -> Terms:
    return Terms(
        trump=suit_of(resistance_of(view, bout)[0]) or "",
        day_rate=day_rate(view, bout.key),
        purse=max(balance_of(view, bout.pc), 0),
        outrank=setting(view, "persuasion.trump") == "outrank",
    )


def play(act: Act, bout: Bout, cards: Sequence[str]) -> Json:
    pile = act.get(Pile, bout.pile)
    if bout.played:
        hint = f"Go on with `campaign {noun_for(bout)} resolve`."
        raise Refused("P4", "The cards have been played already.", hint, entry=bout.entry)
    places: list[int] = []
    for card in cards:
        places.append(
            _place(bout, card, [place for place in bout.spares if place not in places], "in the hand")
        )
    needed = len(pile.zone(RESISTANCE))
    if len(places) != needed:
        raise Refused(
            "P4",
            f"Exactly {needed} must be played, not {len(places)}.",
            f"The hand is {' '.join(bout.hand)}.",
        )
    bout.play(places)
    against = turn_up(act, pile, pile.zone(RESISTANCE))
    act.announce("cardplay.played", "P4", pc=bout.pc, cards=list(cards), against=against)
    act.explain("cardplay.trump", "P3", trump=suit_of(against[0]))
    return {
        "status": "open",
        "played": list(cards),
        "against": against,
        "trump": in_sight(act, bout)["trump"],
    }


def change(act: Act, bout: Bout, card: str, discard: str) -> Json:
    argument = _argument(bout, card)
    if argument.raised:
        act.refuse("P6", f"{card} has been raised, so it can no longer change suit.")
    _discard(act, bout, discard, argument)
    suit = SAME_COLOUR[argument.suit or ""]
    bout.change(argument.drawn, suit)
    act.announce("cardplay.changed", "P6", pc=bout.pc, card=card, suit=suit, discard=discard)
    return {"status": "open", "card": card, "suit": SUITS[suit], "value": argument.value}


def raise_card(act: Act, bout: Bout, card: str, by: int, discard: str | None, using: Sequence[str]) -> Json:
    argument = _argument(bout, card)
    if by < 1:
        raise BadInput("A card is raised by at least 1.")
    if argument.value + by > ACE:
        raise Refused("P6", f"{card} is worth {argument.value}, and no value goes above {ACE}.")
    _unlock(act, bout, argument, discard)
    if argument.suit in RED and using:
        raise BadInput(f"{card} is raised with money, not by companions.")
    spent = [] if argument.suit in RED else _fighters_for(act, bout, by, using)
    bout.lift(argument.drawn, by, spent)
    raised = bout.argument(argument.drawn)
    bribe = price(raised, day_rate(act, bout.key))
    if bribe:
        act.announce("cardplay.bought", "P7", pc=bout.pc, card=card, value=raised.value, price=bribe)
    else:
        act.announce("cardplay.backed", "P8", pc=bout.pc, card=card, value=raised.value, by=spent)
    return {
        "status": "open",
        "card": card,
        "suit": SUITS[raised.suit or ""],
        "value": raised.value,
        "price": bribe,
    }


def set_against(act: Act, bout: Bout, wanted: Sequence[Sequence[str]], payee: str) -> Showdown:
    """Set the pairs that the player names and then the rest, and pay for the bribes among them."""
    require_played(bout)
    arguments, resistance, terms = bout.arguments, resistance_of(act, bout), terms_of(act, bout)
    chosen = _chosen(act, bout, resistance, wanted, terms)
    pairing = best_pairing(arguments, resistance, chosen, terms)
    for card, index, own in zip(resistance, pairing, chosen, strict=True):
        if index is None:
            act.explain("cardplay.stands", "P9", card=card)
        else:
            why = why_it_beats(arguments[index], card, terms) or "overrule"
            act.explain(
                f"cardplay.beats_by_{why}",
                "P5",
                argument=described(arguments[index]),
                card=card,
                own=own is not None,
            )
    paid = cost(arguments, pairing, terms.day_rate)
    standing = [card for card, index in zip(resistance, pairing, strict=True) if index is None]
    for index, argument in enumerate(arguments):
        bribe = price(argument, terms.day_rate)
        if index in pairing and bribe:
            act.explain(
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
            and any(why_it_beats(argument, c, terms) for c in standing)
        ):
            act.explain("cardplay.too_dear", "P7", card=argument.card, price=bribe, purse=terms.purse)
    if paid:
        pay(act, bout.pc, payee, paid, "bribe")
        act.explain("money.paid", "P7", payer=bout.pc, payee=payee, amount=paid, purpose="")
    return Showdown(arguments, resistance, pairing, paid)


def _chosen(
    act: Act, bout: Bout, resistance: list[str], wanted: Sequence[Sequence[str]], terms: Terms
) -> Pairing:
    arguments = bout.arguments
    chosen: list[int | None] = [None] * len(resistance)
    for target, card in wanted:
        targets = [at for at, each in enumerate(resistance) if each == target and chosen[at] is None]
        if not targets:
            hint = f"Write --beat THEIRS=YOURS, once for each. Theirs are {' '.join(resistance)}."
            raise Refused("G5", f"There is no {target} left to beat.", hint)
        free = [argument.drawn for index, argument in enumerate(arguments) if index not in chosen]
        argument = bout.argument(_place(bout, card, free, "among the played cards left to set"))
        if not why_it_beats(argument, target, terms):
            hint = f"It needs the same suit and at least the same value, or a trump ({SUITS[terms.trump]})."
            act.refuse("P5", f"{card} does not beat {target}.", hint)
        chosen[targets[0]] = arguments.index(argument)
    if (owed := cost(arguments, tuple(chosen), terms.day_rate)) > terms.purse:
        act.refuse(
            "P7",
            f"Those cards cost {money(act, owed)}, and {name_of(act, bout.pc)} has {money(act, terms.purse)}.",
            "Leave out --beat, and the ledger sets what can be paid for.",
        )
    return tuple(chosen)


def _place(bout: Bout, card: str, among: Sequence[int], where: str) -> int:
    for place in among:
        if bout.hand[place] == card:
            return place
    choices = " ".join(bout.hand[place] for place in among)
    raise Refused("G5", f"{card} is not {where}.", f"Choose from {choices}." if choices else None)


def _argument(bout: Bout, card: str) -> Argument:
    require_played(bout)
    place = _place(bout, card, [argument.drawn for argument in bout.arguments], "among the played cards")
    if card == JOKER:
        raise Refused(
            "P5", "A played Joker has no suit or value, and beats nothing.", "It can still be discarded."
        )
    return bout.argument(place)


def _discardable(bout: Bout, for_card: Argument) -> list[int]:
    return [*bout.spares, *(argument.drawn for argument in bout.arguments if argument != for_card)]


def _discard(act: Act, bout: Bout, card: str, for_card: Argument) -> None:
    if card == for_card.card:
        raise Refused("P6", f"{card} cannot pay for itself: another card must be discarded.")
    bout.discard(_place(bout, card, _discardable(bout, for_card), "there to discard"))
    move(act, act.get(Pile, bout.pile), card, HAND, SPENT)


def _unlock(act: Act, bout: Bout, argument: Argument, discard: str | None) -> None:
    if argument.suit not in FIXED_SUITS or argument.unlocked:
        if discard is not None:
            raise Refused("P6", f"{argument.card} can be raised without a discard.", "Leave out --discard.")
    elif discard is None:
        others = " ".join(bout.hand[place] for place in _discardable(bout, argument))
        act.refuse(
            "P6",
            f"{SUITS[argument.suit].capitalize()} are raised only after a discard.",
            f"Add --discard with one of {others}." if others else "There is no other card to discard.",
        )
    else:
        _discard(act, bout, discard, argument)
        bout.unlock(argument.drawn)
        act.explain("cardplay.unlocked", "P6", card=argument.card, discard=discard)


def _fighters_for(act: Act, bout: Bout, by: int, using: Sequence[str]) -> list[str]:
    fresh = bout.fresh_fighters
    if len(set(using)) != len(using) or len(using) > by:
        raise BadInput(f"A raise of {by} takes {by} different companions.")
    for person in using:
        if person not in fresh:
            raise Refused("P8", f"{name_of(act, person)} is not an unspent companion with a Combatant rank.")
    left = len(bout.companions) - len(bout.spent) - by
    most = f"The most that can be raised now is {bout.fighters_to_spend}."
    if by > len(fresh):
        act.refuse(
            "P8",
            f"A raise of {by} takes {by} with a Combatant rank, and the unspent number {len(fresh)}.",
            most,
        )
    elif left <= bout.opposing:
        act.refuse(
            "P8",
            f"The companions left ({left}) would not outnumber the other side's ({bout.opposing}).",
            most,
        )
    return [*using, *(person for person in fresh if person not in using)][:by]
