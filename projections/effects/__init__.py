"""Bonuses and bars."""

from projections.engine.views import PartViews, Views


def _effect() -> PartViews:
    from projections.effects import phrases, waiting

    return PartViews(
        phrases.PHRASES, status=waiting.status, sheet=waiting.sheet, corrections=waiting.corrections
    )


VIEWS = Views(parts={"effect": _effect})
