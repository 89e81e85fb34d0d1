"""The words that debts, threads and schedules share."""

from collections.abc import Sequence

from ledger.engine.view import View
from ledger.world.calendar import dated_day, today
from projections.documents.spans import Suggestion
from projections.documents.templates import say
from projections.documents.text import Text, Words, join

# How many of a kind `status` shows.
MOST_IN_STATUS = 5


def for_purpose(purpose: str) -> str:
    return f" for {purpose}" if purpose else ""


def when(view: View, day: int) -> str:
    """Such as "day 10 (3 March 1492), in 2 days"."""
    date, left = dated_day(view, day).date_text, day - today(view)
    counted_out = f"{-left:,} days ago" if left < 0 else f"in {left:,} days"
    soon = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(left, counted_out)
    return f"day {day} ({date}), {soon}" if date else f"day {day}, {soon}"


def noted(text: Words, *notes: Words | None) -> Text:
    return join("; ", (text, *filter(None, notes)))


def outlook_of(view: View, status: str, due: int | None) -> str | None:
    if status != "open":
        return status
    return f"due on {when(view, due)}" if due else None


def and_more(found: Sequence[object], noun: str) -> Text | None:
    """The line that ends a share of `status`, if it leaves some out."""
    return say("There are more: {}.", Suggestion(f"{noun} list")) if len(found) > MOST_IN_STATUS else None
