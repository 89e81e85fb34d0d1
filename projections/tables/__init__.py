"""Lookup tables."""

from projections.engine.views import PartViews, Views


def _words() -> PartViews:
    from projections.tables.phrases import PHRASES

    return PartViews(PHRASES)


VIEWS = Views(parts={"table": _words})
