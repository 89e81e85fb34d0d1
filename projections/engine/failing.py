"""A view that fails takes nothing else with it."""

from collections.abc import Callable
from typing import TypeVar

from ledger.errors import Unusable
from projections.documents.answer import Answer
from projections.documents.blocks import section

T = TypeVar("T")


def or_else(what: str, view: Callable[[], T], instead: Callable[[str], T]) -> T:
    """What `view` gives. If it fails, what `instead` makes of a sentence that says so."""
    try:
        return view()
    except Unusable:
        # A damaged campaign is no fault of one view, and has its own remedies.
        raise
    except Exception as error:
        _log(what, error)
        return instead(
            f"The ledger could not show {what}. That is its own fault, and the record is not harmed."
        )


def _log(what: str, error: Exception) -> None:
    # Nothing else needs these.
    import logging
    from traceback import format_tb

    # The error's own words are left out, since they could name a secret card.
    where = "".join(format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s while showing %s:\n%s", type(error).__name__, what, where)


def share_of(part: str, view: Callable[[], Answer]) -> Answer:
    """One part's share of a page that many add to. If it fails, the page says so and has the rest."""
    return or_else(
        f"its {part} section",
        view,
        lambda apology: Answer({"not_shown": [part]}, section("not_shown", "Not shown", apology)),
    )
