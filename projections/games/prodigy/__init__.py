"""Prodigy in words."""

from projections.engine.views import Cards, PartViews, Reports, Views


def _cardplay() -> PartViews:
    from projections.games.prodigy import cardplay

    return PartViews(cardplay.PHRASES)


def _persuasion() -> PartViews:
    from projections.games.prodigy import persuasion

    return PartViews(persuasion.PHRASES, loose_ends=persuasion.loose_ends)


def _contest() -> PartViews:
    from projections.games.prodigy import contest

    return PartViews(contest.PHRASES, loose_ends=contest.loose_ends)


def _tarot() -> PartViews:
    from projections.games.prodigy import tarot

    return PartViews(tarot.PHRASES, sheet=tarot.sheet, is_backstory=True)


def _crawl() -> PartViews:
    from projections.games.prodigy import crawl

    return PartViews(crawl.PHRASES, loose_ends=crawl.loose_ends)


def _reports() -> Reports:
    from projections.games.prodigy.reports import REPORTS

    return REPORTS


def _cards() -> Cards:
    from projections.games.prodigy import felt, layouts

    return Cards(
        layouts=layouts.LAYOUTS, portraits=layouts.PORTRAITS, in_play=felt.IN_PLAY, results=felt.RESULTS
    )


VIEWS = Views(
    parts={
        "cardplay": _cardplay,
        "persuasion": _persuasion,
        "contest": _contest,
        "tarot": _tarot,
        "crawl": _crawl,
    },
    reports=_reports,
    cards=_cards,
    aliases={"persuade": "persuasion"},
    rulebook="rulebook.toml",
)
