"""Counters and clocks."""

from projections.engine.views import PartViews, Reports, Views


def _words() -> PartViews:
    from projections.counters.phrases import PHRASES

    return PartViews(PHRASES)


def _counter() -> PartViews:
    from projections.counters import counters, phrases

    return PartViews(
        phrases.PHRASES, status=counters.status, sheet=counters.sheet, corrections=counters.corrections
    )


def _reports() -> Reports:
    from projections.counters.reports import REPORTS

    return REPORTS


VIEWS = Views(parts={"clock": _words, "counter": _counter}, reports=_reports)
