"""Rule files and their moves."""

from projections.engine.views import PartViews, Views


def _words() -> PartViews:
    from projections.rules.phrases import PHRASES

    return PartViews(PHRASES)


VIEWS = Views(parts={"rules": _words})
