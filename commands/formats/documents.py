"""JSON and TOML."""

import tomllib
from typing import Any

from commands.formats.source import Source
from ledger.errors import BadInput


def read_toml(source: Source) -> dict[str, Any]:
    try:
        return tomllib.loads(source.text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{source.name} is not valid TOML: {error}.") from None
