"""Reading an exported journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from commands.service.parameters import Option
from ledger.errors import BadInput
from ledger.journal.export import JournalReader

Seals = Annotated[list[str] | None, Option("--seal", metavar="SEAL", help="A seal that a player kept.")]


@contextmanager
def journal_in(path: Path) -> Iterator[JournalReader]:
    if not path.is_file():
        raise BadInput(f"There is no file {path}.")
    with path.open("rb") as file:
        yield JournalReader(file, path.name)
