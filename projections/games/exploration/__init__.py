"""Exploration in words."""

from projections.engine.views import Cards, PartViews, Reports, Views


def _explore() -> PartViews:
    from projections.games.exploration import explore

    return PartViews(explore.PHRASES, sheet=explore.sheet)


def _pantry() -> PartViews:
    from projections.games.exploration import pantry

    return PartViews(pantry.PHRASES)


def _reports() -> Reports:
    from projections.games.exploration.reports import REPORTS

    return REPORTS


def _cards() -> Cards:
    from projections.games.exploration import felt, layouts

    return Cards(layouts=layouts.LAYOUTS, in_play=felt.IN_PLAY, results=felt.RESULTS)


VIEWS = Views(
    parts={"explore": _explore, "pantry": _pantry},
    reports=_reports,
    cards=_cards,
    rulebook="rulebook.toml",
)
