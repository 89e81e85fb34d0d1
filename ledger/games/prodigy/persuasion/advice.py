"""Advice on a persuasion attempt, where spades act and only some cards do harm."""

from collections.abc import Iterator, Sequence

from ledger.cards.playing import ACE, JOKER, suit_of, value_of
from ledger.engine.view import View
from ledger.games.prodigy.cardplay.advice import Advice, Position, Verdict, advise
from ledger.games.prodigy.cardplay.rules import Argument, Pairing
from ledger.games.prodigy.persuasion.fallout import repeated_by_ace
from ledger.games.prodigy.persuasion.spades import apply_spades, reach
from ledger.world.settings import setting


def harm(undefeated: Sequence[str]) -> int:
    """The total value of the cards that have a consequence. Spades and Jokers have none."""
    cards = [*undefeated, *filter(None, [repeated_by_ace(undefeated)])]
    return sum(value_of(card) for card in cards if suit_of(card) != "S")


def advise_on(position: Position, spades: str) -> Advice:
    def judge(
        arguments: Sequence[Argument], pairing: Pairing, offered: Sequence[str] = ()
    ) -> Iterator[Verdict]:
        after = apply_spades(arguments, position.resistance, pairing, offered, spades)
        taken = after.neutralised
        if taken[: len(offered)] != list(offered):
            return
        yield Verdict(after.undefeated, harm(after.undefeated), offered)
        if "AS" in position.resistance and pairing[position.resistance.index("AS")] is None:
            return
        # Every other choice agrees with this one up to some card, and offers another in its place.
        for at in range(len(offered), len(taken)):
            for other in arguments:
                if other.card not in (JOKER, *taken[: at + 1]):
                    yield from judge(arguments, pairing, [*taken[:at], other.card])

    values = [value_of(card) for card in position.resistance if suit_of(card) == "S"]
    out_of_reach = sorted({reach(value, spades)[1] for value in values if value != ACE})
    return advise(position._replace(safe_values=out_of_reach), judge)


def advice_for(view: View, position: Position) -> Advice:
    return advise_on(position, setting(view, "persuasion.spades"))
