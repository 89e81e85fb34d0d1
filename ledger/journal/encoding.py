"""Stored bytes are plain UTF-8 JSON objects, with no type tags."""

import json
from typing import Any

from ledger.errors import BadInput, Damaged

Json = dict[str, Any]

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False)


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise BadInput("Some of that text is not valid Unicode.", "Set the terminal to UTF-8.") from None


def encode(value: Any) -> bytes:
    return utf8(_ENCODER.encode(value))


def decode(data: bytes) -> Json:
    try:
        value = json.loads(data.decode())
    except (ValueError, AttributeError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise Damaged("A stored event is not a JSON object.")
    return value
