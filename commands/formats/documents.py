"""JSON and TOML, and checked access to their fields."""

import re
import tomllib
from collections.abc import Mapping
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


def record(value: Any, what: str) -> Json:
    if not isinstance(value, dict):
        raise BadInput(f"`{what}` must be a set of named fields.")
    return value


def records(value: Any, what: str) -> list[Json]:
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise BadInput(f"`{what}` must be a list, and each item a set of named fields.")
    return value


def whole(value: Any, what: str) -> int:
    if isinstance(value, bool) or not re.fullmatch(r"[-+]?[0-9]{1,9}([.,]0{1,2})?", str(value).strip()):
        raise BadInput(
            f"`{what}` is missing." if value is None else f'`{what}` must be a whole number, not "{value}".'
        )
    return int(re.split("[.,]", str(value))[0])


def words(value: Any, what: str) -> str:
    if isinstance(value, dict | list):
        raise BadInput(f"`{what}` must be text.")
    return "" if value is None else str(value).strip()


def only(fields: Mapping[str, Any], *known: str) -> None:
    """In a file that is written by hand, a misspelt field must not be passed over."""
    if unknown := [name for name in fields if name not in known]:
        raise BadInput(f"There is no field `{unknown[0]}`.", f"The fields are: {', '.join(known)}.")
