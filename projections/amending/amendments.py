"""What stands now of the entries that have been amended (G15)."""

from collections.abc import Mapping

from ledger.amending.amendment import Amendment
from ledger.engine.view import View

Amendments = Mapping[int, Amendment]


def amendments(view: View) -> dict[int, Amendment]:
    """By the number of the amended entry."""
    return {int(each.key): each for each in view.all(Amendment)} if view.has_played(Amendment.KIND) else {}


def amended_purposes(amended: Amendments) -> dict[int, str]:
    """What the payments of an entry are for, where that has been amended. So are those of its amendments."""
    return {
        entry: str(purpose)
        for number, each in amended.items()
        if (purpose := each.latest("purpose")) is not None
        for entry in (number, *each.entries)
    }
