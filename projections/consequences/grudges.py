"""P11: a standing grudge is brought up whenever the party deals with its bearer, or with their faction."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ledger.consequences.consequence import Consequence, pending
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.calendar import today
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import named
from projections.engine.shares import fellows_of


class StandingGrudge(NamedTuple):
    id: int
    npc: Words
    # The first day on which it is over.
    ends_on: int | None


class Grudges(NamedTuple):
    grudges: list[StandingGrudge]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each)


def grudges_met(view: View, entry: Entry) -> Answer:
    """Those that bear on an entry that has just been made. The reminder is no part of the record."""
    named = {text for step in entry.steps for value in step.values.values() for text in _texts(value)}
    others = {ref for ref in named if ref.startswith(("npc:", "faction:"))}
    if not others:
        return Answer()
    parties = {view.load(Sheet, ref).party or ref for ref in named if ref.startswith(("pc:", "party:"))}
    changed = {row.originator_id for row in entry.events}
    return reminder(view, [each for each in held_against(view, parties, others) if each.id not in changed])


def held_against(view: View, parties: set[str], others: set[str]) -> list[Consequence]:
    """The grudges against these parties that are borne by these NPCs and factions, or by their fellows."""
    return [
        each
        for each in pending(view, today(view))
        if each.terms["kind"] == "grudge" and each.party in parties and _side_of(view, each) & others
    ]


def _side_of(view: View, grudge: Consequence) -> set[str]:
    if grudge.other is None:
        return set()
    return {grudge.other, *fellows_of(view, grudge.other)}


def reminder(view: View, grudges: list[Consequence]) -> Answer:
    """A line for each."""
    found = [StandingGrudge(each.number, named(view, each.other or ""), each.ends_on) for each in grudges]
    lines = [
        say(
            "Remember: {} bears a grudge{} (consequence {}), and makes every test here hard. (P11)",
            npc,
            f" until day {ends_on}" if ends_on else "",
            number,
        )
        for number, npc, ends_on in found
    ]
    return Answer(Grudges(found), *lines) if found else Answer()
