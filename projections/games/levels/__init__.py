"""Success and failure levels in words."""

from projections.engine.views import PartViews, Views


def _levels() -> PartViews:
    from projections.games.levels import levels

    return PartViews(levels.PHRASES, sheet=levels.sheet, loose_ends=levels.loose_ends)


VIEWS = Views(
    parts={"levels": _levels},
    rulebook="rulebook.toml",
)
