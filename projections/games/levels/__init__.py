"""Success and failure levels in words."""

from projections.engine.views import Cards, PartViews, Reports, Views


def _levels() -> PartViews:
    from projections.games.levels import levels

    return PartViews(levels.PHRASES, sheet=levels.sheet, loose_ends=levels.loose_ends)


def _cards() -> Cards:
    from projections.games.levels.felt import RESULTS

    return Cards(results=RESULTS)


VIEWS = Views(
    cards=_cards,
    parts={"levels": _levels},
    reports=lambda: Reports(decisive=("levels.rescored",)),
    rulebook="rulebook.toml",
)
