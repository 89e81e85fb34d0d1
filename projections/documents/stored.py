"""A text as the read model keeps it: JSON, with words as strings and any other span as the list of its fields."""

from typing import Any

import orjson

from projections.documents.spans import Card, EntryNumber, Flag, Money, Name, RuleId, Said
from projections.documents.text import Text, Words, spans_of

# A step's words offer no command.
_KINDS: dict[str, Any] = {
    kind._field_defaults["tag"]: kind for kind in (Said, Card, Name, Money, EntryNumber, RuleId, Flag)
}


def stored(words: Words) -> str:
    return orjson.dumps(spans_of(words), default=tuple).decode()


def restored(data: str) -> Text:
    new = tuple.__new__
    return Text(*[span if type(span) is str else new(_KINDS[span[-1]], span) for span in orjson.loads(data)])
