"""A file that is being brought in, and what had to be assumed to read it."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from commands.framework.text_files import decode_text, read_bytes
from ledger.errors import BadInput, LedgerError
from projections.report import Report
from projections.text import listed

MOST_NAMED = 12


class Source:
    def __init__(
        self, path: Path, megabytes: int, encoding: str | None = None, sheet: str | None = None
    ) -> None:
        self.name = path.name
        self.stem, self.suffix = path.stem, path.suffix.lower()
        self.data = read_bytes(path, megabytes)
        self.encoding = encoding
        self.sheet = sheet
        # What parted the cells, once it has been read as delimited text.
        self.separator: str | None = None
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
            self.warn(f"{self.name} was read as Windows-1252. If letters look wrong, give --encoding.")
        # Joining two files leaves a byte order mark inside, and DOS ended a file with Ctrl-Z.
        text = text.replace("\ufeff", "").removesuffix("\x1a")
        # Text that was copied from a chat keeps its code fence. Blank lines keep the rows' numbers.
        return re.sub(r"(?m)^```\w* *$", "", text) if text.lstrip().startswith("```") else text

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)

    def with_warnings(self, report: Report) -> Report:
        return report.add(Report({"warnings": self.warnings}, (f"Warning: {each}" for each in self.warnings)))

    def locate(self, error: LedgerError, row: int | str) -> LedgerError:
        """`row` is a number, or the words for some other part of the file."""
        error.message = f"{self.name}, {f'row {row}' if isinstance(row, int) else row}: {error.message}"
        return error

    @contextmanager
    def at(self, row: int | str) -> Iterator[None]:
        try:
            yield
        except LedgerError as error:
            raise self.locate(error, row) from None


def some(items: Sequence[object]) -> str:
    """A list for a message, cut short if it is long."""
    more = len(items) - MOST_NAMED
    return listed([*map(str, items[:MOST_NAMED]), *[f"{more:,} more"] * (more > 0)])


def numbered(numbers: Sequence[int], one: str = "row", many: str = "rows") -> str:
    return f"{one if len(numbers) == 1 else many} {some(numbers)}"
