"""A file that is being read, and what had to be assumed to read it."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from commands.formats.doubts import Choice
from commands.formats.plan import Plan
from ledger.errors import BadInput, LedgerError, choose
from projections.documents.spans import Flag
from projections.documents.templates import say
from projections.documents.text import Words, listed

# With more to choose from, chardet takes a short Western name for Russian.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
BLOCK = 10**6
MOST_NAMED = 12
EVERY_SHEET = "all of them"
T = TypeVar("T")


class Source:
    def __init__(
        self,
        path: Path,
        megabytes: int,
        encoding: str | None = None,
        sheet: str | None = None,
        *,
        data: bytes | None = None,
    ) -> None:
        """With `data`, the path only names it."""
        self.name, self.stem, self.suffix = path.name, path.stem, path.suffix.lower()
        self.data = _read(path, megabytes) if data is None else data
        if len(self.data) > megabytes * 10**6:
            raise BadInput(f"{path} is larger than {megabytes} MB, the most that is read.")
        self.is_workbook = zipfile.is_zipfile(io.BytesIO(self.data)) or self.data.startswith(OLD_WORKBOOK)
        self._named_encoding, self.sheet = encoding, sheet
        # An import puts its own here.
        self.plan = Plan()
        # What parted the cells, once it has been read as delimited text.
        self.separator: str | None = None
        # The headings of a note's tables, by the numbers of their lines.
        self.headings: dict[int, str] = {}
        # By row: a note's headings over it, outermost first, and the row of the list that it is inside.
        self.over: dict[int, tuple[str, ...]] = {}
        self.inside: dict[int, int] = {}
        # By row: whether its box is ticked, and the GM's words that were taken out of it.
        self.ticked: dict[int, bool] = {}
        self.asides: dict[int, list[str]] = {}
        # The lines under a secret heading of a note, until it is known which of them are rows.
        self.unread: dict[int, str] = {}
        self.struck: list[int] = []
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        # Its own name, and that of any sheet that is read.
        self.title = self.stem
        self.sheet_read = ""
        self.is_sheet_hidden = False
        # An import that can read several sheets as one says here whether a name is a holder's.
        self.is_holder: Callable[[str], object] | None = None
        # The names of sheets that are read as one, by the number after which their rows start.
        self.tabs: dict[int, str] = {}
        self.warnings: list[Words] = []

    @cached_property
    def encoding(self) -> str:
        # It is slow to import, and a workbook, a named encoding and a command's help can do without it.
        import chardet

        found = chardet.detect(self.data, include_encodings=ENCODINGS, max_bytes=len(self.data) + 1)[
            "encoding"
        ]
        if found is None:
            raise self._not_text()
        # No Western word has so many accents together, but a word in another alphabet does.
        if found == "Windows-1252" and re.search(rb"[\xc0-\xff]{3}", self.data):
            self.warn(say("{} was read as Windows-1252. If letters look wrong, give --encoding.", self.name))
        return found

    def _not_text(self, encoding: str | None = None) -> BadInput:
        return BadInput(
            f"{self.name} is not plain text{f' in the encoding {encoding}' if encoding else ''}.",
            say("Save text as UTF-8, or give --encoding."),
        )

    def blocks(self) -> Iterator[str]:
        """The text, a great many whole lines at a time, with plain line ends."""
        encoding = self._named_encoding or self.encoding
        try:
            stream = io.TextIOWrapper(io.BytesIO(self.data), encoding)
            while block := stream.read(BLOCK) + stream.readline():
                yield block
        except LookupError:
            raise BadInput(f'There is no encoding "{encoding}".') from None
        except UnicodeError:
            raise self._not_text(encoding) from None

    @cached_property
    def text(self) -> str:
        lines = "".join(self.blocks()).split("\n")
        # Text that was copied from a chat keeps its code fence. Blank lines keep the rows' numbers.
        if re.fullmatch(
            r"```(text|txt|csv|tsv|json|toml|md|markdown)?\s*", next(filter(str.strip, lines), "")
        ):
            lines = ["" if line.startswith("```") else line for line in lines]
        return "\n".join(lines)

    def tab_of(self, row: int) -> str:
        return next((name for start, name in reversed(self.tabs.items()) if row > start), self.sheet_read)

    def set_aside_all_but(self, rows: Iterable[int]) -> None:
        """What a note keeps from the players, and is not read as a row, becomes a remark of the GM's."""
        for number in rows if self.unread else ():
            self.unread.pop(number, None)
        for number, text in self.unread.items():
            self.asides.setdefault(number, []).insert(0, text)
        self.unread.clear()

    def warn(self, warning: Words) -> None:
        self.warnings.append(warning)

    def leave_out(self, row: int | str, words: str, because: str) -> None:
        self.warn(f'Row {row} ("{words}") is {because}, and was left out.')

    def pick(
        self, names: Sequence[str], fitting: Sequence[str], what: str, *, are_alike: bool = False
    ) -> str:
        """Of a workbook's sheets or a note's tables, the one that was asked for, or the only one that fits.

        Those that `are_alike` may also be read as one, which is `EVERY_SHEET`.
        """
        if self.sheet is not None:
            return choose(self.sheet, names, what)
        first, *rivals = fitting or names
        if rivals:
            choices = [
                Choice(each, f"Only {each} is read.", [Flag("--sheet", each)]) for each in (first, *rivals)
            ]
            about, given = (self.name, list(fitting)), None
            if are_alike and self.is_holder:
                together = Choice(
                    EVERY_SHEET, "All are read. Each one's rows are numbered from the next thousand."
                )
                choices.insert(0 if any(map(self.is_holder, fitting)) else len(choices), together)
                given = EVERY_SHEET if self.plan.last_answer("sheet", about) == EVERY_SHEET else None
            cause = f"{self.name} has several {what}s: {some([first, *rivals])}."
            return self.plan.ask("sheet", cause, choices, about=about, given=given)
        if others := [name for name in names if name != first]:
            self.warn(f"Only the {what} {first} was read, not {some(others)}.")
        return first

    def pass_over(self, names: Sequence[str], *, has_figures: bool) -> str:
        """Tables or lists that do not fit the one that is read. Returns any that is to be read in its place."""
        if has_figures:
            choices = [
                Choice("leave", "That is left out. A second import can bring it in."),
                *(Choice(each, f"Only {each} is read.", [Flag("--sheet", each)]) for each in names),
            ]
            return self.plan.ask(
                "passed", f"{some(names)} in {self.name} has figures too, but another shape.", choices
            )
        if names:
            self.warn(f"Not read, since it has another shape: {some(names)}.")
        return "leave"

    def not_empty(self, rows: list[T]) -> list[T]:
        if not rows:
            raise BadInput(f"{self.name} has a header, but no rows under it.")
        return rows

    def locate(self, error: LedgerError, row: int | Words) -> LedgerError:
        """`row` is a number, or the words for some other part of the file."""
        if isinstance(row, int):
            error = self.discreet(error, row)
        error.locate(say("{}, {}: ", self.name, f"row {row}" if isinstance(row, int) else row))
        return error

    def discreet(self, error: LedgerError, row: int) -> LedgerError:
        """A refusal quotes what it could not read, and the players may see it."""
        if isinstance(error, BadInput) and row in self.plan.private and not self.plan.gm:
            return BadInput("Something in this private row cannot be read.", say("--gm shows what it is."))
        return error

    def fault(self, row: int | Words, message: Words, hint: Words | None = None) -> LedgerError:
        return self.locate(BadInput(message, hint), row)

    @contextmanager
    def at(self, row: int | str) -> Iterator[None]:
        """Any error within names this part of the file."""
        try:
            yield
        except LedgerError as error:
            raise self.locate(error, row) from None


def _read(path: Path, megabytes: int) -> bytes:
    if not path.exists():
        raise BadInput(f"There is no file {path}.")
    if path.is_dir():
        raise BadInput(f"{path} is a folder, not a file.")
    with path.open("rb") as file:
        return file.read(megabytes * 10**6 + 1)


def some(items: Sequence[object]) -> str:
    """A list for a message, cut short if it is long."""
    named = [str(item) for item in items[:MOST_NAMED]]
    if len(items) > MOST_NAMED:
        named.append(f"{len(items) - MOST_NAMED:,} more")
    return listed(named)


def numbered(numbers: Sequence[int], one: str = "row", many: str = "rows") -> str:
    """Such as "rows 2 and 5"."""
    return f"{one if len(numbers) == 1 else many} {some(numbers)}"
