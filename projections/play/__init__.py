"""Characters, game sessions and settings."""

from projections.engine.views import PartViews, Reports, Views


def _words() -> PartViews:
    from projections.play.phrases import PHRASES

    return PartViews(PHRASES)


def _reports() -> Reports:
    from projections.play.reports import REPORTS

    return REPORTS


VIEWS = Views(
    parts=dict.fromkeys(("calendar", "campaign", "character", "heart", "session", "setting"), _words),
    reports=_reports,
)
