"""What is still to come, who cannot be approached, and who bears a grudge."""

from projections.engine.views import PartViews, Reports, Views


def _words() -> PartViews:
    from projections.consequences.phrases import PHRASES

    return PartViews(PHRASES)


def _reports() -> Reports:
    from projections.consequences.reports import REPORTS

    return REPORTS


VIEWS = Views(parts={"consequence": _words}, reports=_reports)
