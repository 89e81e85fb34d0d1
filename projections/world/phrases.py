"""The words for the steps of names, notes, parties and places."""

from ledger.journal.encoding import Json
from projections.documents.templates import say
from projections.documents.text import Text, Words, listed, name_text
from projections.engine.formatting import REDACTED, Formatter, Phrase

MOST_SUBJECTS = 4


def _written(formatter: Formatter, values: Json) -> Words:
    """A redacted note's links are among its words, and are withheld with them."""
    if (prose := formatter.prose(values)) is None:
        return formatter.fill("Note[ on {about:names}]: {told}", values, told=REDACTED)
    given = {ref: formatter.name(ref) for ref in values["about"]}
    every = given | {link.ref: name_text(link.name, link.ref) for link in prose.links}
    about = list((every if len(every) <= MOST_SUBJECTS else given).values())
    told = Text(f"{REDACTED} ", prose) if formatter.wordings.is_redacted(values) else Text(prose)
    return say("Note[ on {}]: {}", about and listed(about), told)


PHRASES: dict[str, Phrase] = {
    "name.brought_back": "{ref:name} is in use again.",
    "name.put_away": "{ref:name} is put away.",
    "name.changed": "{old} is now called {ref:name}.",
    "note.amended": lambda t, v: t.fill(
        "The note of entry {entry:entry} is amended to: {told}", v, told=t.note(v)
    ),
    "note.revealed": lambda t, v: t.fill(
        "The secret note of entry {entry:entry} is revealed: {told}", v, told=t.note(v)
    ),
    "note.secret": lambda t, v: t.fill(
        "Secret note[ on {about:names}]: {secret:secret}"
        if t.reveal
        else "A secret note[ on {about:names}].",
        v,
    ),
    "note.written": _written,
    "party.added": "The party {party:name} is formed.",
    "place.added": "The place {place:name} is added.",
    "place.added_first": "The place {place:name} is added, and play starts there.",
    "place.entered": "{party:name} enters {place:name}.",
    "place.priced": "The day rate in {place:name} is {day_rate:money}.",
    "redaction.made": "The note of entry {entry:entry} is redacted.[ The reason: {why:said}]",
}
