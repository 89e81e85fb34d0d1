"""Stored bytes are plain UTF-8 JSON objects, with no type tags."""

from typing import Any

import orjson

from ledger.errors import BadInput, Damaged

Json = dict[str, Any]


def utf8(text: str) -> bytes:
    """Text that cannot be stored is the user's to mend, so it is refused as input."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise BadInput("Some of that text is not valid Unicode.", "Set the terminal to UTF-8.") from None


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, tuple):
        return list(value)
    raise TypeError(f"A {type(value).__name__} is not plain data.")


def encode(value: Any) -> bytes:
    try:
        # What orjson returns keeps its whole working buffer, and a command file holds many at once.
        return memoryview(orjson.dumps(value, _as_list)).tobytes()
    except orjson.JSONEncodeError as error:
        # That is the complaint of `_as_list`, which is about our code and not about what was typed.
        if isinstance(error.__cause__, TypeError):
            raise
        raise BadInput(
            "That has a number larger than the ledger can hold, or text that is not valid Unicode."
        ) from error


def decode(data: bytes) -> Json:
    try:
        value = orjson.loads(data)
    except orjson.JSONDecodeError:
        value = None
    if type(value) is not dict:
        raise Damaged("A stored event is not a JSON object.")
    return value
