"""Finding the campaign: its file, or its address on a server."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger.errors import BadInput
from ledger.store.location import Location, locate

if TYPE_CHECKING:
    from ledger.store.address import Address

SUFFIX = ".campaign"


def named_file(given: Location | None) -> Location | None:
    from_environment = os.environ.get("CAMPAIGN_FILE")
    return given or (locate(from_environment) if from_environment else None)


def files_here() -> list[Path]:
    # macOS leaves "._name" files beside real ones on shared drives.
    return sorted(path for path in Path().glob(f"*{SUFFIX}") if not path.name.startswith("."))


def existing_file(given: Location | None) -> Any:
    """A Location. It is typed loosely because `cache_path` asks for a Path, and an Address stands in for one."""
    if named := named_file(given):
        return named if isinstance(named, Path) or named.name else _only_campaign(named)
    found = files_here()
    if not found:
        hint = (
            "Start one with `campaign init NAME`, try `campaign demo`, or name one with `campaign -c FILE`."
        )
        raise BadInput("There is no campaign in this folder.", hint)
    if len(found) > 1:
        hint = "Choose one with `campaign -c FILE`, or set CAMPAIGN_FILE."
        raise BadInput(f"This folder has several campaigns: {', '.join(map(str, found))}.", hint)
    return found[0]


def _only_campaign(database: "Address") -> "Address":
    names = database.server().campaigns()
    if not names:
        hint = "Start one with `campaign init NAME`, or bring one with `campaign copy`."
        raise BadInput(f"There is no campaign in {database}.", hint)
    if len(names) > 1:
        hint = f"Put one's name after the database's: {database.named(names[0])}"
        raise BadInput(f"This database has several campaigns: {', '.join(names)}.", hint)
    return database.named(names[0])


def new_file(given: Location | None, name: str) -> Location:
    if named := named_file(given):
        return named if isinstance(named, Path) or named.name else named.named_after(name)
    stem = re.sub(r"""[\s\x00-\x2f\x3a-\x40\x5b-\x5e`{|}~\x7f-\x9f]+""", "-", name.lower())[:50].strip("-")
    return Path((stem or "my") + SUFFIX)
