"""The tables and lists in a file that names someone or something in each row."""

import re
from collections.abc import Sequence
from itertools import pairwise

from commands.formats.doubts import Choice
from commands.formats.grid import Line, label
from commands.formats.layout import BULLET, UNUSED, Layout, best_layout, rows_under
from commands.formats.plan import column_flag
from commands.formats.privacy import SECRET, is_banner, is_mark
from commands.formats.rows import Row, Section, Subject, is_prose
from commands.formats.source import Source, numbered

MOST_CHOICES = 12


class Sections:
    """Makes sections of lines: those of a table, or those of a plain list."""

    def __init__(self, source: Source, subject: Subject) -> None:
        self._source, self._subject, self._plan = source, subject, source.plan

    def layout_of(self, header: Line) -> Layout:
        layout = Layout(header, self._subject.name).tell(self._plan.told)
        self._subject.match(layout)
        return layout

    def heads(self, line: Line) -> bool:
        return self._subject.name in self.layout_of(line).at or self._plan.knows_header(line.cells)

    def tables(self, first: Layout, lines: list[Line]) -> list[Section]:
        """Another header further down, or further along, starts another table."""
        named = [label(each.name) for each in first.having(first.name)[:1]]
        starts = [at for at, cell in enumerate(first.header.cells) if label(cell) in named]
        if len(starts) > 1:
            lead = starts[0] - first.columns[0].at
            cuts = pairwise([0, *(at - lead for at in starts[1:]), None])
            halves = (
                [Line(line.number, line.cells[start:end]) for line in lines if any(line.cells[start:end])]
                for start, end in cuts
            )
            return [each for half in halves for each in self.tables(best_layout(half, self.layout_of), half)]
        below = (
            line for line in lines if line.number > first.header.number and line.cells != first.header.cells
        )
        layouts = [
            first,
            *(each for each in map(self.layout_of, below) if each.name in each.at and each.is_header),
        ]
        above = [line for line in lines if line.number < first.header.number]
        if self._subject.name in first.at and len(above) > 2 and sum(line.width > 2 for line in above) > 1:
            self._source.plan.ask(
                "above",
                f"What is over the header looks like another table: {numbered([each.number for each in above])}.",
                [Choice("leave", "That is left out. Saved as a file of its own, it can be imported too.")],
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
            found += self.table(layout, own, over)
            over = (heading,) if heading else ()
        return found

    def table(
        self, layout: Layout, lines: list[Line], over: tuple[str, ...] = (), *, is_alone: bool = True
    ) -> list[Section]:
        if layout.name not in layout.at and not (layout := self._named(layout, lines, is_alone=is_alone)).at:
            return []
        rows, heading = [], tuple[str, ...]()
        under = list(rows_under(self._source, layout.header, lines))
        tab_of = self._source.tab_of
        over = (*filter(None, [tab_of(layout.header.number)]), *over)
        for before, line, after in zip([layout.header, *under], under, [*under[1:], None], strict=False):
            if tab_of(line.number) != tab_of(before.number):
                over, heading = (tab_of(line.number),), ()
            if line.width == 1 and layout.header.width > 1 and self._is_heading(layout, before, line, after):
                heading = self._after(heading, line.first.strip("#:=-* "), line.number)
            else:
                rows.append(Row(line, layout, (*over, *self._source.over.get(line.number, ()), *heading)))
        return [Section(layout, rows)]

    def _after(self, headings: tuple[str, ...], text: str, number: int) -> tuple[str, ...]:
        """These headings have no levels, so nothing shows where a secret part ends."""
        if is_banner(text):
            return *headings, SECRET
        choices = [
            Choice("secret", "What follows is secret too."),
            Choice("open", "Everyone may see what follows."),
        ]
        cause = f"The heading in row {number} comes after a secret part."
        if (
            any(map(is_mark, headings))
            and self._plan.ask("hidden", cause, choices, [number], which=number, about=text) == "secret"
        ):
            return SECRET, text
        return (text,)

    def _is_heading(self, layout: Layout, before: Line, line: Line, after: Line | None) -> bool:
        """A row with one cell may be a heading or a remark, or may only have nothing more to say."""
        text = line.first
        if layout.is_total(line, is_last=after is None):
            return False
        if (
            is_banner(text)
            or re.match(r"#(?!\d)|[-=]{2}|.*:$", text)
            or (after and after.width > 1 and line.cell(0) and self._subject.is_heading(text))
        ):
            return True
        is_apart = line.number > before.number + 1 + (before is layout.header and bool(self._source.over))
        looks_so = (
            text.isupper()
            or is_apart
            or is_prose(text)
            or (before is layout.header and after and after.width > 2 and len(layout.at) > 2)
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
        of_words = [
            each
            for each in layout.columns
            if any(re.search(r"[^\W\d]", line.cell(each.at)) for line in below)
        ]
        columns = sorted(
            (of_words or layout.columns)[:MOST_CHOICES],
            key=lambda each: (
                all(re.match(r"\W*(\d|$)", line.cell(each.at)) for line in below),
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
            layout = self.layout_of(
                Line(header.number - 1 or -1, [f"column {at + 1}" for at in range(width)])
            )
            columns = [
                each for each in layout.columns if re.search(r"^\D", header.cell(each.at))
            ] or layout.columns
        else:
            columns = [each for each in columns if label(each.name) == answer]
        if role not in layout.at:
            layout.give(columns[0], role)
        return layout

    def plain(self, lines: Sequence[Line]) -> Section:
        layout, rows, heading = (
            Layout(Line(0, [self._subject.name]), self._subject.name),
            [],
            tuple[str, ...](),
        )
        layout.give(layout.columns[0], layout.name)
        outer, is_outer = set(self._source.inside.values()), False
        for before, line in zip([None, *lines], lines, strict=False):
            text, over = BULLET.sub("", line.joined(" ")), self._source.over.get(line.number, ())
            # "Gems" may be a heading, or may be one of a list.
            starts_a_group = not (over or outer) and (
                heading or before is None or line.number > before.number + 1
            )
            may_head = line.number in outer or (starts_a_group and line is not lines[-1])
            if (
                is_banner(text)
                or re.match(r"#(?!\d)|.*:$", text)
                or (may_head and self._subject.is_heading(text))
            ):
                heading = self._after(heading, text.strip("#:=-* "), line.number)
                is_outer = line.number in outer
                continue
            if heading and line.number not in self._source.inside and is_outer:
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
