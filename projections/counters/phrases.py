"""The words for the steps of counters and clocks."""

from collections.abc import Mapping, Sequence
from typing import Any

from ledger.counters.counter import (
    DAY,
    SESSION,
)
from ledger.journal.encoding import Json
from ledger.world.names import WORLD
from projections.documents.templates import say
from projections.documents.text import Words, join, listed
from projections.engine.formatting import Formatter, Phrase


def terms_text(terms: Mapping[str, Any]) -> str:
    """Whose a counter is, its bounds, and when it resets."""
    parts = ["the world's" if terms["scope"] == WORLD else f"each {terms['scope']}'s"]
    if terms["high"] is not None:
        parts.append(f"from {terms['low']:,} to {terms['high']:,}")
    elif terms["low"]:
        parts.append(f"from {terms['low']:,} up")
    parts.append(f"starting at {terms['start']:,}")
    times = [
        {DAY: "each day", SESSION: "each game session"}.get(word, f'on "{word}"') for word in terms["resets"]
    ]
    return ", ".join(parts) + (f" and again {listed(times)}" if times else "")


def _each(formatter: Formatter, holders: Sequence[str], values: Sequence[int]) -> Words:
    if list(holders) == [WORLD]:
        return f"{values[0]:,}"
    return join(
        ", ", (say("{} {:,}", formatter.name(who), value) for who, value in zip(holders, values, strict=True))
    )


def _now(formatter: Formatter, values: Json) -> Words:
    now = _each(formatter, values["holders"], values["values"])
    if "then" not in values:
        return say("Now: {}.", now)
    # It is listed where it belongs, so "now" would mislead.
    return say(
        "Then: {}. On day {}: {}.", _each(formatter, values["holders"], values["then"]), values["today"], now
    )


def _changed(template: str) -> Phrase:
    return lambda formatter, values: formatter.fill(template, values | {"now": _now(formatter, values)})


def _added(formatter: Formatter, values: Json) -> Words:
    way = {"way": "up" if values["amount"] > 0 else "down", "by": abs(values["amount"])}
    stopped = values.get("stopped", ())
    whom = " for {stopped:names}" if len(stopped) < len(values["holders"]) else ""
    limit = f", but stops at its limit{whom}" if stopped else ""
    template = "{counter:name} goes {way} by {by}[ for {purpose:said}]" + limit + ". {now}"
    return formatter.fill(template, values | way | {"now": _now(formatter, values)})


def _ticked(formatter: Formatter, values: Json) -> Words:
    moves = "goes on" if values["segments"] > 0 else "goes back"
    now = (
        "It is full."
        if values["value"] == values["high"]
        else f"It stands at {values['value']} of {values['high']}."
    )
    if "then" in values:
        now = f"Then: {values['then'][0]} of {values['high']}. On day {values['today']}: {values['value']}."
    template = 'The clock "{clock:name}" {moves} by {by}[ for {purpose:said}]. {now}'
    return formatter.fill(template, values | {"moves": moves, "by": abs(values["segments"]), "now": now})


PHRASES: dict[str, Phrase] = {
    "counter.made": lambda formatter, values: say(
        "The counter {} is made: {}.", formatter.name(values["counter"]), terms_text(values)
    ),
    "counter.added": _added,
    "counter.changed": lambda formatter, values: say(
        "The counter {} is now {}.", formatter.name(values["counter"]), terms_text(values)
    ),
    "counter.spent": _changed("{counter:name} goes down by {amount}[ for {purpose:said}]. {now}"),
    "counter.set": _changed("{counter:name} is set[ for {purpose:said}][, with a maximum of {high}]. {now}"),
    "counter.resetting": lambda formatter, values: formatter.fill(
        'Counters return to their start[ on "{word}"][, for {holders:names}]: {counters:names}.'
        if values["counters"]
        else 'It is time for "{word}"[, for {holders:names}].',
        values,
    ),
    "counter.reset": lambda formatter, values: say(
        "Now {}: {}.",
        formatter.name(values["counter"]),
        _each(formatter, values["holders"], values["values"]),
    ),
    "clock.made": 'The clock "{clock:name}" is set going, with {high:#segment}.',
    "clock.ticked": _ticked,
}
