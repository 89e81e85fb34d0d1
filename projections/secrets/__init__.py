"""What the GM has prepared in secret."""

from projections.engine.views import PartViews, Views


def _prep() -> PartViews:
    from projections.secrets import phrases, shares

    return PartViews(phrases.PHRASES, status=shares.status, sheet=shares.sheet)


VIEWS = Views(parts={"prep": _prep})
