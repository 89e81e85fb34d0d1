"""T5: a PC's heart card counts in every card mechanic."""

from collections.abc import Iterable, Sequence

from ledger.cards.playing import JOKER
from ledger.cards.tarot import MAJORS, rank_and_suit
from ledger.consequences.consequence import bring_about
from ledger.engine.decision import Decision
from ledger.journal.encoding import Json
from ledger.world.names import name_of
from ledger.world.settings import setting
from ledger.world.sheet import Sheet

SUITS = {"Cups": "H", "Pentacles": "D", "Swords": "S", "Wands": "C"}
RANKS = {"Ace": "A", "Page": "J", "Knight": "J", "Queen": "Q", "King": "K"}


def as_playing_card(heart: str) -> str | None:
    if minor := rank_and_suit(heart):
        return RANKS.get(minor[0], minor[0]) + SUITS[minor[1]]
    return JOKER if heart == MAJORS[0] else None


def _matches(decision: Decision, pcs: Iterable[str], cards: Sequence[str]) -> list[tuple[str, str]]:
    hearts = ((pc, decision.rely_on(Sheet, pc).detail("heart")) for pc in pcs)
    return [
        (pc, card)
        for pc, heart in hearts
        if heart
        for card in dict.fromkeys(cards)
        if card in (heart, as_playing_card(heart))
    ]


def in_hand(decision: Decision, pcs: Iterable[str], cards: Sequence[str]) -> list[Json]:
    """Record a benefit for each PC whose heart card is among these, and return the stakes."""
    stakes = []
    for pc, card in _matches(decision, pcs, cards):
        decision.explain("heart.benefit", "T5", pc=pc, card=card)
        stakes.append({"pc": name_of(decision, pc), "card": card, "effect": "benefit"})
    return stakes


def played_against(
    decision: Decision, pcs: Iterable[str], cards: Sequence[str], *, can_lose: bool = False
) -> list[Json]:
    """Call this once for each card, as it comes face up.

    With `can_lose`, a stake's effect may be "loses", and the caller must then end the contest as lost.
    """
    stakes = []
    for pc, card in _matches(decision, pcs, cards):
        stake: Json = {"pc": name_of(decision, pc), "card": card}
        if can_lose and setting(decision, "tarot.heart_card") == "loses":
            decision.explain("heart.loses", "T5", pc=pc, card=card)
            stakes.append(stake | {"effect": "loses"})
        else:
            terms = {"kind": "penalty", "card": card, "text": "their heart card was played against them"}
            number = bring_about(decision, terms, pc).number
            decision.explain("heart.penalty", "T5", pc=pc, card=card, id=number)
            stakes.append(stake | {"effect": "penalty", "consequence": number})
    return stakes
