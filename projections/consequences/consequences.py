"""What is still to come, and who cannot be approached yet."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.consequences.consequence import Consequence, pending
from ledger.consequences.wait import obstacles, waiting
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.values import Inline
from ledger.world.calendar import today
from ledger.world.parties import has_several_parties
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, section
from projections.documents.templates import say
from projections.documents.text import Text, Words, listed
from projections.engine.formatting import Formatter, named, priced


class ConsequenceView(NamedTuple):
    id: int
    terms: Inline[Json]
    status: str
    who: Words
    other: Words | None
    party: Words
    day: int
    entry: int
    declared: bool
    owed: int | None = None
    ends_on: int | None = None


class Consequences(NamedTuple):
    consequences: list[ConsequenceView]


class Barred(NamedTuple):
    """P12: an NPC whom a party cannot try until these consequences have occurred, or a new day has begun."""

    npc: Words
    party: Words
    consequences: list[int]
    new_day: bool


class Waiting(NamedTuple):
    waiting: list[Barred]


def _status(consequence: Consequence, day: int) -> str:
    return "pending" if consequence.is_pending(day) else consequence.closed or "ended"


def consequence_view(view: View, consequence: Consequence) -> ConsequenceView:
    return ConsequenceView(
        id=consequence.number,
        terms=consequence.terms,
        status=_status(consequence, today(view)),
        who=named(view, consequence.who),
        other=consequence.other and named(view, consequence.other),
        party=named(view, consequence.party),
        day=consequence.day,
        entry=consequence.entry,
        declared=consequence.declared,
        owed=consequence.owed if "amount" in consequence.terms else None,
        ends_on=consequence.ends_on,
    )


def _outlook(view: View, consequence: Consequence) -> Words:
    """How it ended, or how it will."""
    if (status := _status(consequence, today(view))) != "pending":
        return f" ({status})"
    if consequence.owed:
        still = consequence.paid and priced(view, consequence.owed)
        number = consequence.number
        refusal = say(" (`consequence refuse {}`)", number) if "if_refused" in consequence.terms else ""
        return say("[, with {} still owed] (`consequence pay {}`){}", still, number, refusal)
    if consequence.ends_on:
        return f" (ends on day {consequence.ends_on})"
    return say(" (`consequence done {}`)", consequence.number)


def row_of(view: View, each: Consequence) -> tuple[int, Text, Text]:
    """Its number, who it is between, and its terms."""
    formatter = Formatter.of(view)
    sides = formatter.fill("{who:name}[ and {other:name}]", {"who": each.who, "other": each.other})
    declared = " [declared]" if each.declared else ""
    return each.number, sides, formatter.terms(each.terms) + declared + _outlook(view, each)


def listing(view: View, consequences: Iterable[Consequence]) -> Answer:
    """A line for each, with what settles it."""
    found = list(consequences)
    rows = lined_up((row_of(view, each) for each in found), right=[0])
    return Answer(Consequences([consequence_view(view, each) for each in found]), rows)


def involving(
    view: View, ref: str | None, party: str | None = None, *, past: bool = False
) -> list[Consequence]:
    """The pending consequences that touch `ref`, or anyone if it is None. With `past`, those that are over too."""
    found = (
        sorted(view.all(Consequence), key=lambda each: each.number) if past else pending(view, today(view))
    )
    return [
        each
        for each in found
        if ref in (None, each.who, each.other, *each.bars) and party in (None, each.party)
    ]


def _barred(view: View, party: str, person: str) -> Barred:
    found = obstacles(view, party, person)
    numbers = [obstacle.consequence for obstacle in found if obstacle.consequence]
    return Barred(named(view, person), named(view, party), numbers, new_day=len(numbers) < len(found))


def until(wait: Barred) -> str:
    """Such as "until a new day has begun"."""
    needs = [f"consequence {number} is over" for number in wait.consequences]
    if wait.new_day:
        needs.append("a new day has begun")
    return f"until {listed(needs)}"


def waits_of(view: View, person: str | None = None, party: str | None = None) -> list[Barred]:
    """P12: who cannot be approached yet."""
    return [
        _barred(view, each_party, each_person)
        for each_party, each_person in waiting(view)
        if person in (None, each_person) and party in (None, each_party)
    ]


def barred(view: View, person: str | None = None, party: str | None = None) -> Answer:
    """P12: who cannot be approached yet, and until when."""
    waits = waits_of(view, person, party)
    several = has_several_parties(view)
    rows = ((wait.npc, say("by {}", wait.party) if several else "", until(wait)) for wait in waits)
    return Answer(Waiting(waits), section("waiting", "Cannot be approached yet (P12)", lined_up(rows)))


def pending_section(view: View, ref: str | None, party: str | None = None) -> Answer:
    """For a sheet or for `status`."""
    return listing(view, involving(view, ref, party)).as_section("consequences", "Pending consequences")
