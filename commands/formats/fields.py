"""Checking the fields of a JSON or TOML document."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from commands.formats.source import Source
from ledger.errors import BadInput

Text = Annotated[
    str, BeforeValidator(lambda value: value if isinstance(value, dict | list) else str(value).strip())
]
Whole = Annotated[int, Field(gt=-(10**9), lt=10**9)]
_CAUSES = {
    "missing": "It is missing",
    "extra_forbidden": "There is no such field",
    "model_type": "It must be a set of named fields",
}
M = TypeVar("M", bound=BaseModel)


class Handwritten(BaseModel, extra="forbid", defer_build=True):
    """A misspelt field is refused."""


class Exported(BaseModel, alias_generator=to_camel, defer_build=True):
    """What another program wrote. Other fields are passed over, and a blank one has its default."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: Any) -> Any:
        return (
            {name: fields[name] for name in fields if fields[name] not in (None, "", {}, [])}
            if isinstance(fields, dict)
            else fields
        )


def checked(source: Source, model: type[M], document: object) -> M:
    """The document as that model, or else an error that names its first wrong field. Items count from 1."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        # A field of several types has each type's name in its path too.
        path = [part for part in first["loc"] if not re.search(r"\[|constrained-", str(part))]
        field = " ".join(str(part + 1) if isinstance(part, int) else part for part in path)
        raise source.locate(BadInput(f"{_CAUSES.get(first['type'], first['msg'])}."), f"`{field}`") from None
