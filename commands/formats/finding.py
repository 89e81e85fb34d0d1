"""Finding the tables and lists in a file: a sheet, a note or pasted text."""

import re
from itertools import chain, groupby, pairwise
from textwrap import shorten

from commands.formats.documents import syntax_of
from commands.formats.doubts import Choice
from commands.formats.grid import Line, label, lines_from, read_grid, tell_of_struck
from commands.formats.layout import best_layout
from commands.formats.markdown import Note, is_note
from commands.formats.privacy import is_mark, without_tag
from commands.formats.profiles import Profiles, as_table, gather_asides
from commands.formats.rows import Section, Subject, is_prose
from commands.formats.sections import Sections
from commands.formats.source import BLOCK, Source, numbered, some
from ledger.errors import BadInput, choose

_NO_LIST = re.compile(r'(?i)\s*(\[\s*"|<[?!]?(xml|html|doctype)|\{\\rtf)')
_TAGS = re.compile(r"(#\S+ ?)+")


def sections_in(source: Source, subject: Subject) -> list[Section]:
    if (syntax := syntax_of(source)) or (not source.is_workbook and _NO_LIST.match(source.text)):
        raise BadInput(
            f"{source.name} is {syntax or 'JSON or markup'}, not a list of {subject.plural}.",
            "Give a spreadsheet, a Markdown note, or one to a line.",
        )
    read = None if len(source.data) <= BLOCK and is_note(source) else _of_sheet(source, subject)
    found, lines = read or _NoteReader(source, subject).read()
    if not found:
        raise BadInput(f"{source.name} holds no list of {subject.plural}.")
    # It is known again by its lines as they are written, whatever was made of them.
    numbers, header = {row.number for each in found for row in each.rows}, found[0].layout.header
    source.set_aside_all_but(numbers)
    source.plan.note_sheet(
        header if header in lines else Line(0, []), [line for line in lines if line.number in numbers]
    )
    return found


def _of_sheet(source: Source, subject: Subject) -> tuple[list[Section], list[Line]] | None:
    """None for pasted text that has no columns."""
    sections = Sections(source, subject)
    lines = subject.turned(read_grid(source, sections.heads))
    source.plan.recall(lines)
    layout, wide = best_layout(lines, sections.layout_of), sum(len(line.cells) > 1 for line in lines)
    if layout.name in layout.at or len(layout.at) > 1:
        return sections.tables(layout, lines), lines
    is_text = not (source.is_workbook or source.suffix in (".csv", ".tsv"))
    # Only in pasted text may a comma be part of a name.
    if is_text and len(source.data) <= BLOCK and not (wide == len(lines) and source.separator in ("\t", "|")):
        source.asides.clear()
        return None
    if all(line.width == 1 for line in lines) or 2 * wide < len(lines):
        return [
            sections.plain([Line(line.number, [line.joined(f"{source.separator} ")]) for line in lines])
        ], lines
    widest = max(line.width for line in lines)
    header = next(line for line in lines if line.width >= min(widest, 2 + widest // 3))
    return sections.tables(sections.layout_of(header), lines), lines


class _NoteReader:
    def __init__(self, source: Source, subject: Subject) -> None:
        self._source, self._subject, self._sections = source, subject, Sections(source, subject)
        note = Note(source, flat=subject.flat)
        parts = ((part.kind, list(lines_from(source, part.rows))) for part in note.parts)
        self._properties = note.properties
        self._parts = [(kind, lines) for kind, lines in parts if lines]
        tell_of_struck(source)
        kept = {line.number for _, lines in self._parts for line in lines}
        for inner, outer in source.inside.items():
            if inner not in kept:
                source.asides.setdefault(outer, []).extend(source.asides.pop(inner, ()))
        if source.sheet is not None:
            headings = dict.fromkeys(each for over in source.over.values() for each in over)
            wanted = choose(source.sheet, headings, "heading")
            self._parts = [(kind, lines) for kind, lines in self._parts if wanted in self._over(lines[0])]
        self._kinds = {kind for kind, _ in self._parts}
        if "table" not in self._kinds:
            source.separator = ","
        # The first lines of the lists that have been asked about.
        self._settled: set[int] = set()
        self._has_prose = any(is_prose(_start_of(line)) for _, lines in self._parts for line in lines)

    def read(self) -> tuple[list[Section], list[Line]]:
        lines = [line for _, lines in self._parts for line in lines]
        self._source.plan.recall(lines)
        if "table" not in self._kinds and (blocks := self._blocks(lines)):
            return self._sections.table(self._sections.layout_of(blocks[0]), blocks), lines
        return self._found(), lines

    def _blocks(self, lines: list[Line]) -> list[Line]:
        """As a table, those that start with a line such as "Name: Ilsa"."""
        name, rows = self._subject.name, dict[int, dict[str, str]]()
        for line in lines:
            key, _, value = line.first.partition(": ")
            if value and self._sections.heads(Line(0, [key])) and not self._subject.is_heading(key):
                rows[line.number] = {name: value}
            elif value and rows:
                rows[max(rows)][key] = value
            elif rows and not is_prose(line.first):
                return []
        for first, following in pairwise([*rows, lines[-1].number + 2] if rows else []):
            gather_asides(self._source, first, range(first, following))
        return as_table(rows) if all(len(row) > 1 for row in rows.values()) else []

    def _over(self, line: Line) -> tuple[str, ...]:
        return self._source.over[line.number]

    def _found(self) -> list[Section]:
        """Tables with one header are one section."""
        sections, profiles = (
            self._sections,
            Profiles(self._source, self._subject, self._parts, self._properties),
        )
        described = profiles.table
        tables: dict[tuple[str, ...], list[Line]] = {(): described} if described else {}
        plain: list[Line] = []
        for kind, lines in self._without_strays(profiles.others):
            if kind != "table":
                plain += self._listed(kind, lines)
            elif len(lines[0].cells) > 1 or sections.heads(lines[0]):
                turned = self._subject.turned(lines)
                tables.setdefault(tuple(turned[0].cells), []).extend(turned)
            else:
                # The header of a single column is one more heading.
                self._source.over |= {line.number: (*self._over(line), lines[0].first) for line in lines}
                plain += lines[1:]
        is_alone = len(tables) == 1 and not plain
        found = (
            sections.table(sections.layout_of(lines[0]), lines, is_alone=is_alone)
            for lines in tables.values()
        )
        return [*chain(*found), *(sections.plain(list(lines)) for _, lines in groupby(plain, self._over))]

    def _without_strays(self, parts: list[tuple[str, list[Line]]]) -> list[tuple[str, list[Line]]]:
        """A note of a session also lists whom the party met, and what there is to do. One question covers those."""
        subject = self._subject
        own = {
            over
            for kind, lines in parts
            if any(map(subject.is_about, over := self._over(lines[0])))
            or (kind == "table" and self._sections.heads(lines[0]))
        }
        has_topic = any(subject.is_about(each) for over in own for each in over)
        strays = [
            lines
            for kind, lines in parts
            if kind == "list"
            and (over := self._over(lines[0]))
            and not any(map(is_mark, over))
            and ((has_topic and over not in own) or subject.is_field(label(over[-1])))
        ]
        if not strays:
            return parts
        headings = list(dict.fromkeys(self._over(lines[0])[-1] for lines in strays))
        choices = [Choice("leave", "That is left out."), Choice("read", "That comes in.")]
        choices += [Choice("each", "You are asked about each heading.")] * (len(headings) > 1)

        def ask(among: list[str], which: str | None = None) -> str:
            quoted = some([f'"{each}"' for each in among])
            cause = f"What is under {quoted} may not list {subject.plural}."
            rows = [line.number for lines in strays if self._over(lines[0])[-1] in among for line in lines]
            return self._source.plan.ask(
                "others", cause, choices[: 2 if which else 3], rows, which=which, about=among
            )

        answer = ask(headings)
        left = {each for each in headings if (ask([each], each) if answer == "each" else answer) == "leave"}
        self._settled = {lines[0].number for lines in strays}
        return [
            (kind, lines)
            for kind, lines in parts
            if not (lines[0].number in self._settled and self._over(lines[0])[-1] in left)
        ]

    def _listed(self, kind: str, lines: list[Line]) -> list[Line]:
        """Those of a list's or a paragraph's lines that are to be read. A list may be of things to do, or of what happened."""
        is_headed = any(map(self._subject.is_heading, self._over(lines[0])[-1:]))
        prose = [
            line for line in lines if is_prose(_start_of(line)) and line.number not in self._source.inside
        ]
        if lines[0].number in self._settled:
            return lines
        if kind == "list":
            outer = sum(line.number not in self._source.inside for line in lines)
            return self._asked(
                lines, is_sure=is_headed or "table" not in self._kinds, is_likely=2 * len(prose) <= outer
            )
        is_loose = is_note(self._source) and (self._kinds != {"lines"} or self._has_prose)
        rest = [line for line in lines if line not in prose and not _TAGS.fullmatch(line.first)]
        # Such as "Treasure: a crown, 3 rubies".
        labelled = [
            line
            for line in rest
            if is_loose and ": " in line.first and self._subject.is_heading(_start_of(line))
        ]
        found = labelled + self._asked(
            [line for line in rest if line not in labelled], is_sure=is_headed or not is_loose
        )
        if self._kinds == {"lines"} and not labelled:
            found += self._asked(prose, is_sure=False, is_likely=False)
        return sorted(found)

    def _asked(self, lines: list[Line], *, is_sure: bool, is_likely: bool = True) -> list[Line]:
        if not lines or (is_sure and is_likely):
            return lines
        numbers, about = [line.number for line in lines], (self._over(lines[0]), lines[0].cells)
        choices = [Choice("read", "That comes in."), Choice("leave", "That is left out.")][
            :: 1 if is_likely else -1
        ]
        start = lines[0].first
        is_open = not any(map(is_mark, (*about[0], start, *self._source.asides.get(numbers[0], ()))))
        quoted = (
            f', from "{shorten(start, 40, placeholder="…")}",'
            if is_open and without_tag(start) == start
            else ""
        )
        cause = f"{numbered(numbers, 'Line', 'Lines')}{quoted} may not list {self._subject.plural}."
        return (
            lines
            if self._source.plan.ask("list", cause, choices, numbers, which=numbers[0], about=about) == "read"
            else []
        )


def _start_of(line: Line) -> str:
    """Up to any description."""
    return re.split(r":| [-–—(]", line.first)[0]
