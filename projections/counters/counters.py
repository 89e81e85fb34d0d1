"""Counters and clocks."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ledger.counters.clocks import ClockFace, clock_face
from ledger.counters.counter import (
    PARTY,
    SCOPES,
    THINGS,
    Count,
    Counter,
    Standing,
    holders_of,
    standing,
)
from ledger.engine.view import View
from ledger.items.item import ITEM, counters_on
from ledger.journal.entry import Entry
from ledger.world.names import WORLD, Named, creation_order, everyone, in_use, kind_of
from ledger.world.sheet import Sheet
from projections.counters.phrases import terms_text
from projections.documents.answer import Answer
from projections.documents.blocks import Items, either, labelled, lined_up, section, titled
from projections.documents.spans import Blank
from projections.documents.templates import button, say, suggestion
from projections.documents.text import Text, Words, join
from projections.engine.formatting import named
from projections.engine.shares import Correction

SHOWN_AS_SEGMENTS = 12


class CounterSummary(NamedTuple):
    name: Words
    of: str
    start: int
    min: int
    max: int | None
    reset: list[str]
    # By holder.
    values: dict[Text, int]
    put_away: bool


def out_of(has: Standing) -> str:
    return f"{has.value:,}" if has.high is None else f"{has.value:,} of {has.high:,}"


def standings_of(view: View, ref: str, party: str | None) -> dict[Text, Standing]:
    """By name: every party or PC in play, and each NPC or thing whose value has been changed."""
    scope = view.load(Counter, ref).scope
    if scope == WORLD:
        holders = [WORLD]
    elif scope == PARTY:
        holders = [each.key for each in in_use(view, PARTY) if party in (None, each.key)]
    elif scope in THINGS:
        holders = sorted(holders_of(view, ref), key=creation_order)
    else:
        pcs = (pc.key for pc in everyone(view, "pc") if not pc.retired)
        holders = [pc for pc in pcs if party in (None, view.load(Sheet, pc).party)]
        holders += sorted(
            (each for each in holders_of(view, ref) if kind_of(each) == "npc"), key=creation_order
        )
    return {named(view, holder): standing(view, ref, holder) for holder in holders}


def _summary(view: View, ref: str, standings: Mapping[Text, Standing]) -> CounterSummary:
    terms, values = view.load(Counter, ref), {name: has.value for name, has in standings.items()}
    return CounterSummary(
        named(view, ref),
        terms.scope,
        terms.start,
        terms.low,
        terms.high,
        terms.resets,
        values,
        view.load(Named, ref).retired,
    )


def counter(view: View, ref: str, party: str | None) -> Answer:
    standings = standings_of(view, ref, party)
    terms = f": {terms_text(view.load(Counter, ref).state())}."
    rows = ((name, out_of(has)) for name, has in standings.items())
    return Answer(
        _summary(view, ref, standings), titled("counter", _marked(view, ref), labelled(rows), lead=terms)
    )


def _marked(view: View, ref: str) -> Text:
    return named(view, ref) + (" (put away)" if view.load(Named, ref).retired else "")


def counters(view: View, party: str | None, *, put_away: bool = False) -> Answer:
    listed = (everyone if put_away else in_use)(view, "counter")
    found = {each.key: standings_of(view, each.key, party) for each in listed}
    rows = (
        (
            _marked(view, ref),
            join(", ", (say("{} {}", name, out_of(has)) for name, has in standings.items())),
        )
        for ref, standings in found.items()
    )
    summaries = [_summary(view, ref, standings) for ref, standings in found.items()]
    return Answer(
        {"counters": summaries},
        either(lined_up(rows), say("No counters yet. Make one with `counter new NAME`.")),
    )


def clock_faces(view: View, *, put_away: bool = False) -> list[ClockFace]:
    return [clock_face(view, each.key) for each in (everyone if put_away else in_use)(view, "clock")]


def clock_lines(faces: Iterable[ClockFace]) -> Items:
    return lined_up(
        (
            face.name,
            "#" * face.filled + "." * (face.size - face.filled) if face.size <= SHOWN_AS_SEGMENTS else "",
            "full" if face.full else f"{face.filled} of {face.size}",
        )
        for face in faces
    )


def counters_of(view: View, holder: str) -> dict[str, Standing]:
    """By id. An NPC or a thing shows only those that it has been given a value of."""
    kind = kind_of(holder)
    if kind == ITEM:
        refs = [each.key for each in view.load_each(Named, counters_on(view, holder)) if not each.retired]
    else:
        defined = view.load_each(Counter, (each.key for each in in_use(view, "counter")))
        refs = [each.key for each in defined if kind in SCOPES[each.scope]]
    # One trip to the store, not one for each counter.
    counts = view.load_each(Count, (f"{ref}/{holder}" for ref in refs))
    shown = (ref for ref, it in zip(refs, counts, strict=True) if it.exists or kind in ("pc", PARTY, WORLD))
    return {ref: standing(view, ref, holder) for ref in shown}


def to_tap(view: View, ref: str, holder: str, has: Standing) -> Text:
    """The value, with a button for each way that it can go."""
    given = (named(view, ref), Blank("N"), named(view, holder))
    spend = button("Spend", "counter spend {} {} {}", *given) if has.value > has.low else Text()
    return (
        out_of(has) + spend + (button("Add", "counter add {} {} {}", *given) if has.value != has.high else "")
    )


def _by_name(view: View, holder: str) -> dict[Text, Standing]:
    return {named(view, ref): has for ref, has in counters_of(view, holder).items()}


def status(view: View, party: str | None) -> Answer:
    """The clocks that are running, and the counters that are nobody's own."""
    # A first counter that was undone must read as one that never was.
    if not everyone(view, "counter", "clock"):
        return Answer()
    running = [face for face in clock_faces(view) if not face.full]
    parties = [each.key for each in in_use(view, PARTY) if party in (None, each.key)]
    held = {named(view, each): _by_name(view, each) for each in (*parties, WORLD)}
    rows = (
        (name, whose, out_of(has)) for whose, standings in held.items() for name, has in standings.items()
    )
    values = {whose: {name: has.value for name, has in each.items()} for whose, each in held.items() if each}
    parts = section("clocks", "Clocks", clock_lines(running)), section("counters", "Counters", lined_up(rows))
    return Answer({"clocks": running, "counters": values}, *parts)


def sheet(view: View, ref: str, gm: bool) -> Answer:
    if not everyone(view, "counter", "clock"):
        return Answer()
    held = counters_of(view, ref)
    rows = ((named(view, each), to_tap(view, each, ref, has)) for each, has in held.items())
    return Answer(
        {"counters": {named(view, each): has.value for each, has in held.items()}},
        section("counters", "Counters", lined_up(rows)),
    )


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    before, after = view.as_of(entry.number - 1), view.as_of(entry.number)
    for key in dict.fromkeys(row.originator_id for row, _ in entry.facts("counter.counted")):
        ref, _, holder = key.partition(":")[2].partition("/")
        if not before.load(Counter, ref).exists:
            continue
        was, became = (standing(then, ref, holder).value for then in (before, after))
        name, by = named(view, ref), abs(became - was)
        if not by:
            continue
        if kind_of(ref) == "clock":
            command = suggestion("clock tick {} {}", name, by).given("--back", became > was)
            yield Correction(
                "clock", say('The clock "{}" went from {:,} to {:,}.', name, was, became), command
            )
        else:
            who = named(view, holder)
            command = suggestion(
                "counter spend {} {} {}" if became > was else "counter add {} {} {}", name, by, who
            )
            yield Correction(
                "counter", say("{}'s {} went from {:,} to {:,}.", who, name, was, became), command
            )
