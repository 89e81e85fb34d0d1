"""The reports that need no argument. Each is also a SQL table, and a table in the chronicle."""

from projections.by_game import from_every_game
from projections.reports import attendance, counters, dues, items, people, story
from projections.reports.listing import Listing

CORE = {
    "consequences": Listing(people.CONSEQUENCES, lambda scope: people.consequences(scope, past=True)),
    "standing": Listing(people.STANDING, people.standing),
    "contests": Listing(story.CONTEST_COLUMNS, story.contests),
    "items": Listing(items.HELD, items.held),
    "item_moves": Listing(items.MOVES, items.moves),
    "counters": Listing(counters.COUNTERS, counters.counters),
    "clocks": Listing(counters.CLOCKS, counters.clocks),
    "attendance": Listing(attendance.ATTENDANCE, attendance.attendance),
    "fields": Listing(people.FIELDS, people.fields),
    "debts": Listing(dues.DEBTS, lambda scope: dues.debts(scope, past=True)),
    "threads": Listing(dues.THREADS, lambda scope: dues.threads(scope, past=True)),
    "schedules": Listing(dues.SCHEDULES, lambda scope: dues.schedules(scope, past=True)),
}


def listings() -> dict[str, Listing]:
    """The core's, then each game's."""
    return CORE | from_every_game("reports", "LISTINGS")
