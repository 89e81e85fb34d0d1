"""T5: a PC's heart card counts in every card mechanic."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.cards.playing import JOKER
from ledger.cards.tarot import MAJORS, rank_and_suit
from ledger.consequences.consequence import bring_about
from ledger.engine.decision import Decision
from ledger.world.names import name_of
from ledger.world.settings import setting
from ledger.world.sheet import Sheet

SUITS = {"Cups": "H", "Pentacles": "D", "Swords": "S", "Wands": "C"}
RANKS = {"Ace": "A", "Page": "J", "Knight": "J", "Queen": "Q", "King": "K"}
BENEFIT, PENALTY, LOSES = "benefit", "penalty", "loses"


class Stake(NamedTuple):
    """A heart card that has come up. `pc` is a name, and a penalty is pending as `consequence`."""

    pc: str
    card: str
    effect: str
    consequence: int | None = None


def is_fatal(stakes: Iterable[Stake]) -> bool:
    """Whether one of these loses the contest at once."""
    return any(stake.effect == LOSES for stake in stakes)


def as_playing_card(heart: str) -> str | None:
    """The playing card that matches a tarot card. Of the majors, only the Fool has one."""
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


def is_a_heart_card(decision: Decision, pcs: Iterable[str], card: str) -> bool:
    return bool(_matches(decision, pcs, [card]))


def losing_cards(decision: Decision, pc: str, cards: Sequence[str]) -> list[str]:
    """Those of the cards played against a PC that lose them the contest at once."""
    matching = [card for _, card in _matches(decision, [pc], cards)]
    return matching if matching and setting(decision, "tarot.heart_card") == LOSES else []


def in_hand(decision: Decision, pcs: Iterable[str], cards: Sequence[str]) -> list[Stake]:
    """Record a benefit for each PC whose heart card is among these, and return the stakes."""
    stakes = []
    for pc, card in _matches(decision, pcs, cards):
        decision.explain("heart.benefit", "T5", pc=pc, card=card)
        stakes.append(Stake(name_of(decision, pc), card, BENEFIT))
    return stakes


def played_against(
    decision: Decision, pcs: Iterable[str], cards: Sequence[str], *, can_lose: bool = False
) -> list[Stake]:
    """Call this once for each card, as it comes face up.

    With `can_lose`, a stake's effect may be "loses", and the caller must then end the contest as lost.
    """
    stakes = []
    for pc, card in _matches(decision, pcs, cards):
        if can_lose and setting(decision, "tarot.heart_card") == LOSES:
            decision.explain("heart.loses", "T5", pc=pc, card=card)
            stakes.append(Stake(name_of(decision, pc), card, LOSES))
        else:
            terms = {"kind": "penalty", "card": card, "text": "their heart card was played against them"}
            number = bring_about(decision, terms, pc).number
            decision.explain("heart.penalty", "T5", pc=pc, card=card, id=number)
            stakes.append(Stake(name_of(decision, pc), card, PENALTY, number))
    return stakes
