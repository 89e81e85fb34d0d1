"""How a persuasion can come out once its pairs are set: spades act, and only some cards do harm."""

from collections.abc import Iterator, Sequence

from ledger.cards.playing import ACE, JOKER, suit_of, value_of
from ledger.games.prodigy.cardplay.results import Result, Scorer
from ledger.games.prodigy.cardplay.rules import Pairing, PlayedCard
from ledger.games.prodigy.persuasion.consequences import repeated_by_ace
from ledger.games.prodigy.persuasion.spades import apply_spades, reach


def harm(undefeated: Sequence[str]) -> int:
    """The total value of the cards that have a consequence. Spades and Jokers have none."""
    cards = [*undefeated, *filter(None, [repeated_by_ace(undefeated)])]
    return sum(value_of(card) for card in cards if suit_of(card) != "S")


def after_spades(reading: str) -> Scorer:
    """P10: a result for each choice of the cards that the spades take, under this setting."""

    def score(
        arguments: Sequence[PlayedCard],
        resistance: Sequence[str],
        pairing: Pairing,
        offered: Sequence[str] = (),
    ) -> Iterator[Result]:
        after = apply_spades(arguments, resistance, pairing, offered, reading)
        taken = after.neutralised
        if taken[: len(offered)] != list(offered):
            return
        yield Result(after.undefeated, harm(after.undefeated), offered)
        if "AS" in resistance and pairing[resistance.index("AS")] is None:
            return
        # Every other choice agrees with this one up to some card, and offers another in its place.
        for at in range(len(offered), len(taken)):
            for other in arguments:
                if other.card not in (JOKER, *taken[: at + 1]):
                    yield from score(arguments, resistance, pairing, [*taken[:at], other.card])

    return score


def out_of_reach(resistance: Sequence[str], reading: str) -> list[int]:
    """The values at which a played card is safe from each of these spades."""
    values = [value_of(card) for card in resistance if suit_of(card) == "S"]
    return sorted({reach(value, reading)[1] for value in values if value != ACE})
