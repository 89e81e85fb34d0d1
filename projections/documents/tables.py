"""A table holds plain values, and its columns say what they are. So one table serves people, JSON, CSV and SQL."""

from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from ledger.journal.encoding import Json
from ledger.money.coins import Coinage
from projections.documents.spans import Money
from projections.documents.text import Text, Words, cards, entry_number, join


class Kind(Enum):
    TEXT = auto()
    NUMBER = auto()
    ENTRY = auto()
    MONEY = auto()
    FLAG = auto()
    LIST = auto()
    CARDS = auto()


class Column(NamedTuple):
    key: str
    kind: Kind = Kind.TEXT
    # For programs only.
    quiet: bool = False
    # A heading that is not made from the key. Such a column is shown even if it is empty.
    heading: str | None = None

    @property
    def title(self) -> str:
        if self.heading is not None:
            return self.heading
        return {"npc": "NPC", "pc": "PC", "gm": "GM"}.get(self.key, self.key.replace("_", " ").capitalize())

    @property
    def is_numeric(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.ENTRY, Kind.MONEY)


ENTRY = Column("entry", Kind.ENTRY)
WHEN = (ENTRY, Column("day", Kind.NUMBER), Column("session", Kind.NUMBER))


class Table(NamedTuple):
    """A value in a row may be a Text, or a list of them."""

    key: str
    columns: Sequence[Column]
    rows: Sequence[Json]
    # Where it is one of several in a report.
    title: str = ""
    # Tells a row as one line of a list, for a report that is meant for a chat.
    sentence: Callable[[Json], Words] | None = None
    # For programs only.
    quiet: bool = False
    # Needed if a column is of money.
    coins: Coinage | None = None

    @property
    def shown(self) -> list[Column]:
        """The columns that have something for people to read."""
        return [
            each
            for each in self.columns
            if not each.quiet
            and (each.heading is not None or any(_is_filled(row[each.key]) for row in self.rows))
        ]

    def cell(self, row: Json, column: Column) -> Words:
        """A value as people read it."""
        value = row[column.key]
        if value is None:
            return ""
        match column.kind:
            case Kind.MONEY:
                assert self.coins
                return Text(Money(self.coins.format(value), value))
            case Kind.ENTRY:
                return entry_number(value)
            case Kind.FLAG:
                return "yes" if value else "no"
            case Kind.LIST:
                return join(", ", map(_as_words, value))
            case Kind.CARDS:
                return cards(value)
        return _as_words(value)

    def cells(self, columns: Sequence[Column]) -> list[list[Words]]:
        return [[self.cell(row, each) for each in columns] for row in self.rows]

    @property
    def data(self) -> list[Json]:
        """The rows, for programs."""
        return [{each.key: as_plain(row[each.key]) for each in self.columns} for row in self.rows]


def headed(titles: Sequence[str], rows: Iterable[Sequence[Words]], *, right: Collection[int] = ()) -> Table:
    """A table that is only for people, from its cells. The columns numbered in `right` are of numbers."""
    columns = [
        Column(str(at), Kind.NUMBER if at in right else Kind.TEXT, heading=title)
        for at, title in enumerate(titles)
    ]
    return Table("", columns, [{str(at): cell for at, cell in enumerate(row)} for row in rows])


def _is_filled(value: Any) -> bool:
    return bool(value) or value == 0


def _as_words(value: Any) -> Words:
    return value if isinstance(value, Text) else str(value)


def as_plain(value: Any) -> Any:
    """A row's value, with each Text as its words."""
    if isinstance(value, list):
        return [as_plain(item) for item in value]
    return value.plain if isinstance(value, Text) else value
