"""P10: undefeated spades take back the player's cards. Pure functions."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.cards.playing import ACE, JACK, JOKER, KING, QUEEN, suit_of, value_of
from ledger.errors import Refused, Remedy
from ledger.games.prodigy.cardplay.rules import Pairing, PlayedCard
from ledger.journal.steps import Step, step

REMOVED_BY_COURTS = {"post": {JACK: 2, QUEEN: 3, KING: 4}, "table": {JACK: 2, QUEEN: 2, KING: 3}}


class AfterSpades(NamedTuple):
    undefeated: list[str]
    neutralised: list[str]
    steps: list[Step]


def reach(spade: int, reading: str) -> tuple[int | None, int]:
    """How many cards a spade removes (None for all), and the value that they must be under."""
    if spade == ACE:
        return None, ACE + 1
    return REMOVED_BY_COURTS[reading].get(spade, 1), min(spade, QUEEN)


def apply_spades(
    arguments: Sequence[PlayedCard],
    resistance: Sequence[str],
    pairing: Pairing,
    offered: Sequence[str],
    reading: str,
) -> AfterSpades:
    """`offered` are the cards that the player would rather lose, in order."""
    beaten = {arguments[index]: at for at, index in enumerate(pairing) if index is not None}
    in_play = [argument for argument in arguments if argument.card != JOKER]
    acted: list[str] = []
    neutralised: list[str] = []
    steps: list[Step] = []

    def goes_first(argument: PlayedCard) -> tuple[int, int, int]:
        if argument.card in offered:
            return 0, offered.index(argument.card), 0
        if argument not in beaten:
            return 1, -argument.value, argument.drawn
        return 2, value_of(resistance[beaten[argument]]), argument.drawn

    while True:
        undefeated = [card for at, card in enumerate(resistance) if at not in beaten.values()]
        waiting = [card for card in undefeated if suit_of(card) == "S" and card not in acted]
        if not waiting:
            return AfterSpades(undefeated, neutralised, steps)
        spade = max(waiting, key=value_of)
        acted.append(spade)
        count, under = reach(value_of(spade), reading)
        removed = sorted((argument for argument in in_play if argument.value < under), key=goes_first)[:count]
        if not removed:
            steps.append(step("persuasion.spade_idle", "P10", spade=spade))
        for argument in removed:
            in_play.remove(argument)
            neutralised.append(argument.card)
            revived = resistance[beaten.pop(argument)] if argument in beaten else None
            steps.append(
                step("persuasion.neutralised", "P10", spade=spade, card=argument.card, revived=revived)
            )


def check_offered(offered: Sequence[str], arguments: Sequence[PlayedCard], after: AfterSpades) -> None:
    """A card that the player offers and no spade takes is a slip, and the rest of the call may rest on it."""
    played = [argument.card for argument in arguments]
    for card in offered:
        if card not in played:
            raise Refused("G5", f"{card} is not among the played cards.", f"Choose from {' '.join(played)}.")
        if card not in after.neutralised:
            hint = Remedy("persuasion.keep_card", taken=" ".join(after.neutralised))
            raise Refused("P10", f"No undefeated spade is left that can take {card}.", hint)
