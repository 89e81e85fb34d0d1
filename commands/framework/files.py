"""Finding the campaign's file."""

import os
import re
from pathlib import Path

from ledger.errors import BadInput

SUFFIX = ".campaign"


def named_file(given: Path | None) -> Path | None:
    from_environment = os.environ.get("CAMPAIGN_FILE")
    return given or (Path(from_environment) if from_environment else None)


def files_here() -> list[Path]:
    # macOS leaves "._name" files beside real ones on shared drives.
    return sorted(path for path in Path().glob(f"*{SUFFIX}") if not path.name.startswith("."))


def existing_file(given: Path | None) -> Path:
    if named := named_file(given):
        return named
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


def new_file(given: Path | None, name: str) -> Path:
    stem = re.sub(r"""[\s\x00-\x2f\x3a-\x40\x5b-\x5e`{|}~\x7f-\x9f]+""", "-", name.lower())[:50].strip("-")
    return named_file(given) or Path((stem or "my") + SUFFIX)
