"""What a report says, before it is given a form."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ledger.journal.encoding import Json
from ledger.values import Value


class Kind(Enum):
    TEXT = auto()
    NUMBER = auto()
    # The number of an entry, which the chronicle turns into a link.
    ENTRY = auto()
    MONEY = auto()
    FLAG = auto()
    LIST = auto()
    CARDS = auto()


class Column(NamedTuple):
    key: str
    kind: Kind = Kind.TEXT
    # For programs only: the terminal, Markdown and the chronicle leave it out.
    quiet: bool = False
    # A query's own column: its heading is kept as typed, and it is shown even if empty.
    verbatim: bool = False

    @property
    def title(self) -> str:
        if self.verbatim:
            return self.key
        return {"npc": "NPC", "pc": "PC", "gm": "GM"}.get(self.key, self.key.replace("_", " ").capitalize())


class ReportTable(NamedTuple):
    """Text in the rows may hold the marks of `projections.documents.text`."""

    key: str
    columns: Sequence[Column]
    rows: Sequence[Json]
    title: str = ""
    # Tells a row as one line of a list, for a chat that cannot show tables.
    sentence: Callable[[Json], str] | None = None
    # For programs only: the terminal and Markdown leave it out.
    quiet: bool = False


class Document(NamedTuple):
    """The first table is the main one, and the only one in CSV. `facts` go into the JSON, and `notes` say them."""

    title: str
    tables: Sequence[ReportTable]
    facts: Value | Json = {}  # noqa: RUF012
    notes: Sequence[str] = ()
    if_empty: str = "Nothing matches."
    # Lines that come straight after the title.
    opening: Sequence[str] = ()

    @property
    def shown(self) -> list[ReportTable]:
        """The tables that have something for people to read."""
        return [table for table in self.tables if table.rows and not table.quiet]


ENTRY = Column("entry", Kind.ENTRY)
WHEN = (ENTRY, Column("day", Kind.NUMBER), Column("session", Kind.NUMBER))
