"""Purses, accounts, statements, and files for other programs."""

from projections.engine.views import PartViews, Views


def _words() -> PartViews:
    from projections.money.phrases import PHRASES

    return PartViews(PHRASES)


VIEWS = Views(parts=dict.fromkeys(("account", "import", "money"), _words))
