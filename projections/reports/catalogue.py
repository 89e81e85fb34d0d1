"""The reports that need no argument. Each is also a SQL table, and a table in the chronicle."""

from projections.consequences import reports as consequences
from projections.counters import reports as counters
from projections.dues import reports as dues
from projections.engine.by_game import from_every_game
from projections.history import reports as history
from projections.items import reports as items
from projections.play import attendance
from projections.play import reports as play
from projections.reports.listing import Listing

CORE = {
    "consequences": Listing(
        consequences.CONSEQUENCES, lambda scope: consequences.consequences(scope, past=True)
    ),
    "standing": Listing(consequences.STANDING, consequences.standing),
    "contests": Listing(history.CONTEST_COLUMNS, history.contests),
    "items": Listing(items.HELD, items.held),
    "item_moves": Listing(items.MOVES, items.moves),
    "counters": Listing(counters.COUNTERS, counters.counters),
    "clocks": Listing(counters.CLOCKS, counters.clocks),
    "attendance": Listing(attendance.ATTENDANCE, attendance.attendance),
    "fields": Listing(play.FIELDS, play.fields),
    "debts": Listing(dues.DEBTS, lambda scope: dues.debts(scope, past=True)),
    "threads": Listing(dues.THREADS, lambda scope: dues.threads(scope, past=True)),
    "schedules": Listing(dues.SCHEDULES, lambda scope: dues.schedules(scope, past=True)),
}


def listings() -> dict[str, Listing]:
    """The core's, then each game's."""
    return CORE | from_every_game("reports", "LISTINGS")
