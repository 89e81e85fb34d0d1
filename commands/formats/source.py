"""A file that is being brought in, and what had to be assumed to read it."""

import codecs
from functools import cached_property
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from commands.framework.text_files import decode_text, read_bytes
from ledger.errors import BadInput

File = Annotated[Path, Argument(metavar="FILE")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The file's encoding, such as cp1251, if it is not recognised.")
]
SheetName = Annotated[str | None, Option("--sheet", metavar="NAME", help="Which sheet of a workbook.")]


class Source:
    def __init__(self, path: Path, megabytes: int, encoding: str | None = None) -> None:
        self.name = path.name
        self.suffix = path.suffix.lower()
        self.data = read_bytes(path, megabytes)
        self.encoding = encoding
        self.warnings: list[str] = []
        if not self.data.removeprefix(codecs.BOM_UTF8).strip():
            raise BadInput(f"{self.name} is empty.")

    @cached_property
    def text(self) -> str:
        data = self.data
        if self.encoding:
            try:
                data = data.decode(self.encoding).encode()
            except LookupError:
                raise BadInput(f'There is no encoding "{self.encoding}".') from None
            except UnicodeError:
                raise BadInput(f"{self.name} is not in the encoding {self.encoding}.") from None
        text, guessed = decode_text(data, self.name)
        if guessed:
            self.warnings.append(
                f"{self.name} is not UTF-8, so it was read as Windows-1252. If letters look wrong, give --encoding."
            )
        # DOS ended a text file with Ctrl-Z, and some exporters still do.
        return text.removesuffix("\x1a")

    def fault(self, row: int, message: str, hint: str | None = None) -> BadInput:
        return BadInput(f"{self.name}, row {row}: {message}", hint)
