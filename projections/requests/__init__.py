"""What players have asked of the GM."""

from projections.engine.views import PartViews, Reports, Views


def _request() -> PartViews:
    from projections.requests import phrases, requests

    return PartViews(phrases.PHRASES, status=requests.status)


def _reports() -> Reports:
    from projections.requests.reports import REPORTS

    return REPORTS


VIEWS = Views(parts={"request": _request}, reports=_reports)
