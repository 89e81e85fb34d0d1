"""Advice on a persuasion attempt, where spades act and only some cards do harm."""

from collections.abc import Sequence

from ledger.cards.playing import suit_of, value_of
from ledger.engine.view import View
from ledger.games.prodigy.cardplay.advice import Advice, Position, advise
from ledger.games.prodigy.cardplay.bout import Bout
from ledger.games.prodigy.cardplay.moves import require_played, terms_of
from ledger.games.prodigy.cardplay.opening import resistance_of
from ledger.games.prodigy.cardplay.rules import Argument, Pairing
from ledger.games.prodigy.persuasion.fallout import repeated_by_ace
from ledger.games.prodigy.persuasion.spades import apply_spades
from ledger.world.settings import setting


def harm(undefeated: Sequence[str]) -> int:
    """The total value of the cards that have a consequence. Spades and Jokers have none."""
    cards = [*undefeated, *filter(None, [repeated_by_ace(undefeated)])]
    return sum(value_of(card) for card in cards if suit_of(card) != "S")


def advise_on(position: Position, spades: str) -> Advice:
    def judge(arguments: Sequence[Argument], pairing: Pairing) -> tuple[list[str], int]:
        undefeated = apply_spades(arguments, position.resistance, pairing, (), spades).undefeated
        return undefeated, harm(undefeated)

    return advise(position, judge)


def advice_for(view: View, bout: Bout) -> Advice:
    # Once the cards are played nothing is face down, so the advice gives nothing away.
    require_played(bout)
    spares = [bout.hand[place] for place in bout.spares]
    position = Position(
        bout.arguments, resistance_of(view, bout), spares, bout.fighters_to_spend, terms_of(view, bout)
    )
    return advise_on(position, setting(view, "persuasion.spades"))
