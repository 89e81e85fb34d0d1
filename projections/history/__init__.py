"""Looking back: the log, entries, replays, disputes, audits and searches."""

from projections.engine.views import PartViews, Reports, Views


def _words() -> PartViews:
    from projections.history.phrases import PHRASES

    return PartViews(PHRASES)


def _reports() -> Reports:
    from projections.history.reports import REPORTS

    return REPORTS


VIEWS = Views(parts=dict.fromkeys(("dispute", "journal", "script"), _words), reports=_reports)
