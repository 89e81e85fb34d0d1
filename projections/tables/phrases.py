"""The words for the steps of lookup tables."""

from projections.documents.templates import say
from projections.documents.text import join
from projections.engine.formatting import Phrase

PHRASES: dict[str, Phrase] = {
    "table.imported": "The table {name} is brought in, with {rows:#row}.",
    "table.rolled": lambda t, v: (
        t.fill("On the table {name}, ", v)
        + (t.card(v["card"]) if v["card"] else t.fill("{total} (dice {faces:numbers})", v))
        + t.fill(" gives: {text}" if v["text"] else " gives nothing: no row covers it.", v)
        + (" (house default)" if v["house_default"] else "")
        + join("", (say(" Secret: {}", t.secret(digest)) for digest in v.get("secrets", ()) if t.reveal))
    ),
}
