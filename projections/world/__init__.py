"""Parties, places, notes and the calendar."""

from projections.engine.views import PartViews, Views


def _words() -> PartViews:
    from projections.world.phrases import PHRASES

    return PartViews(PHRASES)


VIEWS = Views(parts=dict.fromkeys(("name", "note", "party", "place", "redaction"), _words))
