"""Whatever has a heading of its own in a note, or the whole note, made into a row of a table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from commands.formats.doubts import Choice
from commands.formats.grid import Line, label
from commands.formats.privacy import is_mark, is_private, without_tag
from commands.formats.rows import Subject, is_prose
from commands.formats.source import Source

Over = tuple[str, ...]
# A table, a list or some lines.
Part = tuple[str, list[Line]]
# The line of a note's first property.
FRONT_MATTER = 2


class Profiles:
    """`table` has a row for each, where a heading under its own is a column. `others` are the parts that are left."""

    def __init__(
        self, source: Source, subject: Subject, parts: Sequence[Part], properties: Mapping[str, str]
    ) -> None:
        self._source, self._subject, self._parts = source, subject, parts
        self.others: list[Part] = []
        whole = self._whole_note(properties)
        owners = self._owners() if whole is None else {whole}
        owned: dict[Over, list[Part]] = defaultdict(list)
        for kind, lines in parts:
            over = self._over(lines)
            owner = next((over[:end] for end in range(len(over), -1, -1) if over[:end] in owners), None)
            if owner is None or (kind == "table" and owner == over and whole is None):
                self.others.append((kind, lines))
            else:
                owned[owner].append((kind, lines))
        if whole is None:
            rows = {own[0][1][0].number: (owner, self._row(owner, own)) for owner, own in owned.items()}
        else:
            given = {
                subject.name if label(key) == subject.name else key: text for key, text in properties.items()
            }
            rows = {FRONT_MATTER: (whole, self._row(whole, owned[whole], FRONT_MATTER) | given)}
        source.over |= {
            number: owner[:-1] if _is_named(owner) else owner for number, (owner, _) in rows.items()
        }
        self.table = as_table({number: row for number, (_, row) in rows.items()})

    def _over(self, lines: Sequence[Line]) -> Over:
        return self._source.over[lines[0].number]

    def _is_part(self, heading: str) -> bool:
        """Such as Inventory, which belongs to whatever it is under."""
        return bool(self._subject.is_field(label(heading)))

    def _whole_note(self, properties: Mapping[str, str]) -> Over | None:
        """The headings that name the one whom the front matter describes, if it does."""
        if sum(map(self._is_part, properties)) < 2:
            return None
        overs = [self._over(lines) for _, lines in self._parts] or [self._source.over.get(0, ())]
        is_marked = overs[0][:1] == ("secret",)
        title = overs[0][: 1 + is_marked]
        if any(over[: len(title)] != title for over in overs) or any(map(self._is_part, title)):
            title = title[:is_marked]
        is_plain = all(
            kind == "lines"
            or any(self._is_part(each) or is_mark(each) for each in self._over(lines)[len(title) :])
            for kind, lines in self._parts
        )
        choices = [
            Choice("one", "It is one, and the rest of the note describes them."),
            Choice("list", "The note lists them, and its properties are left out."),
        ]
        cause = f"The properties at the top may describe one of the {self._subject.plural}."
        return title if is_plain or self._source.plan.ask("properties", cause, choices) == "one" else None

    def _owners(self) -> set[Over]:
        """The headings that have prose under them, or lines such as "Level: 3", or a heading such as Inventory."""
        subject, groups = self._subject, defaultdict[Over, list[Line]](list)
        for kind, lines in self._parts:
            groups[self._over(lines)] += lines if kind != "table" else []
        groups.pop((), None)
        owners = set()
        for over, lines in groups.items():
            if not self._is_part(over[-1]):
                owners |= {over} if any(self._is_part(_pair(line)[0]) for line in lines) else set()
            elif _is_named(over[:-1]) and not subject.is_heading(over[-2]):
                # Under a title with a list of its own, the gear may be the whole party's.
                beside = [
                    lines for kind, lines in self._parts if kind != "lines" and self._over(lines) == over[:-1]
                ]
                owners |= set() if beside else {over[:-1]}
        in_prose = {
            over
            for over, lines in groups.items()
            if all(is_prose(line.first) for line in lines)
            and not subject.is_heading(over[-1])
            and _is_named(over)
        }
        choices = [
            Choice("names", "Each is one of them, with its description."),
            Choice("headings", "They are only headings."),
        ]
        cause = f"The headings may be the names of {subject.plural}."
        in_prose -= {over for over in in_prose for end in range(1, len(over)) if over[:end] in owners}
        may_be_names = len(in_prose) > 1 and all(kind == "lines" for kind, _ in self._parts)
        if may_be_names and self._source.plan.ask("headings", cause, choices) == "names":
            return owners | in_prose
        return owners

    def _row(self, owner: Over, parts: Sequence[Part], number: int = 0) -> dict[str, str]:
        source, subject = self._source, self._subject
        said: dict[str, list[str]] = defaultdict(list)
        numbers = []
        for kind, lines in parts:
            under = self._over(lines)[len(owner) :]
            is_secret = any(map(is_mark, under)) or (kind == "table" and any(map(is_private, lines[0].cells)))
            for line in lines:
                numbers.append(line.number)
                (key, value), text = _pair(line), line.joined(" ")
                if is_secret or (under and without_tag(text) != text):
                    source.asides.setdefault(line.number, []).insert(0, text)
                elif value and (self._is_part(key) or not (under or is_prose(key))):
                    said[key].append(value)
                elif kind == "table":
                    said[f"{under[-1]} table" if under else "table"].append(text)
                else:
                    said[under[-1] if under else subject.about].append(text)
        # A line that was all for the GM is in no part, but is still under the heading.
        last = max(numbers, default=0)
        while last + 1 in source.over and source.over[last + 1][: len(owner)] == owner:
            last += 1
        if numbers:
            gather_asides(source, number or numbers[0], range(numbers[0], last + 1))
        cells = {key: (" " if key == subject.about else "; ").join(texts) for key, texts in said.items()}
        return {subject.name: owner[-1] if _is_named(owner) else source.stem, subject.about: ""} | cells


def _is_named(over: Over) -> bool:
    """Whether its last heading may be a name, and does not only say that what follows is secret."""
    return bool(over) and not (is_mark(over[-1]) and without_tag(over[-1]) == over[-1])


def _pair(line: Line) -> tuple[str, str]:
    key, *value = re.split("::? ", line.joined(": "), maxsplit=1)
    return (key, value[0]) if value else ("", "")


def gather_asides(source: Source, row: int, lines: Iterable[int]) -> None:
    """Of lines that make one row."""
    gathered: list[str] = []
    for number in lines:
        gathered += source.asides.pop(number, ())
        source.unread.pop(number, None)
    source.asides[row] = [*source.asides.get(row, ()), *gathered]


def as_table(rows: dict[int, dict[str, str]]) -> list[Line]:
    header = list(dict.fromkeys(key for row in rows.values() for key in row))
    body = [Line(number, [row.get(key, "") for key in header]) for number, row in rows.items()]
    return [Line(body[0].number - 1 or -1, header), *body] if body else []
