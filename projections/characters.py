"""Lists of characters."""

from ledger.engine.view import View
from ledger.money.purse import Purse, money
from ledger.world.names import everyone
from ledger.world.parties import has_several_parties
from ledger.world.sheet import Sheet
from projections.character_sheet import character_of, skills_text
from projections.report import Report
from projections.text import columns


def characters(view: View, kind: str, party: str | None, *, retired: bool) -> Report:
    refs = [each.key for each in everyone(view, kind) if retired or not each.retired]
    view.load_each(Purse, refs)
    found = [
        character_of(view, sheet.key) for sheet in view.load_each(Sheet, refs) if party in (None, sheet.party)
    ]
    several = has_several_parties(view)
    rows = (
        (
            f"{each.name} (retired)" if each.retired else each.name,
            each.player or "",
            each.party if several and each.party else "",
            money(view, each.balance),
            skills_text(each.skills),
        )
        for each in found
    )
    lines = columns(rows, right=[3]) or [f"None. Add one with `campaign {kind} add NAME`."]
    return Report({f"{kind}s": found}, lines)
