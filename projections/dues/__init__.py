"""Debts, threads and schedules, and what falls due."""

from projections.engine.views import PartViews, Reports, Views


def _debt() -> PartViews:
    from projections.dues import debts, phrases

    return PartViews(
        phrases.PHRASES,
        status=debts.status,
        sheet=debts.sheet,
        loose_ends=debts.loose_ends,
        corrections=debts.corrections,
    )


def _due() -> PartViews:
    from projections.dues import due, phrases

    return PartViews(phrases.PHRASES, status=due.status)


def _schedule() -> PartViews:
    from projections.dues import phrases, schedules

    return PartViews(
        phrases.PHRASES,
        sheet=schedules.sheet,
        loose_ends=schedules.loose_ends,
        corrections=schedules.corrections,
    )


def _thread() -> PartViews:
    from projections.dues import phrases, threads

    return PartViews(
        phrases.PHRASES,
        status=threads.status,
        sheet=threads.sheet,
        loose_ends=threads.loose_ends,
        corrections=threads.corrections,
    )


def _reports() -> Reports:
    from projections.dues.reports import REPORTS

    return REPORTS


VIEWS = Views(parts={"debt": _debt, "due": _due, "schedule": _schedule, "thread": _thread}, reports=_reports)
