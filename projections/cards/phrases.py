"""The words for the steps of the GM's own decks."""

from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter, Phrase


def _holder(formatter: Formatter, zone: str) -> Words:
    return f"the {zone}" if zone in ("table", "discards") else formatter.name(zone)


PHRASES: dict[str, Phrase] = {
    "deck.added": lambda t, v: (
        t.fill("Added to {deck:name}: {cards:cards}", v)
        + ("." if v["to"] == "stock" else say(", to {}.", _holder(t, v["to"])))
    ),
    "deck.drew": lambda t, v: (
        t.fill("From {deck:name}: {cards:cards}, to ", v)
        + _holder(t, v["to"])
        + say("[, for {:said}].", v.get("purpose", ""))
    ),
    "deck.made": "The deck {deck:name} is made, of {size:#card}.",
    "deck.passed": lambda t, v: (
        t.fill("Passed in {deck:name}: {cards:cards}, to ", v) + _holder(t, v["to"]) + "."
    ),
    "deck.peeked": "Seen on top of {deck:name}: {cards:cards}.",
    "deck.revealed": "Turned up in {deck:name}: {cards:cards}.",
    "deck.shuffled": "The deck {deck:name} is shuffled with {returned:#card} put back, making {left}.",
    "deck.to_discards": "Discarded from {deck:name}: {cards:cards}.",
    "deck.to_gone": "Gone for good from {deck:name}: {cards:cards}.",
    "deck.to_removed": "Removed from {deck:name}: {cards:cards}.",
    "deck.to_stock": "Returned to {deck:name}: {cards:cards}.",
    "deck.written": lambda t, v: t.fill(
        "In {deck:name}, {card:card} " + ("reads: {text}" if v["text"] else "has no text."), v
    ),
}
