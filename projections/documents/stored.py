"""A text as the read model keeps it: JSON, with words as strings and any other span as the list of its fields."""

from typing import Any

import orjson

from projections.documents.spans import Card, EntryNumber, Flag, Link, Money, Name, Prose, RuleId, Said
from projections.documents.text import Text, Words, spans_of

# A step's words offer no command.
_KINDS: dict[str, Any] = {
    kind._field_defaults["tag"]: kind for kind in (Said, Prose, Card, Name, Money, EntryNumber, RuleId, Flag)
}


def stored(words: Words) -> str:
    return orjson.dumps(spans_of(words), default=tuple).decode()


def restored(data: str) -> Text:
    return Text(*[span if type(span) is str else _span(span) for span in orjson.loads(data)])


def _span(fields: list[Any]) -> Any:
    if (kind := _KINDS[fields[-1]]) is Prose:
        fields[2] = tuple(map(Link._make, fields[2]))
    return tuple.__new__(kind, fields)
