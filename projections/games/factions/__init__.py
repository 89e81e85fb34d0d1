"""Faction play in words."""

from projections.engine.views import Cards, PartViews, Reports, Views


def _faction() -> PartViews:
    from projections.games.factions import members, phrases

    return PartViews(
        phrases.PHRASES,
        sheet=members.sheet,
        loose_ends=members.loose_ends,
        fellows=members.fellows,
        corrections=members.corrections,
    )


def _reports() -> Reports:
    from projections.games.factions.reports import REPORTS

    return REPORTS


def _cards() -> Cards:
    from projections.games.factions import felt, layouts

    return Cards(layouts=layouts.LAYOUTS, in_play=felt.IN_PLAY, results=felt.RESULTS)


VIEWS = Views(
    parts={"faction": _faction},
    reports=_reports,
    cards=_cards,
    rulebook="rulebook.toml",
)
