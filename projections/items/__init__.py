"""Things, and who has them."""

from projections.engine.views import PartViews, Reports, Views


def _item() -> PartViews:
    from projections.items import items, phrases

    return PartViews(
        phrases.PHRASES,
        status=items.status,
        sheet=items.sheet,
        loose_ends=items.loose_ends,
        corrections=items.corrections,
    )


def _reports() -> Reports:
    from projections.items.reports import REPORTS

    return REPORTS


VIEWS = Views(parts={"item": _item}, reports=_reports)
