"""The reports that need no argument. Each is also a SQL table, and a table in the chronicle."""

from projections.engine.views import reports_of, subjects
from projections.reports.listing import Listing


def listings() -> dict[str, Listing]:
    """The core's, then each game's."""
    return {name: listing for each in subjects() for name, listing in reports_of(each).listings.items()}
