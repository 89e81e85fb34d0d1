"""The GM's own decks, where each card has been, and the games in progress as they lie."""

from projections.engine.views import Cards, PartViews, Views


def _words() -> PartViews:
    from projections.cards.phrases import PHRASES

    return PartViews(PHRASES)


def _cards() -> Cards:
    from projections.cards.laid_out import tables

    return Cards(results={"deck": tables})


VIEWS = Views(parts={"deck": _words}, cards=_cards)
