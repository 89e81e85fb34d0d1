"""Conditions, bonuses and bars."""

from projections.engine.views import PartViews, Reports, Views


def _effect() -> PartViews:
    from projections.effects import phrases, waiting

    return PartViews(
        phrases.PHRASES, status=waiting.status, sheet=waiting.sheet, corrections=waiting.corrections
    )


def _reports() -> Reports:
    from projections.effects.reports import REPORTS

    return REPORTS


VIEWS = Views(parts={"effect": _effect}, reports=_reports)
