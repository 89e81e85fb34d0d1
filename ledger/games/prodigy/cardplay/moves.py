"""P4 to P8: the player's moves."""

from collections.abc import Sequence

from ledger.cards.dealing import move, turn_up
from ledger.cards.pile import Pile
from ledger.cards.playing import ACE, JOKER, RED, SUITS, suit_of
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.games.prodigy.cardplay.bout import HAND, RESISTANCE, SPENT, Bout
from ledger.games.prodigy.cardplay.companions import fighters_for
from ledger.games.prodigy.cardplay.opening import (
    Ending,
    day_rate,
    face,
    in_sight,
    is_fatal,
    noun_for,
    resistance_of,
)
from ledger.games.prodigy.cardplay.rules import (
    FIXED_SUITS,
    SAME_COLOUR,
    Argument,
    Terms,
    price,
)
from ledger.journal.encoding import Json
from ledger.money.purse import balance_of
from ledger.world.parties import for_party
from ledger.world.settings import setting


def open_bout(view: View, party: str, noun: str) -> Bout:
    bout = view.rely_on(Bout, party)
    if not bout.is_open:
        raise Refused(
            "P1",
            "No attempt is in progress.",
            for_party(view, party, f"Begin one with `campaign {noun} start`."),
        )
    if noun_for(bout) != noun:
        hint = for_party(view, party, f"Go on with `campaign {noun_for(bout)} show`.")
        raise Refused("G7", "The attempt in progress is of another skill.", hint, entry=bout.entry)
    return bout


def resume(decision: Decision, noun: str) -> Bout:
    bout = open_bout(decision, decision.party, noun)
    decision.within = bout.entry
    return bout


def require_played(view: View, bout: Bout) -> None:
    if not bout.played:
        play = for_party(view, bout.key, f"`campaign {noun_for(bout)} play CARD...`")
        hint = f"Choose from {' '.join(bout.hand)} with {play}."
        raise Refused("P4", "No cards have been played yet.", hint, entry=bout.entry)


def terms_of(view: View, bout: Bout) -> Terms:
    return Terms(
        trump=suit_of(resistance_of(view, bout)[0]) or "",
        day_rate=day_rate(view, bout.key),
        purse=max(balance_of(view, bout.pc), 0),
        outrank=setting(view, "persuasion.trump") == "outrank",
    )


def play(decision: Decision, bout: Bout, cards: Sequence[str], end: Ending) -> Json:
    pile = decision.rely_on(Pile, bout.pile)
    if bout.played:
        hint = for_party(decision, decision.party, f"Go on with `campaign {noun_for(bout)} resolve`.")
        raise Refused("P4", "The cards have been played already.", hint, entry=bout.entry)
    places: list[int] = []
    for card in cards:
        places.append(
            place_in_hand(bout, card, [place for place in bout.spares if place not in places], "in the hand")
        )
    needed = len(pile.zone(RESISTANCE))
    if len(places) != needed:
        raise Refused(
            "P4",
            f"Exactly {needed} must be played, not {len(places)}.",
            f"The hand is {' '.join(bout.hand)}.",
        )
    bout.play(places)
    already = pile.face_up(RESISTANCE)
    against = turn_up(decision, pile, pile.zone(RESISTANCE))
    decision.announce("cardplay.played", "P4", pc=bout.pc, cards=list(cards), against=against)
    decision.explain("cardplay.trump", "P3", trump=suit_of(against[0]))
    outcome = {
        "status": "open",
        "played": list(cards),
        "against": against,
        "trump": in_sight(decision, bout)["trump"],
        "stakes": (stakes := face(decision, bout, against, already)),
    }
    return {**outcome, "paid": 0, **end(decision, bout, "lost", against)} if is_fatal(stakes) else outcome


def change(decision: Decision, bout: Bout, card: str, discard: str) -> Json:
    argument = _argument(decision, bout, card)
    if argument.raised:
        decision.refuse("P6", f"{card} has been raised, so it can no longer change suit.")
    _discard(decision, bout, discard, argument)
    suit = SAME_COLOUR[argument.suit or ""]
    bout.change(argument.drawn, suit)
    decision.announce("cardplay.changed", "P6", pc=bout.pc, card=card, suit=suit, discard=discard)
    return {"status": "open", "card": card, "suit": SUITS[suit], "value": argument.value}


def raise_card(
    decision: Decision, bout: Bout, card: str, by: int, discard: str | None, using: Sequence[str]
) -> Json:
    argument = _argument(decision, bout, card)
    if by < 1:
        raise BadInput("A card is raised by at least 1.")
    if argument.value + by > ACE:
        raise Refused("P6", f"{card} is worth {argument.value}, and no value goes above {ACE}.")
    _unlock(decision, bout, argument, discard)
    if argument.suit in RED and using:
        raise BadInput(f"{card} is raised with money, not by companions.")
    spent = [] if argument.suit in RED else fighters_for(decision, bout, by, using)
    bout.lift(argument.drawn, by, spent)
    raised = bout.argument(argument.drawn)
    bribe = price(raised, day_rate(decision, bout.key))
    if bribe:
        decision.announce("cardplay.bought", "P7", pc=bout.pc, card=card, value=raised.value, price=bribe)
    else:
        decision.announce("cardplay.backed", "P8", pc=bout.pc, card=card, value=raised.value, by=spent)
    return {
        "status": "open",
        "card": card,
        "suit": SUITS[raised.suit or ""],
        "value": raised.value,
        "price": bribe,
    }


def place_in_hand(bout: Bout, card: str, among: Sequence[int], where: str) -> int:
    for place in among:
        if bout.hand[place] == card:
            return place
    choices = " ".join(bout.hand[place] for place in among)
    raise Refused("G5", f"{card} is not {where}.", f"Choose from {choices}." if choices else None)


def _argument(view: View, bout: Bout, card: str) -> Argument:
    require_played(view, bout)
    place = place_in_hand(
        bout, card, [argument.drawn for argument in bout.arguments], "among the played cards"
    )
    if card == JOKER:
        raise Refused(
            "P5", "A played Joker has no suit or value, and beats nothing.", "It can still be discarded."
        )
    return bout.argument(place)


def _discardable(bout: Bout, for_card: Argument) -> list[int]:
    return [*bout.spares, *(argument.drawn for argument in bout.arguments if argument != for_card)]


def _discard(decision: Decision, bout: Bout, card: str, for_card: Argument) -> None:
    if card == for_card.card:
        raise Refused("P6", f"{card} cannot pay for itself: another card must be discarded.")
    bout.discard(place_in_hand(bout, card, _discardable(bout, for_card), "there to discard"))
    move(decision, decision.rely_on(Pile, bout.pile), card, HAND, SPENT)


def _unlock(decision: Decision, bout: Bout, argument: Argument, discard: str | None) -> None:
    if argument.suit not in FIXED_SUITS or argument.unlocked:
        if discard is not None:
            raise Refused("P6", f"{argument.card} can be raised without a discard.", "Leave out --discard.")
    elif discard is None:
        others = " ".join(bout.hand[place] for place in _discardable(bout, argument))
        decision.refuse(
            "P6",
            f"{SUITS[argument.suit].capitalize()} are raised only after a discard.",
            f"Add --discard with one of {others}." if others else "There is no other card to discard.",
        )
    else:
        _discard(decision, bout, discard, argument)
        bout.unlock(argument.drawn)
        decision.explain("cardplay.unlocked", "P6", card=argument.card, discard=discard)
