"""Which rows a view can see, when it is of a day that passed within an entry (G3)."""

from ledger.engine.view import View
from ledger.world.calendar import Calendar


def last_begun(view: View) -> int:
    """The last entry of which the view sees anything."""
    return view.head.number + bool(view.timeline.partway)


def lines_so_far(view: View) -> str:
    """An SQL condition on a row of `postings` or `steps`."""
    last = view.head.number
    # The plus keeps SQLite from taking this for a narrow range, and passing over a better index.
    if not view.timeline.partway:
        return f"+entry <= {last}"
    return f"(+entry <= {last} OR +entry = {last + 1} AND fell <= {view.load(Calendar).day})"
