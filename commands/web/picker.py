"""Asking which card or face came up, where the table deals and rolls for itself."""

from collections import Counter
from itertools import groupby

from markupsafe import Markup

from commands.service.context import Context
from commands.web.html import render
from ledger.cards.playing import STANDARD
from ledger.cards.tarot import MAJORS, rank_and_suit
from ledger.chance.notation import faces_of
from ledger.engine.supply import Missing

MOST_FACES_TO_TAP = 20

Carried = list[tuple[str, str]]


def picker(missing: Missing, carried: Carried, context: Context) -> Markup:
    """The form that was `carried`, with one more of the table's cards or dice to choose."""
    need = missing.need
    faces = [] if need.what == "card" else list(dict.fromkeys(faces_of(need.what)))
    return render(
        "picker",
        need=need,
        carried=carried,
        suits=_by_suit(missing, _possible(missing, context)),
        faces=faces if len(faces) <= MOST_FACES_TO_TAP else [],
        back=_without_last(carried, f"--{need.plural}") if need.position > 1 else None,
    )


def _possible(missing: Missing, context: Context) -> Counter[str]:
    """Without those that the viewer can see elsewhere. Any other face-down card would show by its absence."""
    gm, pcs = context.audience
    return missing.unseen - Counter(card for card, holder in missing.face_down if gm or holder in pcs)


def _suit(card: str) -> str:
    if minor := rank_and_suit(card):
        return minor[1]
    return card[-1] if card in STANDARD else "majors" if card in MAJORS else ""


def _by_suit(missing: Missing, possible: Counter[str]) -> list[list[str | None]]:
    """A playing card that it cannot be leaves a gap, so that the others stay where the finger expects them."""
    suits = (list(cards) for _, cards in groupby(dict.fromkeys(missing.cards), _suit))
    return [
        [card if possible[card] else None for card in cards if possible[card] or card in STANDARD]
        for cards in suits
        if any(possible[card] for card in cards)
    ]


def _without_last(carried: Carried, name: str) -> Carried | None:
    """The form as it was one tap ago. With no card left in it, the table is asked afresh."""
    places = [at for at, (field, _) in enumerate(carried) if field == name]
    return [each for at, each in enumerate(carried) if at != places[-1]] if places else None
