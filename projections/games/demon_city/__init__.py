"""Demon City in words."""

from projections.engine.views import Cards, PartViews, Reports, Views


def _horror() -> PartViews:
    from projections.games.demon_city import horror

    return PartViews(horror.PHRASES, loose_ends=horror.loose_ends)


def _fate() -> PartViews:
    from projections.games.demon_city import fate

    return PartViews(fate.PHRASES, sheet=fate.sheet, loose_ends=fate.loose_ends, corrections=fate.corrections)


def _reports() -> Reports:
    from projections.games.demon_city.reports import REPORTS

    return REPORTS


def _cards() -> Cards:
    from projections.games.demon_city import felt, layouts

    return Cards(layouts=layouts.LAYOUTS, in_play=felt.IN_PLAY, results=felt.RESULTS)


VIEWS = Views(
    parts={"horror": _horror, "fate": _fate},
    reports=_reports,
    cards=_cards,
    rulebook="rulebook.toml",
)
