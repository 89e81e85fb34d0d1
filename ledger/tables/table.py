"""A table is stored as an event, so a replay uses the table of its day."""

from functools import cache
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.folding import fold
from ledger.packaged import packaged_toml
from ledger.registry import games
from ledger.tables.rows import APPLIES, Row, covering, rows_from

# In a stored row, the digest of what only the GM may read. A file's columns are in lower case, so none has this name.
SECRET = "SECRET"


class OwnTable(Aggregate):
    """Keyed by its folded name."""

    KIND = "table"

    def __init__(self) -> None:
        self.name = ""
        self.dice: str | None = None
        self.rows: list[Row] = []
        self.rolls_again = False

    @event("Imported", topic="table.imported")
    def replace(self, name: str, rows: list[Row], dice: str | None = None, rolls_again: bool = False) -> None:
        self.name, self.rows, self.dice, self.rolls_again = name, rows, dice, rolls_again


class Found(NamedTuple):
    row: Row
    house_default: bool

    @property
    def text(self) -> str:
        return self.row["text"]

    @property
    def applies(self) -> str:
        return self.row.get(APPLIES, "")


class Table(NamedTuple):
    name: str
    # What is rolled on it, if its keys are numbers.
    dice: str | None
    own: list[Row]
    house: list[Row]
    # Whether a total that no row covers is rolled again.
    rolls_again: bool = False

    def find(self, key: str | int) -> Found | None:
        """The GM's row, or else the house default's. Rows that overlap are read together."""
        for rows in (self.own, self.house):
            if found := covering(rows, key):
                joined = {"text": "; ".join(row["text"] for row in found)}
                if effects := [row[APPLIES] for row in found if row.get(APPLIES)]:
                    joined[APPLIES] = "; ".join(effects)
                return Found(found[0] | joined, rows is self.house)
        return None


def house_tables() -> dict[str, tuple[str, str]]:
    """Each table that has a house default, with its game and file."""
    return {table: (name, file) for name, game in games() for table, file in game.tables.items()}


@cache
def _house_default(game: str, file: str) -> tuple[str | None, list[Row]]:
    written = packaged_toml(f"ledger.games.{game}", file)
    return written.get("dice"), rows_from(written["rows"])


def house_default(name: str) -> tuple[str | None, list[Row]]:
    """Its dice and rows, or none of either."""
    default = house_tables().get(fold(name))
    return _house_default(*default) if default else (None, [])


def table_named(view: View, name: str) -> Table:
    """It has no rows if there is no such table."""
    own, (dice, house) = view.rely_on(OwnTable, fold(name)), house_default(name)
    return Table(own.name or name, own.dice or dice, list(map(public_part, own.rows)), house, own.rolls_again)


def public_part(row: Row) -> Row:
    return {column: cell for column, cell in row.items() if column != SECRET}


def secret_rows(view: View, name: str) -> list[Row]:
    """A row for each secret part of a table, whose text is that part's digest."""
    stored = view.rely_on(OwnTable, fold(name)).rows
    return [{"key": row["key"], "text": row[SECRET]} for row in stored if SECRET in row]


def table_names(view: View) -> list[str]:
    """The GM's own tables and the house defaults, in the order of the alphabet."""
    own = {table.key: table.name for table in view.all(OwnTable)}
    return sorted(({name: name for name in house_tables()} | own).values(), key=fold)
