"""The GM's own decks, where each card has been, and the games in progress as they lie."""

from projections.engine.views import PartViews, Views


def _words() -> PartViews:
    from projections.cards.phrases import PHRASES

    return PartViews(PHRASES)


VIEWS = Views(parts={"deck": _words})
