"""P4 to P8: the player's choices."""

from collections.abc import Sequence

from ledger.cards.dealing import move, turn_up
from ledger.cards.pile import Pile
from ledger.cards.playing import ACE, JOKER, RED, SUITS, suit_of
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.prodigy.cardplay.attempt import HAND, RESISTANCE, SPENT, Attempt
from ledger.games.prodigy.cardplay.companions import fighters_for
from ledger.games.prodigy.cardplay.opening import (
    Ending,
    day_rate,
    heart_stakes,
    losing_card,
    resistance_of,
    visible,
)
from ledger.games.prodigy.cardplay.outcomes import Improved, Played
from ledger.games.prodigy.cardplay.rules import (
    FIXED_SUITS,
    SAME_COLOUR,
    Conditions,
    PlayedCard,
    price,
)
from ledger.money.purse import balance_of
from ledger.play.hearts import is_fatal
from ledger.world.parties import in_party
from ledger.world.settings import setting


def open_attempt(view: View, party: str, part: str) -> Attempt:
    """The party's attempt in progress, which must be of this part: "persuasion" or "contest"."""
    attempt = view.rely_on(Attempt, party)
    if not attempt.is_open:
        hint = in_party(view, party, Remedy("cardplay.start", part=part))
        raise Refused("P1", "No attempt is in progress.", hint)
    if attempt.part != part:
        hint = in_party(view, party, Remedy("cardplay.show", part=attempt.part))
        raise Refused("G7", "The attempt in progress is of another skill.", hint, entry=attempt.entry)
    return attempt


def resume(decision: Decision, part: str) -> Attempt:
    """As `open_attempt`, and the entry is recorded as belonging to it."""
    attempt = open_attempt(decision, decision.party, part)
    decision.within = attempt.entry
    return attempt


def require_played(view: View, attempt: Attempt) -> None:
    if not attempt.played:
        hint = in_party(
            view, attempt.key, Remedy("cardplay.play", part=attempt.part, hand=" ".join(attempt.hand))
        )
        raise Refused("P4", "No cards have been played yet.", hint, entry=attempt.entry)


def check_could_end(view: View, attempt: Attempt) -> None:
    """A heart card may lose a persuasion as the cards are played, and its debts then need a day rate.

    Ask this before playing, since a refusal that came only with that card would tell that it is face down.
    """
    if attempt.part == "persuasion" and losing_card(view, attempt):
        day_rate(view, attempt.key)


def conditions_of(view: View, attempt: Attempt) -> Conditions:
    return Conditions(
        trump=suit_of(resistance_of(view, attempt)[0]) or "",
        day_rate=day_rate(view, attempt.key),
        purse=max(balance_of(view, attempt.pc), 0),
        outrank=setting(view, "persuasion.trump") == "outrank",
        pays_idle=setting(view, "persuasion.diamonds") == "played",
    )


def play(decision: Decision, attempt: Attempt, cards: Sequence[str], end: Ending) -> Played:
    pile = decision.rely_on(Pile, attempt.pile)
    if attempt.played:
        hint = in_party(decision, decision.party, Remedy("cardplay.resolve", part=attempt.part))
        raise Refused("P4", "The cards have been played already.", hint, entry=attempt.entry)
    places: list[int] = []
    for card in cards:
        places.append(
            place_in_hand(
                attempt, card, [place for place in attempt.spares if place not in places], "in the hand"
            )
        )
    needed = len(pile.zone(RESISTANCE))
    if len(places) != needed:
        raise Refused(
            "P4",
            f"Exactly {needed} must be played, not {len(places)}.",
            f"The hand is {' '.join(attempt.hand)}.",
        )
    attempt.play(places)
    already = pile.face_up(RESISTANCE)
    against = turn_up(decision, pile, pile.zone(RESISTANCE))
    decision.announce("cardplay.played", "P4", pc=attempt.pc, cards=list(cards), against=against)
    decision.explain("cardplay.trump", "P3", trump=suit_of(against[0]))
    trump, stakes = visible(decision, attempt).trump, heart_stakes(decision, attempt, against, already)
    if not is_fatal(stakes):
        return Played("open", list(cards), against, trump, stakes)
    ended = end(decision, attempt, "lost", against)
    return Played("lost", list(cards), against, trump, stakes, paid=0, ended=ended)


def change(decision: Decision, attempt: Attempt, card: str, discard: str) -> Improved:
    argument = _argument(decision, attempt, card)
    if argument.raised:
        decision.refuse("P6", f"{card} has been raised, so it can no longer change suit.")
    _discard(decision, attempt, discard, argument)
    suit = SAME_COLOUR[argument.suit or ""]
    attempt.change(argument.drawn, suit)
    decision.announce("cardplay.changed", "P6", pc=attempt.pc, card=card, suit=suit, discard=discard)
    return Improved("open", card, SUITS[suit], argument.value)


def raise_card(
    decision: Decision, attempt: Attempt, card: str, by: int, discard: str | None, using: Sequence[str]
) -> Improved:
    argument = _argument(decision, attempt, card)
    if by < 1:
        raise BadInput("A card is raised by at least 1.")
    if argument.value + by > ACE:
        raise Refused("P6", f"{card} is worth {argument.value}, and no value goes above {ACE}.")
    _unlock(decision, attempt, argument, discard)
    if argument.suit in RED and using:
        raise BadInput(f"{card} is raised with money, not by companions.")
    spent = [] if argument.suit in RED else fighters_for(decision, attempt, by, using)
    attempt.raise_by(argument.drawn, by, spent)
    raised = attempt.argument(argument.drawn)
    bribe = price(raised, day_rate(decision, attempt.key))
    if bribe:
        decision.announce("cardplay.bought", "P7", pc=attempt.pc, card=card, value=raised.value, price=bribe)
    else:
        decision.announce("cardplay.backed", "P8", pc=attempt.pc, card=card, value=raised.value, by=spent)
    return Improved("open", card, SUITS[raised.suit or ""], raised.value, bribe)


def place_in_hand(attempt: Attempt, card: str, among: Sequence[int], where: str) -> int:
    """The first of these places that holds the card. `where` describes them in a refusal."""
    for place in among:
        if attempt.hand[place] == card:
            return place
    choices = " ".join(attempt.hand[place] for place in among)
    raise Refused("G5", f"{card} is not {where}.", f"Choose from {choices}." if choices else None)


def _argument(view: View, attempt: Attempt, card: str) -> PlayedCard:
    require_played(view, attempt)
    place = place_in_hand(
        attempt, card, [argument.drawn for argument in attempt.arguments], "among the played cards"
    )
    if card == JOKER:
        raise Refused(
            "P5", "A played Joker has no suit or value, and beats nothing.", "It can still be discarded."
        )
    return attempt.argument(place)


def discardable(attempt: Attempt, for_card: PlayedCard) -> list[int]:
    """P6: the places of the cards that could be discarded for this one."""
    return [*attempt.spares, *(argument.drawn for argument in attempt.arguments if argument != for_card)]


def _discard(decision: Decision, attempt: Attempt, card: str, for_card: PlayedCard) -> None:
    if card == for_card.card:
        raise Refused("P6", f"{card} cannot pay for itself: another card must be discarded.")
    attempt.discard(place_in_hand(attempt, card, discardable(attempt, for_card), "there to discard"))
    move(decision, decision.rely_on(Pile, attempt.pile), card, HAND, SPENT)


def needs_discard(argument: PlayedCard) -> bool:
    """P6: whether a discard must buy the right to raise it."""
    return argument.suit in FIXED_SUITS and not argument.unlocked


def _unlock(decision: Decision, attempt: Attempt, argument: PlayedCard, discard: str | None) -> None:
    if not needs_discard(argument):
        if discard is not None:
            raise Refused(
                "P6", f"{argument.card} can be raised without a discard.", Remedy("cardplay.no_discard")
            )
    elif discard is None:
        others = " ".join(attempt.hand[place] for place in discardable(attempt, argument))
        decision.refuse(
            "P6",
            f"{SUITS[argument.suit or ''].capitalize()} are raised only after a discard.",
            Remedy("cardplay.add_discard", cards=others) if others else "There is no other card to discard.",
        )
    else:
        _discard(decision, attempt, discard, argument)
        attempt.unlock(argument.drawn)
        decision.explain("cardplay.unlocked", "P6", card=argument.card, discard=discard)
