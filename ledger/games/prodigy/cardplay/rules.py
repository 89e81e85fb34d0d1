"""What beats what, and what it costs. Pure functions."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.cards.playing import JOKER, RED, suit_of, value_of

SAME_COLOUR = {"H": "D", "D": "H", "S": "C", "C": "S"}
# P6: these cannot be raised until a discard has bought it.
FIXED_SUITS = ("H", "S")


class PlayedCard(NamedTuple):
    """A played card. It keeps the name that it was dealt with, whatever it has become."""

    card: str
    suit: str | None
    raised: int = 0
    # Its place in the hand, which breaks ties.
    drawn: int = 0
    unlocked: bool = False

    @classmethod
    def of(cls, card: str, drawn: int = 0) -> "PlayedCard":
        return cls(card, suit_of(card), drawn=drawn)

    @property
    def value(self) -> int:
        return value_of(self.card) + self.raised


class Conditions(NamedTuple):
    """What decides whether a card beats another, and whether it can be paid for."""

    trump: str
    day_rate: int
    purse: int
    outrank: bool = False
    # P7: whether a bribe is paid for even if it is left idle.
    pays_idle: bool = False


# For each resisting card, in drawing order, the index of the argument set against it.
Pairing = tuple[int | None, ...]


def why_it_beats(argument: PlayedCard, resistance: str, conditions: Conditions) -> str | None:
    """P5: follow suit with an equal or higher value, or play a trump."""
    if argument.card == JOKER:
        return None
    if resistance == JOKER:
        return "joker"
    follows = argument.suit == suit_of(resistance)
    if follows and argument.value >= value_of(resistance):
        return "suit"
    if argument.suit == conditions.trump and not (follows and conditions.outrank):
        return "trump"
    return None


def price(argument: PlayedCard, day_rate: int) -> int:
    """P7: a diamond or a raised heart costs the day rate, doubled for each point raised."""
    is_bribe = argument.suit == "D" or (argument.suit in RED and argument.raised > 0)
    return day_rate * int(2**argument.raised) if is_bribe else 0


def cost(arguments: Sequence[PlayedCard], pairing: Pairing, day_rate: int) -> int:
    """P7: the price of the cards that are set against one."""
    return sum(price(arguments[index], day_rate) for index in pairing if index is not None)


def idle_bribes(
    arguments: Sequence[PlayedCard], pairing: Pairing, conditions: Conditions
) -> list[PlayedCard]:
    """P7: the idle cards that are paid for too, in the order played, each if the purse still covers it."""
    if not conditions.pays_idle:
        return []
    left, paid_for = conditions.purse - cost(arguments, pairing, conditions.day_rate), []
    for index, argument in enumerate(arguments):
        if index not in pairing and 0 < (bribe := price(argument, conditions.day_rate)) <= left:
            paid_for.append(argument)
            left -= bribe
    return paid_for


def bill(arguments: Sequence[PlayedCard], pairing: Pairing, conditions: Conditions) -> int:
    """P7: all that the PC pays at resolution."""
    idle = sum(price(each, conditions.day_rate) for each in idle_bribes(arguments, pairing, conditions))
    return cost(arguments, pairing, conditions.day_rate) + idle


def standing(resistance: Sequence[str], pairing: Pairing) -> list[str]:
    """The resisting cards that nothing is set against."""
    return [card for card, index in zip(resistance, pairing, strict=True) if index is None]


def spare_fighters(fighters: int, companions: int, opposing: int) -> int:
    """P8: how many may be spent, so that the companions left still outnumber the other side's."""
    return max(0, min(fighters, companions - opposing - 1))


def best_pairing(
    arguments: Sequence[PlayedCard], resistance: Sequence[str], chosen: Pairing, conditions: Conditions
) -> Pairing:
    """P9: complete the player's pairing to beat the most, then the highest total, then to pay the least.

    What is left is settled by beating the earliest drawn with the earliest played.
    """
    idle = len(arguments)
    taken = sum(1 << index for index in chosen if index is not None)
    purse = max(conditions.purse, cost(arguments, chosen, conditions.day_rate))
    # The set of arguments used fixes the count and the cost, so one best pairing for each set is enough.
    best: dict[int, tuple[int, int, tuple[int, ...]]] = {
        taken: (0, cost(arguments, chosen, conditions.day_rate), ())
    }
    for card, fixed in zip(resistance, chosen, strict=True):
        able = [
            i
            for i, argument in enumerate(arguments)
            if fixed is None and why_it_beats(argument, card, conditions)
        ]
        extended = {
            used: (loss, paid, (*pairs, idle if fixed is None else fixed))
            for used, (loss, paid, pairs) in best.items()
        }
        for used, (loss, paid, pairs) in best.items():
            for index in able:
                option = (
                    loss - value_of(card),
                    paid + price(arguments[index], conditions.day_rate),
                    (*pairs, index),
                )
                key = used | 1 << index
                if key != used and option[1] <= purse and (key not in extended or option < extended[key]):
                    extended[key] = option
        best = extended
    winner = min(best, key=lambda used: (-used.bit_count(), best[used]))
    return tuple(None if index == idle else index for index in best[winner][2])
