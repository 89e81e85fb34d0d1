"""The tables and lists in a file that names someone or something in each row."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from commands.formats.counts import number_in
from commands.formats.documents import syntax_of
from commands.formats.doubts import Choice
from commands.formats.grid import BLANKS, Line, label, lines_from, read_grid, tell_of_struck
from commands.formats.layout import BULLET, UNUSED, Column, Layout, best_layout, rows_under
from commands.formats.markdown import Note, is_note
from commands.formats.plan import column_flag
from commands.formats.source import BLOCK, Source, numbered
from ledger.errors import BadInput, choose

MOST_CHOICES = 12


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

    def quoting(self, words: str) -> str:
        """For a question, which the players may see."""
        return f"row {self.number}" if self.private else f'"{words}" (row {self.number})'


class Section(NamedTuple):
    layout: Layout
    rows: list[Row]


class Sections:
    def __init__(self, source: Source, subject: Subject) -> None:
        self._source, self._subject, self._plan = source, subject, source.plan
        if syntax_of(source) or (
            not source.is_workbook
            and re.match(r'\s*(\[\s*"|<[?!]?(xml|html|doctype)|\{\\rtf)', source.text, re.I)
        ):
            raise BadInput(
                f"{source.name} is {syntax_of(source) or 'JSON or markup'}, not a list of {subject.plural}.",
                "Give a spreadsheet, a Markdown note, or one to a line.",
            )
        self.found = self._of_note() if len(source.data) <= BLOCK and is_note(source) else self._of_sheet()
        if not self.found:
            raise BadInput(f"{source.name} holds no list of {subject.plural}.")

    def _layout(self, header: Line) -> Layout:
        layout = Layout(header, self._subject.name).tell(self._plan.told)
        self._subject.match(layout)
        return layout

    def _heads(self, line: Line) -> bool:
        return self._subject.name in self._layout(line).at or self._plan.knows_header(line.cells)

    def _of_sheet(self) -> list[Section]:
        source = self._source
        is_text = not (source.is_workbook or source.suffix in (".csv", ".tsv"))
        lines = self._subject.turned(read_grid(source, self._heads))
        self._plan.recall(lines)
        layout = best_layout(lines, self._layout)
        wide = sum(len(line.cells) > 1 for line in lines)
        if layout.name in layout.at or len(layout.at) > 1:
            return self._tables(layout, lines)
        # Only in pasted text may a comma be part of a name.
        if is_text and not (wide == len(lines) and source.separator in ("\t", "|")):
            source.asides.clear()
            return self._of_note()
        if all(line.width == 1 for line in lines) or 2 * wide < len(lines):
            return [self._plain([Line(line.number, [line.joined(f"{source.separator} ")]) for line in lines])]
        widest = max(line.width for line in lines)
        return self._tables(
            self._layout(next(line for line in lines if line.width >= min(widest, 2 + widest // 3))), lines
        )

    def _tables(self, first: Layout, lines: list[Line]) -> list[Section]:
        """Another header further down starts another table."""
        below = (
            line for line in lines if line.number > first.header.number and line.cells != first.header.cells
        )
        layouts = [
            first,
            *(each for each in map(self._layout, below) if each.name in each.at and each.is_header),
        ]
        above = [line for line in lines if line.number < first.header.number]
        if self._subject.name in first.at and len(above) > 2 and sum(line.width > 2 for line in above) > 1:
            self._source.warn(
                f"What is over the header was not read: {numbered([each.number for each in above])}."
            )
        found, over = [], tuple(line.first for line in above if line.width == 1)
        for layout, following in pairwise([*layouts, None]):
            assert layout
            own = [line for line in lines if not following or line.number < following.header.number]
            heading = (
                own.pop().first
                if following
                and own[-1].width == 1
                and own[-1] is not layout.header
                and own[-1].number > own[-2].number + 1
                else ""
            )
            found += self._table(layout, own, over)
            over = (heading,) if heading else ()
        return found

    def _table(
        self, layout: Layout, lines: list[Line], over: tuple[str, ...] = (), *, is_alone: bool = True
    ) -> list[Section]:
        if layout.name not in layout.at and not (layout := self._named(layout, lines, is_alone=is_alone)).at:
            return []
        rows, heading = [], tuple[str, ...]()
        under = list(rows_under(self._source, layout.header, lines))
        over = (*filter(None, [self._source.sheet_read]), *over)
        for before, line, after in zip([layout.header, *under], under, [*under[1:], None], strict=False):
            if line.width == 1 and layout.header.width > 1 and self._is_heading(layout, before, line, after):
                heading = (line.first.strip("#:=-* "),)
            else:
                rows.append(Row(line, layout, (*over, *self._source.over.get(line.number, ()), *heading)))
        return [Section(layout, rows)]

    def _is_heading(self, layout: Layout, before: Line, line: Line, after: Line | None) -> bool:
        """A row with one cell may be a heading or a remark, or may only have nothing more to say."""
        text = line.first
        if layout.is_total(line, is_last=after is None):
            return False
        if re.match(r"#(?!\d)|[-=]{2}|.*:$", text) or (
            after and line.cell(0) and self._subject.is_heading(text)
        ):
            return True
        is_apart = line.number > before.number + 1 + (before is layout.header and bool(self._source.over))
        looks_so = (
            text.isupper()
            or is_apart
            or _is_prose(text)
            or (before is layout.header and after and after.width > 2)
        )
        if not layout.cell(line, layout.name):
            looks_so = bool(line.cell(0))
        if not looks_so or (after and after.width == 1 and not is_apart):
            return False
        choices = [
            Choice("heading", "It is a heading or a remark."),
            Choice("row", f"It is one of the {self._subject.plural}."),
        ]
        cause = f"Row {line.number} has only one cell."
        return (
            self._plan.ask("lone", cause, choices, [line.number], which=line.number, about=text) == "heading"
        )

    def _named(self, layout: Layout, lines: list[Line], *, is_alone: bool) -> Layout:
        """With the column of names that the user picks. With no roles at all, if the table is to be left out."""
        header, role = layout.header, layout.name
        below = [line for line in lines if line.number > header.number]
        columns = sorted(
            layout.columns[:MOST_CHOICES],
            key=lambda each: (
                all(number_in(line.cell(each.at)) is not None for line in below),
                each.role != UNUSED,
            ),
        )
        choices = [
            Choice(
                label(each.name),
                f'The {self._subject.plural} are under "{each.name}".',
                [column_flag(role, each.name)],
            )
            for each in columns
        ]
        other = Choice("headless", f"There is no header: row {header.number} is the first of them.")
        if not is_alone:
            other = Choice("leave", "That table is left out.")
        is_first = not is_alone or (not layout.at and any(re.match(r"\d", cell) for cell in header.cells))
        choices.insert(0 if is_first else len(choices), other)
        cause = f'In row {header.number}, no column is headed "{role}".'
        answer = self._plan.ask(
            "names", cause, choices, [header.number], which=None if is_alone else header.number
        )
        if answer == "leave":
            return Layout(header, role)
        if answer == "headless":
            width = max(len(line.cells) for line in lines)
            layout = self._layout(Line(header.number - 1 or -1, [f"column {at + 1}" for at in range(width)]))
            columns = [
                each for each in layout.columns if re.search(r"^\D", header.cell(each.at))
            ] or layout.columns
        else:
            columns = [each for each in columns if label(each.name) == answer]
        if role not in layout.at:
            layout.give(columns[0], role)
        return layout

    def _plain(self, lines: Sequence[Line]) -> Section:
        layout, rows, heading = (
            Layout(Line(0, [self._subject.name]), self._subject.name),
            [],
            tuple[str, ...](),
        )
        layout.give(layout.columns[0], layout.name)
        outer = set(self._source.inside.values())
        for line in lines:
            text, over = BULLET.sub("", line.joined(" ")), self._source.over.get(line.number, ())
            if re.match(r"#(?!\d)|.*:$", text) or (line is not lines[-1] and self._subject.is_heading(text)):
                heading = (text.strip("#: "),)
                continue
            if heading and outer and line.number not in self._source.inside:
                heading = ()
            rows.append(Row(Line(line.number, [text]), layout, (*over, *heading)))
        if len(rows) > 2 and self._is_title(rows):
            rows = rows[1:]
        return Section(layout, rows)

    def _is_title(self, rows: Sequence[Row]) -> bool:
        """It may be, if it has no count and stands apart."""
        before_gaps = [row for row, after in pairwise(rows) if after.number > row.number + 1]
        first = rows[0]
        if (
            before_gaps != [first]
            or re.search(r"\d", first.line.first)
            or first.over
            or self._source.struck
            or self._source.asides
        ):
            return False
        choices = [
            Choice("title", "It is a title, and is left out."),
            Choice("row", f"It is one of the {self._subject.plural}."),
        ]
        cause = f'"{first.line.first}" stands apart from the rest.'
        return self._plan.ask("title", cause, choices, [first.number], about=first.line.first) == "title"

    def _of_note(self) -> list[Section]:
        source = self._source
        parts = [
            (part, list(lines_from(source, part.rows)))
            for part in Note(source, flat=self._subject.flat).parts
        ]
        parts = [(part, lines) for part, lines in parts if lines]
        tell_of_struck(source)
        if source.sheet is not None:
            wanted = choose(
                source.sheet, dict.fromkeys(each for over in source.over.values() for each in over), "heading"
            )
            parts = [(part, lines) for part, lines in parts if wanted in source.over[lines[0].number]]
        self._plan.recall(line for _, lines in parts for line in lines)
        shaped = [part for part, _ in parts if part.kind != "lines"]
        has_table = any(part.kind == "table" for part in shaped)
        tables: dict[tuple[str, ...], list[Line]] = {}
        plain: list[Line] = []
        described = self._described([line for part, lines in parts if part.kind != "table" for line in lines])
        taken = {source.over[line.number] for line in described[1:]}
        if described:
            tables[()] = described
        for part, lines in parts:
            if part.kind != "table" and source.over[lines[0].number] in taken:
                continue
            if part.kind == "table" and (len(lines[0].cells) > 1 or self._heads(lines[0])):
                lines = self._subject.turned(lines)
                tables.setdefault(tuple(lines[0].cells), []).extend(lines)
                continue
            if part.kind == "table":
                source.over |= {line.number: (*source.over[line.number], lines[0].first) for line in lines}
                lines = lines[1:]
            elif part.kind == "lines" and shaped:
                lines = [
                    line
                    for line in lines
                    if not _is_prose(line.first) and not re.fullmatch(r"(#\S+ ?)+", line.first)
                ]
            if lines and self._is_wanted(
                lines,
                is_sure=part.kind == "table"
                or not (has_table or (shaped and part.kind == "lines" and is_note(source))),
            ):
                plain += lines
        found = [
            section
            for lines in tables.values()
            for section in self._table(self._layout(lines[0]), lines, is_alone=len(tables) == 1 and not plain)
        ]
        return found + [
            self._plain(list(lines)) for _, lines in groupby(plain, lambda line: source.over[line.number])
        ]

    def _described(self, lines: Sequence[Line]) -> list[Line]:
        """As a table, whatever has a heading of its own with lines such as "Level: 3" under it."""
        source, rows = self._source, dict[int, dict[str, str]]()
        for over, group in groupby(lines, lambda line: source.over[line.number]):
            pairs = {line.number: re.split("::? ", line.first, maxsplit=1) for line in group}
            if over and any(
                len(pair) == 2 and self._subject.is_field(label(pair[0])) for pair in pairs.values()
            ):
                about = " ".join(pair[0] for pair in pairs.values() if len(pair) == 1)
                rows[min(pairs)] = {
                    self._subject.name: over[-1],
                    "about": about,
                    **dict(pair for pair in pairs.values() if len(pair) == 2),
                }
                source.asides[min(pairs)] = [
                    text
                    for number in range(min(pairs), max(pairs) + 2)
                    for text in source.asides.pop(number, ())
                ]
        header = list(dict.fromkeys(key for row in rows.values() for key in row))
        body = [Line(number, [row.get(key, "") for key in header]) for number, row in rows.items()]
        return [Line(body[0].number - 1, header), *body] if body else []

    def _is_wanted(self, lines: Sequence[Line], *, is_sure: bool) -> bool:
        """A list may be of things to do, or of what happened."""
        numbers, over = [line.number for line in lines], self._source.over[lines[0].number]
        outer = [line for line in lines if line.number not in self._source.inside]
        is_prose = (
            2 * sum(_is_prose(re.split(r":| [-–—(]", line.first)[0]) for line in outer) >= len(outer) > 0
        )
        if not is_prose and (is_sure or any(map(self._subject.is_heading, over[-1:]))):
            return True
        choices = [Choice("read", "They come in."), Choice("leave", "They are left out.")]
        cause = f"{numbered(numbers, 'Line', 'Lines')} may not list {self._subject.plural}."
        about = over, lines[0].cells
        return (
            self._plan.ask(
                "list", cause, choices[:: -1 if is_prose else 1], numbers, which=numbers[0], about=about
            )
            == "read"
        )


def _is_prose(text: str) -> bool:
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
