"""The words for the steps of names, notes, parties and places."""

from projections.engine.formatting import Phrase

PHRASES: dict[str, Phrase] = {
    "name.brought_back": "{ref:name} is in use again.",
    "name.put_away": "{ref:name} is put away.",
    "name.changed": "{old} is now called {ref:name}.",
    "note.revealed": "The secret note of entry {entry:entry} is revealed: {text:said}",
    "note.secret": lambda t, v: t.fill(
        "Secret note[ on {about:names}]: {secret:secret}"
        if t.reveal
        else "A secret note[ on {about:names}].",
        v,
    ),
    "note.written": "Note[ on {about:names}]: {text:said}",
    "party.added": "The party {party:name} is formed.",
    "place.added": "The place {place:name} is added.",
    "place.added_first": "The place {place:name} is added, and play starts there.",
    "place.entered": "{party:name} enters {place:name}.",
    "place.priced": "The day rate in {place:name} is {day_rate:money}.",
}
