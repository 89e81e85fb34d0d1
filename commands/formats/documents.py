"""JSON and TOML, and checked access to their fields."""

import re
import tomllib
from typing import Any

import orjson

from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.journal.encoding import Json

JSON, TOML = "JSON", "TOML"


def syntax_of(source: Source) -> str | None:
    """JSON, TOML or neither: by the file's name, or else by how it starts."""
    if source.suffix in (".json", ".toml"):
        return source.suffix[1:].upper()
    if source.is_workbook:
        return None
    if re.match(r'\s*(\[\s*)?\{\s*"', source.text):
        return JSON
    return TOML if re.search(r"^\[(rows|\[months])]|^months\s*=", source.text, re.MULTILINE) else None


def read_document(source: Source) -> Json:
    syntax = syntax_of(source) or JSON
    try:
        document = tomllib.loads(source.text) if syntax == TOML else orjson.loads(source.text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{source.name} is not valid {syntax}: {error}.") from None
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    if not isinstance(document, dict):
        raise BadInput(f"{source.name} does not hold one JSON object.", "Export one thing to a file.")
    return document


def whole(value: Any, what: str) -> int:
    if isinstance(value, bool) or not re.fullmatch(r"[-+]?[0-9]{1,9}([.,]0{1,2})?", str(value).strip()):
        raise BadInput(
            f"`{what}` is missing." if value is None else f'`{what}` must be a whole number, not "{value}".'
        )
    return int(re.split("[.,]", str(value))[0])
