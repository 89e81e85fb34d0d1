"""Writing a file without ever costing the user one that they had."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from commands.service.parameters import Argument, Option
from ledger.errors import BadInput
from ledger.store.files import APPLICATION_ID, PRIVATE, SHARED, move
from ledger.store.platforms import check_file_name
from projections.documents.templates import say

Target = Annotated[Path, Argument(metavar="FILE")]
Replace = Annotated[bool, Option("--replace", help="Write over the file if it exists.")]


def _is_campaign(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:]) == APPLICATION_ID


@contextmanager
def draft_of(path: Path, *, replace: bool, secret: bool = False) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only once the block has ended well."""
    check_file_name(path)
    if path.exists():
        if not path.is_file():
            raise BadInput(f"{path} is not a file.", "Name a file to write.")
        if _is_campaign(path):
            raise BadInput(f"{path} is a campaign, and is never written over.", "Choose another name.")
        if not replace:
            raise BadInput(f"{path} already exists.", say("Choose another name, or add --replace."))
    if not path.parent.is_dir():
        raise BadInput(f"There is no folder {path.parent}.")
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        draft.touch(PRIVATE if secret else SHARED, exist_ok=False)
        yield draft
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)
