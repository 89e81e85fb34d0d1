"""Counters and clocks."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ledger.counters.clocks import ClockFace, clock_face
from ledger.counters.counter import (
    CHARACTER,
    PARTY,
    Count,
    Counter,
    Standing,
    holders_of,
    standing,
)
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.names import PEOPLE, WORLD, creation_order, everyone, kind_of, name_of
from ledger.world.sheet import Sheet
from projections.counters.phrases import terms_text
from projections.documents.quoting import quote
from projections.documents.report import Report
from projections.documents.text import columns, heading, section
from projections.engine.shares import Correction

SHOWN_AS_SEGMENTS = 12


class CounterSummary(NamedTuple):
    name: str
    of: str
    start: int
    min: int
    max: int | None
    reset: list[str]
    # By holder.
    values: dict[str, int]


def _out_of(has: Standing) -> str:
    return f"{has.value:,}" if has.high is None else f"{has.value:,} of {has.high:,}"


def standings_of(view: View, ref: str, party: str | None) -> dict[str, Standing]:
    """By name: every party or PC in play, and each NPC whose value has been changed."""
    scope = view.load(Counter, ref).scope
    if scope == WORLD:
        holders = [WORLD]
    elif scope == PARTY:
        holders = [each.key for each in everyone(view, PARTY) if party in (None, each.key)]
    else:
        pcs = (pc.key for pc in everyone(view, "pc") if not pc.retired)
        holders = [pc for pc in pcs if party in (None, view.load(Sheet, pc).party)]
        holders += sorted(
            (each for each in holders_of(view, ref) if kind_of(each) == "npc"), key=creation_order
        )
    return {name_of(view, holder): standing(view, ref, holder) for holder in holders}


def _summary(view: View, ref: str, standings: Mapping[str, Standing]) -> CounterSummary:
    terms, values = view.load(Counter, ref), {name: has.value for name, has in standings.items()}
    return CounterSummary(
        name_of(view, ref), terms.scope, terms.start, terms.low, terms.high, terms.resets, values
    )


def counter(view: View, ref: str, party: str | None) -> Report:
    standings = standings_of(view, ref, party)
    title = f"{heading(name_of(view, ref))}: {terms_text(view.load(Counter, ref).state())}."
    rows = ((name, _out_of(has)) for name, has in standings.items())
    return Report(_summary(view, ref, standings), [title, *columns(rows, indent="  ")])


def counters(view: View, party: str | None) -> Report:
    found = {each.key: standings_of(view, each.key, party) for each in everyone(view, "counter")}
    rows = (
        (name_of(view, ref), ", ".join(f"{name} {_out_of(has)}" for name, has in standings.items()))
        for ref, standings in found.items()
    )
    summaries = [_summary(view, ref, standings) for ref, standings in found.items()]
    return Report(
        {"counters": summaries},
        columns(rows) or ["No counters yet. Make one with `campaign counter new NAME`."],
    )


def clock_faces(view: View) -> list[ClockFace]:
    return [clock_face(view, each.key) for each in everyone(view, "clock")]


def clock_lines(faces: Iterable[ClockFace]) -> list[str]:
    return columns(
        (
            face.name,
            "#" * face.filled + "." * (face.size - face.filled) if face.size <= SHOWN_AS_SEGMENTS else "",
            "full" if face.full else f"{face.filled} of {face.size}",
        )
        for face in faces
    )


def _held(view: View, scope: str, holder: str) -> dict[str, Standing]:
    defined = view.load_each(Counter, (each.key for each in everyone(view, "counter")))
    refs = [each.key for each in defined if each.scope == scope]
    # One trip to the store, not one for each counter.
    view.load_each(Count, (f"{ref}/{holder}" for ref in refs))
    return {name_of(view, ref): standing(view, ref, holder) for ref in refs}


def status(view: View, party: str | None) -> Report:
    """The clocks that are running, and the counters that are nobody's own."""
    # A first counter that was undone must read as one that never was.
    if not everyone(view, "counter", "clock"):
        return Report()
    running = [face for face in clock_faces(view) if not face.full]
    parties = [each.key for each in everyone(view, PARTY) if party in (None, each.key)]
    held = {name_of(view, each): _held(view, kind_of(each), each) for each in (*parties, WORLD)}
    rows = (
        (name, whose, _out_of(has)) for whose, standings in held.items() for name, has in standings.items()
    )
    values = {whose: {name: has.value for name, has in each.items()} for whose, each in held.items() if each}
    lines = [*section("Clocks", clock_lines(running)), *section("Counters", columns(rows))]
    return Report({"clocks": running, "counters": values}, lines)


def sheet(view: View, ref: str, gm: bool) -> Report:
    """An NPC's shows only the counters that have been given a value of their own."""
    if not everyone(view, "counter", "clock"):
        return Report()
    held = _held(view, CHARACTER, ref) if kind_of(ref) in PEOPLE else {}
    if held and kind_of(ref) == "npc":
        own = {
            each.name for each in everyone(view, "counter") if view.load(Count, f"{each.key}/{ref}").exists
        }
        held = {name: has for name, has in held.items() if name in own}
    rows = ((name, _out_of(has)) for name, has in held.items())
    return Report(
        {"counters": {name: has.value for name, has in held.items()}}, section("Counters", columns(rows))
    )


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    before, after = view.as_of(entry.number - 1), view.as_of(entry.number)
    for key in dict.fromkeys(row.originator_id for row, _ in entry.facts("counter.counted")):
        ref, _, holder = key.partition(":")[2].partition("/")
        if not before.load(Counter, ref).exists:
            continue
        was, became = (standing(then, ref, holder).value for then in (before, after))
        name, by = name_of(view, ref), abs(became - was)
        if not by:
            continue
        if kind_of(ref) == "clock":
            command = f"clock tick {quote(name)} {by}" + (" --back" if became > was else "")
            yield Correction("clock", f'The clock "{name}" went from {was:,} to {became:,}.', command)
        else:
            who = name_of(view, holder)
            command = f"counter {'spend' if became > was else 'add'} {quote(name)} {by} {quote(who)}"
            yield Correction("counter", f"{who}'s {name} went from {was:,} to {became:,}.", command)
