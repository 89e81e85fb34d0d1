"""Characters from a spreadsheet or a note, one a row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from commands.formats import character_columns as columns
from commands.formats.amounts import Amounts
from commands.formats.character_columns import COUNTER, FIELD, GEAR, KINDS, MOST, PURSE, SKILL, UNSAID
from commands.formats.counts import whole
from commands.formats.doubts import Choice
from commands.formats.grid import Line, label, tidy
from commands.formats.layout import NAME, Layout
from commands.formats.lists import LEFT_OUT, Listing
from commands.formats.privacy import NO, YES
from commands.formats.rows import Row, Subject, transposed
from commands.formats.source import Source, numbered
from commands.formats.things import Thing, coins_in, gear_in
from ledger.errors import BadInput
from ledger.folding import fold
from ledger.money.coins import Coinage
from ledger.play.characters import all_details
from projections.documents.spans import Flag
from projections.documents.templates import say

USUAL_HEADINGS = (
    "player",
    "class",
    "race",
    "level",
    "xp",
    "hp",
    "ac",
    "str",
    "gold",
    "gear",
    "role",
    "location",
)
_KIND = {
    "npc": re.compile(
        r"(?i)(?<![a-z])(npcs?|non-player|villains|allies|enemies|hirelings|contacts)(?![a-z])"
    ),
    "pc": re.compile(r"(?i)(?<![a-z])(pcs?|party|players?|heroes|adventurers)(?![a-z])"),
}
_OF_NPCS = re.compile(r"location|where|faction|occupation|attitude|disposition|relationship|role|met|job")
_GONE = re.compile(
    r"(?i)\b(dead|deceased|died|killed|rip|fallen|graveyard|retired|former|inactive|left(?! [a-z]{3,}))\b"
)
_DESCRIBED = re.compile(
    r"(?P<name>.+?)(?: \((?P<aside>[^()]+)\))?(?:(?: [-–—] |: |, )(?P<about>.+))?", re.DOTALL
)


class Character(NamedTuple):
    row: Row
    name: str
    # None if nothing says.
    kind: str | None
    party: str
    skills: dict[str, int]
    details: dict[str, Any]
    purse: int
    # Each value, and any maximum.
    counters: dict[str, tuple[int, int | None]]
    gear: list[Thing]
    fields: dict[str, str]


def _turned(lines: list[Line]) -> list[Line]:
    """Where each character has a column, or a header takes two rows, as HP over Current and Max does."""
    for above, header in pairwise(lines[:10]):
        for at, cell in enumerate(header.cells):
            if label(cell) in ("current", "cur", "max", "maximum") and above.width < header.width:
                header.cells[at] = f"{cell} {above.cell(at) or above.cell(at - 1)}".strip()
    if sum(label(line.cell(0)) in USUAL_HEADINGS for line in lines[1:]) < 2:
        return lines
    header, *rest = transposed([line for line in lines if line.width > 1 or not line.cell(0)] or lines)
    has_names = any(re.fullmatch("|".join(columns.HEADINGS[NAME]), label(cell)) for cell in header.cells)
    return [header if has_names else Line(header.number, [NAME, *header.cells[1:]]), *rest]


def _is_heading(text: str) -> bool:
    marks = (*_KIND.values(), _GONE)
    return any(each.fullmatch(re.sub(r"(?i)^the | characters$", "", text)) for each in marks)


class Roster:
    """`kind` is for the rows that do not say."""

    def __init__(
        self, source: Source, coinage: Coinage, kind: str | None, decimal: str | None, *, secret: bool
    ) -> None:
        self._source, self._plan, self._kind = source, source.plan, kind or ("npc" if secret else None)
        subject = Subject(
            NAME,
            "characters",
            columns.match,
            _is_heading,
            _turned,
            about="about",
            is_field={*USUAL_HEADINGS, *columns.KIT, "stats"}.__contains__,
        )
        source.is_holder = _is_heading
        self.listing = Listing(
            source, subject, lambda section: columns.Fitting(source, coinage, section), secret=secret
        )
        figures = [Line(0, [cell]) for row in self.listing.rows for _, cell in row.under(PURSE)]
        self._amounts = Amounts(source, coinage, figures, Layout(Line(0, [PURSE])).columns, decimal)
        self._take_in_inner_lists()
        self.listing.ask_if_they_count(self._gone)
        self.characters = self._each_once(self.listing.read_each(self._character))

    def _take_in_inner_lists(self) -> None:
        """A list under a name describes that character."""
        rows = {row.number: row for row in self.listing.rows}
        inner = [row for row in self.listing.rows if self._source.inside.get(row.number) in rows]
        for row in reversed(inner):
            outer = rows[self._source.inside[row.number]]
            outer.secrets[:0] = [
                *([row.line.first] if row.private and not outer.private else []),
                *row.secrets,
            ]
            if outer.private or not row.private:
                name, found, rest = outer.line.first.partition(": ")
                outer.line.cells[0] = f"{name}: {row.line.first}{found and '; '}{rest}"
        self.listing.leave_out(inner)

    def _gone(self, row: Row) -> str:
        """A PC who is dead or retired would come in as one who plays."""
        if self._kind_of(row) == "npc":
            return ""
        for column, cell in row.under(FIELD, COUNTER, "about", NAME):
            name, word = label(column.name).strip("?"), label(cell)
            if (name in ("alive", "active") and word in NO) or (_GONE.fullmatch(name) and word in YES):
                return f"{column.name}: {cell}"
            if found := _GONE.search(
                cell if name in ("status", "state", "fate") else "".join(re.findall(r"\(.*\)", cell))
            ) or _GONE.fullmatch(cell):
                return found[1]
        return next(
            (
                found[1]
                for found in map(_GONE.search, row.over[-1:])
                if found and len(row.over[-1].split()) < 4
            ),
            "",
        )

    def _kind_of(self, row: Row) -> str | None:
        layout = row.layout
        if typed := row.cell("kind"):
            choices = [Choice("npc", "It is an NPC."), Choice("pc", "It is a PC."), LEFT_OUT]
            cause = f"{row.quoting(typed)} is neither PC nor NPC."
            return KINDS.get(fold(typed).strip(".")) or self._plan.ask(
                "kind", cause, choices, [row.number], which=row.number if row.private else typed
            )
        for column, cell in row.under(FIELD):
            if (marked := KINDS.get(label(column.name).strip("?"))) and label(cell) in (*YES, *NO):
                return "npc" if (marked == "npc") == (label(cell) in YES) else "pc"
        if label(row.cell("player")) == "npc":
            return "npc"
        said = [
            layout.cell(layout.header, NAME),
            *reversed(row.over),
            "".join(re.findall(r"\(n?pc\)", row.cell(NAME), re.I)),
        ]
        for text in said:
            if len(kinds := [kind for kind, words in _KIND.items() if words.search(text)]) == 1 and not (
                self._kind and text in row.over[:1]
            ):
                return kinds[0]
        if row.cell("player"):
            return self._kind or "pc"
        headers = () if "player" in layout.at else map(label, layout.header.cells)
        if _KIND["npc"].search(self._source.stem) or any(map(_OF_NPCS.fullmatch, headers)):
            choices = [Choice(kind, f"They are {kind.upper()}s.", [Flag("--kind", kind)]) for kind in _KIND]
            return self._plan.ask(
                "kind", "The rows do not say whether they are PCs or NPCs.", choices, given=self._kind
            )
        return self._kind

    def _named(self, row: Row) -> tuple[str, dict[str, str]]:
        """A line of a list may go on after the name."""
        text = re.sub(r"(?i) \(n?pc\)", "", tidy(row.cell(NAME)))
        if not (row.is_plain and (found := _DESCRIBED.fullmatch(text))):
            return text, {}
        name, aside, about = found.groups("")
        player = re.fullmatch(r"(?i)(?:played by|player:?) (.+)", aside or about)
        choices = [
            Choice("player", "It is the player."),
            Choice("about", "It describes them."),
            Choice(NAME, "It is part of the name."),
        ]
        role = "player" if player else "about"
        if aside.istitle() and not player and self._kind_of(row) != "npc":
            role = self._plan.ask(
                "brackets",
                f"Something is in brackets after a name, as in {row.quoting(text)}.",
                choices,
                [row.number],
            )
        if role == "about" and not aside and (told := self._in_parts(row, about)):
            return name, told
        if role == NAME:
            return f"{name} ({aside})", {"about": about}
        if role == "player":
            return name, {"player": player[1] if player else aside, "about": about if aside else ""}
        return name, {"about": "; ".join(filter(None, (aside, about)))}

    def _in_parts(self, row: Row, about: str) -> dict[str, Any]:
        """Such as "Kim - Rogue 3", after a name."""
        first, *rest = re.split(" [-–—|] ", about)
        if not (rest and first.istitle() and len(first.split()) < 3) or self._kind_of(row) == "npc":
            return {}
        choices = [
            Choice("about", "It all describes them."),
            Choice("player", "The first part is the player, and a number at the end is the level."),
        ]
        cause = f"Several parts follow a name, as in {row.quoting(row.cell(NAME))}."
        if self._plan.ask("parts", cause, choices, [row.number]) == "about":
            return {}
        told: dict[str, Any] = {"player": first, "about": "; ".join(rest)}
        if level := re.fullmatch(r"(?i)(.*?)[ ;,]*\b(?:level |lvl )?(\d{1,2})", told["about"]):
            with suppress(BadInput):
                told |= {"level": columns.detail_in("level", level[2]), "about": level[1]}
        return told

    def _character(self, row: Row) -> Iterator[Character]:
        if (kind := self._kind_of(row)) == LEFT_OUT.name:
            return
        name, details = self._named(row)
        details = {key: text for key, text in details.items() if text}
        skills = {
            columns.skill_named(column): whole(cell, label(column.name)) for column, cell in row.under(SKILL)
        }
        fields = {_field_name(column.name): tidy(cell) for column, cell in row.under(FIELD)}
        for column, cell in row.under("skills", *all_details()):
            try:
                if column.role == "skills":
                    skills |= columns.skills_in(cell)
                elif label(cell) not in (*UNSAID, "npc"):
                    details[column.role] = columns.detail_in(column.role, cell)
            except BadInput:
                fields[_field_name(column.name)] = tidy(cell)
        counters: dict[str, tuple[int, int | None]] = {}
        for column, cell in (*row.under(COUNTER), *row.under(MOST)):
            # A plain "Max" is that of the counter before it.
            is_bare = column.role == MOST and label(column.name) in ("max", "maximum")
            before = [each for each in row.layout.having(COUNTER) if is_bare and each.at == column.at - 1]
            counter = columns.counter_name(next(iter(before), column))
            counter = next((each for each in counters if fold(each) == fold(counter)), counter)
            if count := columns.count_under(column, cell):
                counters[counter] = (
                    (counters.get(counter, count)[0], count[0]) if column.role == MOST else count
                )
            if label(cell) not in UNSAID and ("(" in cell or not count):
                fields[_field_name(column.name)] = tidy(cell)
        purse = sum(
            self._amounts.read(cell, column.coin)
            for column, cell in row.under(PURSE)
            if label(cell) not in UNSAID
        )
        if purse < 0:
            raise BadInput(
                "A purse cannot start below zero.", say("Leave it empty, and record the debt with `pay`.")
            )
        gear = [thing for _, cell in row.under(GEAR) for thing in gear_in(cell)]
        coins = {thing: worth for thing in gear if (worth := coins_in(self._amounts, thing))}
        choices = [
            Choice("money", "They are added to the purse."),
            Choice("thing", "They come in as a thing."),
            LEFT_OUT,
        ]
        if (
            coins
            and (
                answer := self._plan.ask(
                    "coins", f"There are coins among the gear, as in row {row.number}.", choices, [row.number]
                )
            )
            != "thing"
        ):
            purse += sum(coins.values()) if answer == "money" else 0
            gear = [thing for thing in gear if thing not in coins]
        yield Character(row, name, kind, row.cell("party"), skills, details, purse, counters, gear, fields)

    def _each_once(self, characters: Sequence[Character]) -> list[Character]:
        found: dict[str, Character] = {}
        for each in characters:
            if (twin := found.setdefault(fold(each.name), each)) is not each:
                numbers = [twin.row.number, each.row.number]
                choices = [
                    Choice("last", "The later row stands."),
                    Choice("first", "The earlier row stands."),
                    Choice("both", "They are two, and the later gets a number."),
                ]
                answer = self._plan.ask(
                    "twice",
                    f"One name is in {numbered(numbers)}.",
                    choices,
                    numbers,
                    which=numbers[1],
                    about=each.row.line.cells,
                )
                if answer != "first":
                    copies = sum(key.startswith(fold(each.name)) for key in found)
                    name = each.name if answer == "last" else f"{each.name} {copies + 1}"
                    found[fold(name)] = each._replace(name=name)
        return list(found.values())


def _field_name(header: str) -> str:
    name = label(header)
    return f"{name} as written" if name in all_details() else name
