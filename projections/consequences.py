"""What is still to come, and who cannot be approached yet."""

from collections.abc import Iterable

from ledger.consequences.consequence import Consequence, pending
from ledger.consequences.wait import obstacles, waiting
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.world.calendar import today
from ledger.world.names import everyone, name_of
from projections.formatting import Formatter
from projections.report import Report
from projections.text import columns, listed, section


def _status(consequence: Consequence, day: int) -> str:
    return "pending" if consequence.is_pending(day) else consequence.closed or "ended"


def _data(view: View, each: Consequence) -> Json:
    return {
        "id": each.number,
        **each.terms,
        "status": _status(each, today(view)),
        "who": name_of(view, each.who),
        "other": each.other and name_of(view, each.other),
        "party": name_of(view, each.party),
        "day": each.day,
        "entry": each.entry,
        "declared": each.declared,
        **({"owed": each.owed} if "amount" in each.terms else {}),
        **({"ends_on": each.ends_on} if each.ends_on else {}),
    }


def _row(view: View, each: Consequence) -> tuple[object, ...]:
    formatter, status = Formatter.of(view), _status(each, today(view))
    if status != "pending":
        outlook = status
    elif each.owed:
        outlook = (
            f"{formatter.money(each.owed)} still owed; " * bool(each.paid)
            + f"`campaign consequence pay {each.number}`"
        )
    else:
        outlook = (
            f"ends on day {each.ends_on}" if each.ends_on else f"`campaign consequence done {each.number}`"
        )
    sides = formatter.fill("{who:name}[ and {other:name}]", {"who": each.who, "other": each.other})
    return each.number, sides, f"{formatter.terms(each.terms)}{' [declared]' * each.declared} ({outlook})"


def listing(view: View, consequences: Iterable[Consequence]) -> Report:
    found = list(consequences)
    lines = columns((_row(view, each) for each in found), right=[0])
    return Report({"consequences": [_data(view, each) for each in found]}, lines)


def involving(
    view: View, ref: str | None, party: str | None = None, *, past: bool = False
) -> list[Consequence]:
    found = (
        sorted(view.all(Consequence), key=lambda each: each.number) if past else pending(view, today(view))
    )
    return [
        each
        for each in found
        if ref in (None, each.who, each.other, *each.bars) and party in (None, each.party)
    ]


def barred(view: View, person: str | None = None, party: str | None = None) -> Report:
    items, rows = [], []
    several = len(everyone(view, "party")) > 1
    for each_party, each_person in waiting(view):
        if person in (None, each_person) and party in (None, each_party):
            found = obstacles(view, each_party, each_person)
            numbers = [obstacle.consequence for obstacle in found if obstacle.consequence]
            new_day = len(numbers) < len(found)
            item = {"npc": name_of(view, each_person), "party": name_of(view, each_party)}
            items.append(item | {"consequences": numbers, "new_day": new_day})
            needs = [f"consequence {number} has occurred" for number in numbers] + [
                "a new day has begun"
            ] * new_day
            rows.append((item["npc"], f"by {item['party']}" * several, f"until {listed(needs)}"))
    return Report({"waiting": items}, section("Cannot be approached yet (P12)", columns(rows)))
