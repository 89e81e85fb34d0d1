"""G8 and G9: attempts that are declared by their outcome, or dropped."""

from collections import Counter
from collections.abc import Sequence

from ledger.cards.playing import JOKER, WITH_JOKERS
from ledger.errors import BadInput, Refused, Remedy


def declared_status(won: bool, undefeated: Sequence[str]) -> str:
    """G8: the status of a declared attempt, once its cards are known to be possible."""
    if won and undefeated:
        raise BadInput("An attempt that was won has no undefeated cards.")
    if surplus := Counter(undefeated) - Counter(WITH_JOKERS):
        card = next(iter(surplus))
        raise Refused("G5", f"The deck has {'two Jokers' if card == JOKER else f'only one {card}'}.")
    return "won" if won else "lost"


def require_reason(why: str, what: str) -> None:
    if not why.strip():
        raise BadInput(f"Abandoning {what} needs a reason.", Remedy("cardplay.give_reason"))
