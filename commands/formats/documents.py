"""JSON and TOML, checked and shaped by pydantic."""

import re
import tomllib
from typing import Annotated, Any, TypeVar

import orjson
from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from projections.documents.templates import say

JSON, TOML = "JSON", "TOML"
Text = Annotated[
    str, BeforeValidator(lambda value: value if isinstance(value, dict | list) else str(value).strip())
]
Whole = Annotated[int, Field(gt=-(10**9), lt=10**9)]
M = TypeVar("M", bound=BaseModel)
_CAUSES = {
    "missing": "It is missing",
    "extra_forbidden": "There is no such field",
    "model_type": "It must be a set of named fields",
}


class Handwritten(BaseModel, extra="forbid", defer_build=True):
    """A misspelt field is refused."""


class Exported(BaseModel, alias_generator=to_camel, defer_build=True):
    """What another program wrote. Other fields are passed over, and a blank one has its default."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value not in (None, "", {}, [])}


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
    syntax, text = syntax_of(source) or JSON, source.text.replace("\xa0", " ")
    try:
        document = tomllib.loads(text) if syntax == TOML else orjson.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{source.name} is not valid {syntax}: {error}.") from None
    match document:
        case dict(one) | [dict(one)]:
            return one
    raise BadInput(f"{source.name} does not hold one JSON object.", "Export one thing to a file.")


def checked(source: Source, model: type[M], document: object) -> M:
    """The document as that model, or else an error that names its first wrong field. Items count from 1."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        # A field of several types has each type's name in its path too.
        path = [part for part in first["loc"] if not re.search(r"\[|constrained-", str(part))]
        field = " ".join(str(part + 1) if isinstance(part, int) else part for part in path)
        raise source.fault(say("{:code}", field), f"{_CAUSES.get(first['type'], first['msg'])}.") from None
