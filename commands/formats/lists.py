"""The rows of a list: which of them count, and which are the GM's alone (G20)."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from commands.formats.doubts import Choice
from commands.formats.finding import sections_in
from commands.formats.grid import BLANKS, Line, label
from commands.formats.layout import TOTALS, UNUSED, Column, Layout
from commands.formats.plan import IGNORE, PRIVATE
from commands.formats.privacy import (
    NO,
    SECRET,
    YES,
    is_banner,
    is_mark,
    is_private,
    row_marks,
    tells_standing,
    without_tag,
)
from commands.formats.rows import Row, Section, Subject
from commands.formats.source import Source, numbered
from ledger.errors import BadInput

T = TypeVar("T")
COUNTS, LEFT_OUT = Choice("count", "It comes in."), Choice("leave", "It is left out.")
AS_SECRET = Choice(SECRET, "It comes in as a secret.")
TAKEN_AWAY = Choice("gone", "It is taken away from what came in earlier.")
# What a yes or a no under these says is no reason to leave a row out.
_QUALITIES = re.compile(r"attun|magic|identif|equip|worn|curse|apprais|consumable|stack|unique|reversed")
_HAD = re.compile(r"\b(found|looted|claimed|taken|received|collected|obtained|acquired|have)\b")
STATUS = re.compile(r"\b(status|state|fate)\b")
_IN_HAND = (
    "held",
    "carried",
    "kept",
    "keep",
    "equipped",
    "worn",
    "stored",
    "in use",
    "owned",
    "attuned",
    "active",
)


class Listing:
    """`fit` gives roles to the columns whose headers say nothing, going by their cells."""

    def __init__(
        self, source: Source, subject: Subject, fit: Callable[[Section], object], *, secret: bool = False
    ) -> None:
        self.source, self._needs_names = source, subject.needs_names
        self._can_take_away, self.taken_away = subject.can_take_away, set[int]()
        self.sections = sections_in(source, subject)
        self.first = first = next(
            (each for each in self.sections if each.layout.header.number > 0), self.sections[0]
        )
        headers = [cell for each in self.sections for cell in each.layout.header.cells]
        Layout(Line(first.layout.header.number, headers)).require(source, source.plan.told)
        for section in self.sections:
            self._without_totals(section)
            mark_private(source, section, everything=secret)
            fit(section)
        self.rows = source.not_empty(
            sorted((row for each in self.sections for row in each.rows), key=lambda row: row.number)
        )
        show_columns(source, first)

    def _without_totals(self, section: Section) -> None:
        layout, rows = section
        kept, nameless = [], []
        for row in rows:
            said = [cell for cell in row.line.cells if label(cell).strip("0.,$ ") not in (*BLANKS, *NO)]
            is_named = bool(
                row.cell(layout.name) or row.number in self.source.asides or not self._needs_names
            )
            if layout.is_total(row.line, is_last=row is rows[-1]) or (
                not is_named and {*map(label, said)} & {*TOTALS}
            ):
                self.source.leave_out(row.number, said[0], "a total")
            elif is_named:
                kept.append(row)
            # A sheet's formulas and tick boxes often run on below its rows.
            elif said and row.number not in self.source.struck:
                nameless.append(row)
        if numbers := [row.number for row in nameless]:
            about = [row.line.cells for row in nameless]
            self.source.plan.ask(
                "nameless",
                f"There is no name in {numbered(numbers)}.",
                [LEFT_OUT],
                numbers,
                which=numbers[0],
                about=about,
            )
        rows[:] = kept

    def names(self, *roles: str) -> list[str]:
        return list(dict.fromkeys(name for each in self.sections for name in each.layout.names(*roles)))

    def read_each(self, read: Callable[[Row], Iterable[T]]) -> list[T]:
        """Any error names its row."""
        found: list[T] = []
        for row in self.rows:
            with self.source.at(row.number):
                if not row.cell(row.layout.name):
                    raise BadInput("It has no name.")
                found += read(row)
        return found

    def leave_out(self, rows: Iterable[Row]) -> None:
        gone = set(map(id, rows))
        self.rows = [row for row in self.rows if id(row) not in gone]

    def ask_if_they_count(
        self, word_in: Callable[[Row], str], *, likely: Callable[[str], object] = lambda _: False
    ) -> None:
        """One question for each word, such as Sold, that puts rows in doubt. They count at first if it is `likely`."""
        groups = defaultdict(list)
        for row in self.rows:
            groups[label(word_in(row))].append(row)
        groups.pop("", None)
        for word, rows in groups.items():
            numbers, is_open = [row.number for row in rows], not all(row.private for row in rows)
            cause = f"What is marked {repr(word) if is_open else 'so'} may not count: {numbered(numbers)}."
            choices = [COUNTS, LEFT_OUT] if likely(word) else [LEFT_OUT, COUNTS]
            choices += [TAKEN_AWAY] if self._can_take_away else []
            choices += [AS_SECRET] if is_open else []
            answer = self.source.plan.ask(
                "marked", cause, choices, numbers, which=word if is_open else numbers[0]
            )
            if answer == LEFT_OUT.name:
                self.leave_out(rows)
            elif answer == TAKEN_AWAY.name:
                self.taken_away.update(numbers)
            elif answer == SECRET:
                for row in rows:
                    row.private = True
                self.source.plan.private.update(numbers)

    def ask_of_standing(self, is_gone: Callable[[str], object]) -> None:
        """Ticks, a status and a yes-or-no column may all say that a row does not count."""
        if len(set(self.source.ticked.values())) > 1:
            self._ask_of_yes_or_no("ticks", "The ticks", self.source.ticked, is_gone=False)
        for section in self.sections:
            for column in section.layout.having(UNUSED):
                self._ask_of_column(column, section.rows, is_gone)

    def _ask_of_column(self, column: Column, rows: Sequence[Row], is_gone: Callable[[str], object]) -> None:
        cells = {row.number: label(row.line.cell(column.at)) for row in rows}
        said, name = set(cells.values()) - set(BLANKS), label(column.name)
        is_yes_or_no = said <= {*YES, *NO} and not said <= {"0", "1"} and not _QUALITIES.search(name)
        if STATUS.search(name):
            doubtful = {
                number: cell for number, cell in cells.items() if cell in said and cell not in _IN_HAND
            }
            self.ask_if_they_count(lambda row: doubtful.get(row.number, ""), likely=_QUALITIES.search)
        elif said and (is_gone(name) or is_yes_or_no):
            yes = {number: cell in said and cell not in NO for number, cell in cells.items()}
            self._ask_of_yes_or_no(name, f'The column "{column.name}"', yes, is_gone=bool(is_gone(name)))

    def _ask_of_yes_or_no(self, which: str, what: str, says: Mapping[int, bool], *, is_gone: bool) -> None:
        """By each answer, `sides` has the rows that it leaves out."""
        sides = {
            name: [row for row in self.rows if says.get(row.number) is (name == "no")]
            for name in ("no", "yes")
        }
        choices = [
            Choice("all", "Every row comes in."),
            *(
                Choice(
                    name,
                    f"Only those with a {name} come in, and not {numbered([row.number for row in out])}.",
                )
                for name, out in sides.items()
                if out
            ),
        ]
        if is_gone and not sides["no"]:
            return
        choices.sort(
            key=lambda each: each.name != ("no" if is_gone else "yes" if _HAD.search(which) else "all")
        )
        answer = self.source.plan.ask("only", f"{what} may say which rows count.", choices, which=which)
        self.leave_out(sides.get(answer, ()))


def mark_private(source: Source, section: Section, *, everything: bool = False) -> None:
    """Finds the section's secret rows and columns. A row's own secrets move to its `secrets`."""
    layout, rows = section
    everything = everything or is_all_secret(source)
    marked = {row.number for row in rows if everything or any(map(is_mark, row.over))}
    for column in layout.having(UNUSED, PRIVATE):
        cells = {row.number: row.line.cell(column.at) for row in rows}
        if (marks := row_marks(column.name, set(cells.values()), told=column.role == PRIVATE)) is not None:
            layout.give(column, PRIVATE)
            marked.update(number for number, cell in cells.items() if cell in marks)
        elif is_private(column.name):
            layout.give(column, SECRET)
            marked.update(
                number for number, cell in cells.items() if label(cell) in YES and not cell.isdecimal()
            )
    for column in layout.columns:
        is_hidden = column.at in source.hidden_columns and column.role not in (
            SECRET,
            PRIVATE,
            IGNORE,
            layout.name,
        )
        if is_hidden and _is_secret(source, f'The column "{column.name}" is hidden.', (), column.name):
            layout.give(column, SECRET)
    hidden = [row.number for row in rows if row.number in source.hidden_rows - marked]
    if hidden and _is_secret(source, f"The sheet hides {numbered(hidden)}.", hidden, "rows"):
        marked.update(hidden)
    for row in rows:
        row.secrets = source.asides.pop(row.number, [])
        row.private = _says_so(source, row) or row.number in marked or source.inside.get(row.number) in marked
        if row.private:
            marked.add(row.number)
            source.plan.private.add(row.number)
        row.secrets += (
            f"{column.name}: {cell}" for column, cell in row.under(SECRET) if label(cell) not in (*YES, *NO)
        )


def is_all_secret(source: Source) -> bool:
    cause = f"The name {source.name} may mark the whole file as secret."
    return source.is_sheet_hidden or (is_mark(source.stem) and _is_secret(source, cause, (), "file"))


def _says_so(source: Source, row: Row) -> bool:
    """Whether one of its own cells, or a comment on it, marks it. The mark is taken out."""
    layout, cells = row.layout, row.line.cells
    is_marked = any(map(is_mark, row.secrets)) or is_private(layout.cell(layout.header, layout.name))
    # "Private: yes" leaves only its yes.
    is_marked = is_marked or any(label(each) in YES for each in row.secrets)
    row.secrets = [
        each
        for each in row.secrets
        if not (is_mark(each) and " " not in each) and label(each) not in (*YES, *NO)
    ]
    if row.secrets and not row.cell(layout.name) and layout.at.get(layout.name, len(cells)) < len(cells):
        cells[layout.at[layout.name]], is_marked = row.secrets.pop(0), True
    for column, cell in row.under(
        *{each.role for each in layout.columns} - {SECRET, PRIVATE, IGNORE, "player"}
    ):
        if without_tag(cell) != cell:
            cells[column.at], is_marked = without_tag(cell), True
        elif (
            column.role != layout.name
            and is_banner(cell)
            and (" " not in cell or re.search(r"(?i)\bonly\b", cell))
        ):
            # A guard's rank may be Private.
            cause = f'Under "{column.name}", row {row.number} may be marked as secret.'
            is_marked |= tells_standing(column.name) or _is_secret(
                source, cause, [row.number], row.number, cells
            )
    return is_marked


def _is_secret(source: Source, cause: str, rows: Sequence[int], which: object, about: object = None) -> bool:
    choices = [AS_SECRET, Choice("open", "Everyone may see it.")]
    return source.plan.ask("hidden", cause, choices, rows, which=which, about=about) == "secret"


def show_columns(source: Source, section: Section) -> None:
    if section.layout.header.number:
        columns = [(each.at, each.name, each.role) for each in section.layout.columns]
        source.plan.show_columns(columns, [row.line for row in section.rows if not row.private])
