"""Rolls and seeds in words, and everyone's luck."""

from projections.engine.views import PartViews, Views


def _words() -> PartViews:
    from projections.chance.phrases import PHRASES

    return PartViews(PHRASES)


VIEWS = Views(parts={"chance": _words})
