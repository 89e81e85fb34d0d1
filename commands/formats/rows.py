"""A row of a list, with what its file says about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from commands.formats.doubts import Choice
from commands.formats.grid import BLANKS, Line
from commands.formats.layout import Column, Layout
from commands.formats.plan import Plan, column_flag
from commands.formats.source import Source


class Subject(NamedTuple):
    """What an import lists. `name` is the role of the column that every row needs."""

    name: str
    plural: str
    # Gives its columns their roles, going by their headers.
    match: Callable[[Layout], object]
    # Whether a row that says only this is a heading.
    is_heading: Callable[[str], object] = lambda _: False
    # Turns a sheet that has a column for each, not a row.
    turned: Callable[[list[Line]], list[Line]] = lambda lines: lines
    # Whether a list inside an item has rows of its own.
    flat: bool = True
    # Whether a line that starts with this and a colon, as "Level: 3" does, describes what its heading names.
    is_field: Callable[[str], object] = lambda _: False
    # The role of words that describe one.
    about: str = ""
    needs_names: bool = True
    # Whether it may be a log, in which a row undoes an earlier one.
    can_take_away: bool = False
    # Whether a heading speaks of such rows. Beside one that does, the lists under others are in doubt.
    is_about: Callable[[str], object] = lambda _: False


@dataclass
class Row:
    line: Line
    layout: Layout
    # The headings over it, outermost first.
    over: tuple[str, ...] = ()
    private: bool = False
    # What only the GM may read of it.
    secrets: list[str] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.line.number

    @property
    def is_plain(self) -> bool:
        """Whether it is a line of a list, with no columns."""
        return not self.layout.header.number

    def cell(self, role: str) -> str:
        return "" if (cell := self.layout.cell(self.line, role)) in BLANKS else cell

    def under(self, *roles: str) -> list[tuple[Column, str]]:
        """Its cells that say something, in the columns with these roles."""
        cells = ((column, self.line.cell(column.at)) for column in self.layout.having(*roles))
        return [(column, cell) for column, cell in cells if cell not in BLANKS]

    def ask(self, plan: Plan, topic: str, cause: str, choices: Sequence[Choice]) -> str:
        """The answer is for this row alone, and stands while the row stays as it is."""
        return plan.ask(topic, cause, choices, [self.number], which=self.number, about=self.line.cells)

    def quoting(self, words: str) -> str:
        """For a question, which the players may see."""
        return f"row {self.number}" if self.private else f'"{words}" (row {self.number})'


class Section(NamedTuple):
    layout: Layout
    rows: list[Row]


def is_prose(text: str) -> bool:
    words = len(text.split())
    return words > 8 or (words > 1 and text.endswith((".", "!", "?")))


def transposed(lines: Sequence[Line]) -> list[Line]:
    """Each column as a row, numbered from 1."""
    columns = (
        Line(at + 1, [line.cell(at) for line in lines])
        for at in range(max(len(line.cells) for line in lines))
    )
    return [each for each in columns if each.width]


def ask_role(source: Source, layout: Layout, column: Column, cause: str, results: Mapping[str, str]) -> str:
    """Gives a column the role that the user picks. `results` says what would come of each."""
    choices = [Choice(role, result, [column_flag(role, column.name)]) for role, result in results.items()]
    role = source.plan.ask("column", cause, choices, which=column.name)
    layout.give(column, role)
    return role
