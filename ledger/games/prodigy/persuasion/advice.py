"""Advice on a persuasion, where a card may be worth raising to keep it from a spade."""

from ledger.games.prodigy.cardplay.advice import BestPlay, Position, advise
from ledger.games.prodigy.persuasion.results import after_spades, out_of_reach


def advise_on(position: Position, spades: str) -> BestPlay:
    """`spades` is the setting `persuasion.spades`."""
    safe_values = out_of_reach(position.resistance, spades)
    return advise(position._replace(safe_values=safe_values), after_spades(spades))
