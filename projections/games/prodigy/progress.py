"""Things half played, as `status` and a sheet list them."""

from collections.abc import Iterable

from projections.report import Report


def in_progress(reports: Iterable[Report]) -> Report:
    shown = list(reports)
    if not shown:
        # A game that was played and undone must read as one that never was.
        return Report()
    return Report(
        {"in_progress": [each.data for each in shown]}, [line for each in shown for line in each.lines]
    )
