"""Amendments, and what stands now of the entries that they amend."""

from projections.engine.views import PartViews, Views


def _words() -> PartViews:
    from projections.amending.phrases import PHRASES

    return PartViews(PHRASES)


VIEWS = Views(parts={"amend": _words})
