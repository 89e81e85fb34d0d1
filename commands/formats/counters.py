"""A log of XP or the like: who gained or lost how much of which counter."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from commands.formats.amounts import apart_from_coin
from commands.formats.counts import number_in
from commands.formats.doubts import Choice
from commands.formats.grid import BLANKS, label, tidy
from commands.formats.layout import UNUSED, Column, Layout
from commands.formats.lists import LEFT_OUT, Listing
from commands.formats.plan import IGNORE, PRIVATE
from commands.formats.privacy import NO, SECRET, YES
from commands.formats.rows import Row, Section, Subject, ask_role
from commands.formats.source import Source
from ledger.money.coins import Coinage
from projections.documents.templates import say

GAINED, SPENT, TOTAL, AMOUNT = "gained", "spent", "total", "amount"
FIGURES = (AMOUNT, GAINED, SPENT, TOTAL)
HEADINGS = {
    "who": ("(character|pc)s?( name)?", "who|recipients?|awarded to|attendees|present", "name|players?"),
    "counter": ("counter|resource|stat|track",),
    "date": ("date|when|day", "session( (no\\.?|#|number))?"),
    "for": ("for|reason|purpose|why|description|source|event|encounter|adventure", "notes?|comments?"),
}
ROLES = (*HEADINGS, *FIGURES, SECRET, PRIVATE)
_WAYS = {
    TOTAL: r"total|running|cumulative|balance|current|so far",
    SPENT: r"spent|lost|used|loss|cost|-$",
    GAINED: r"gain(?:ed|s)?|earn(?:ed|t)|award(?:ed|s)?|reward|change|bonus|added|\+/-|\+$",
    AMOUNT: r"(?:session |s)\d+|amount|value|points$|each|per (?:pc|player|character)",
}
_USUAL = re.compile(
    r"xp|exp|experience|renown|reputation|honou?r|glory|downtime|inspiration|karma|luck|stress|favou?r"
)
_CANCELLED = re.compile(r"(?i)\b(cancell?ed|void|pending|planned|absent|missed)\b")


class Change(NamedTuple):
    row: Row
    # Empty for the whole party.
    who: str
    counter: str
    amount: int
    # Whether the amount is what they then have, and not what they gain.
    is_total: bool = False
    # What the row says that they have after a gain.
    balance: int | None = None
    # Whether the header says that each gets the whole amount.
    is_each: bool = False


def _way_of(column: Column) -> tuple[str, str]:
    """What its header says of its figures, and what is left to name the counter."""
    ways = {way: re.compile(rf"(?i)(?<![^\W_])(?:{words})(?![^\W_])") for way, words in _WAYS.items()}
    name = column.name
    for words in ways.values():
        name = words.sub("", name)
    return next((way for way, words in ways.items() if words.search(column.name)), AMOUNT), tidy(
        re.sub(r"[()_]", " ", name)
    )


class Log:
    """`holder_in` gives the holder whom some words name. `counter` is for the figures that name none."""

    def __init__(
        self,
        source: Source,
        coinage: Coinage,
        counter: str | None,
        holder_in: Callable[[str], str],
        is_counter: Callable[[str], object],
    ) -> None:
        self._source, self._plan, self._coinage = source, source.plan, coinage
        self._counter, self._holder_in, self._is_counter = counter, holder_in, is_counter
        self.listing = Listing(
            source, Subject(AMOUNT, "amounts", self._match, holder_in, needs_names=False), self._fit
        )
        self.listing.ask_of_standing(_CANCELLED.search)
        self.listing.ask_if_they_count(
            lambda row: next((each[0] for each in map(_CANCELLED.match, row.line.cells) if each), "")
        )
        self.changes: list[Change] = []
        for row in self.listing.rows:
            with source.at(row.number):
                self.changes += self._changes(row)
        source.not_empty(self.changes)

    def _match(self, layout: Layout) -> None:
        layout.match(HEADINGS)
        for column in layout.having(UNUSED):
            way, name = _way_of(column)
            is_wanted = (
                label(name) == label(self._counter)
                if self._counter and self._is_counter(name)
                else _USUAL.fullmatch(label(name)) or self._is_counter(name)
            )
            if not name or is_wanted or label(name) == label(self._counter or "") or self._holder_in(name):
                layout.give(column, way)
        # Any column of figures will do for the one that a list must have.
        if figures := layout.having(*FIGURES):
            layout.name = figures[0].role

    def _fit(self, section: Section) -> None:
        layout, rows = section
        for column in layout.having(UNUSED):
            cells = [cell for row in rows if (cell := row.line.cell(column.at)) not in BLANKS]
            is_other = apart_from_coin(self._coinage, column.name)[1] or column.says(
                "level", "lvl", "session", "hours", "cr", "id"
            )
            if cells and "who" not in layout.at and any(map(self._holder_in, cells)):
                ask_role(
                    self._source,
                    layout,
                    column,
                    f'The column "{column.name}" was not understood.',
                    {"who": "It says whose it is.", IGNORE: "It is left out."},
                )
            elif (
                cells
                and not (is_other or self._counter or column.name == "#")
                and all(number_in(cell) is not None for cell in cells)
            ):
                results = {_way_of(column)[0]: "It is a counter too.", IGNORE: "It is left out."}
                ask_role(
                    self._source, layout, column, f'The column "{column.name}" was not understood.', results
                )
        for column in layout.having(AMOUNT):
            if not (
                self._plan.told.get(label(column.name)) or layout.having(TOTAL, SPENT)
            ) and self._may_be_totals(column, rows):
                results = {GAINED: "Each is what was gained.", TOTAL: "Each is what they then had."}
                ask_role(
                    self._source,
                    layout,
                    column,
                    f'The figures under "{column.name}" never fall, so they may be totals.',
                    results,
                )

    def _may_be_totals(self, column: Column, rows: list[Row]) -> bool:
        series: dict[tuple[str, ...], list[int]] = {}
        for row in rows:
            if (number := number_in(cell := row.line.cell(column.at))) is not None:
                if cell.startswith(("+", "-", "−")):
                    return False
                series.setdefault((row.cell("who"), row.cell("counter"), *row.over), []).append(number)
        steps = [after - before for each in series.values() for before, after in pairwise(each)]
        return bool(steps) and min(steps) >= 0 and max(steps) > 0

    def _changes(self, row: Row) -> Iterator[Change]:
        headed = next(filter(None, map(self._holder_in, reversed(row.over))), "")
        if row.is_plain:
            yield from self._told(row, headed)
            return
        named = [
            name
            for column in row.layout.having(*FIGURES)
            if (name := _way_of(column)[1]) and not self._holder_in(name)
        ]
        found: dict[tuple[str, str], dict[str, int]] = {}
        # A column for each character may only tick who was there.
        ticks = {
            column: cell
            for column, cell in row.under(*FIGURES)
            if label(cell) in (*YES, *NO) and not cell.isdecimal()
        }
        present = ", ".join(column.name for column, cell in ticks.items() if label(cell) in YES)
        for column, cell in (each for each in row.under(*FIGURES) if each[0] not in ticks):
            name = _way_of(column)[1]
            who = self._holder_in(name) if name else ""
            counter = (
                row.cell("counter")
                or ("" if who else name)
                or self._counter
                or next(iter(named), "")
                or self._unnamed(row)
            )
            figures = found.setdefault((who or row.cell("who") or present or headed, counter), {})
            if (number := self._number(row, cell)) is not None:
                way = TOTAL if column.role == TOTAL else GAINED
                figures[way] = figures.get(way, 0) + (-abs(number) if column.role == SPENT else number)
        is_each = any(each.says("each", "per") for each in row.layout.having(*FIGURES))
        for (who, counter), figures in found.items():
            if GAINED in figures:
                yield Change(row, who, counter, figures[GAINED], balance=figures.get(TOTAL), is_each=is_each)
            elif TOTAL in figures and not (who == "" and row.layout.at.get("who") is None and len(found) > 1):
                yield Change(row, who, counter, figures[TOTAL], is_total=True, is_each=True)

    def _told(self, row: Row, headed: str) -> Iterator[Change]:
        """A line such as "Ilsa: 300 XP for the ogre"."""
        text = row.line.first
        found = [
            each
            for each in re.finditer(r"([-+−]?\d[\d,]*) ?([^\W\d]*)", text)
            if not re.search(r"(?i)session $", text[: each.start()])
        ]
        found = [
            each for each in found if _USUAL.fullmatch(label(each[2])) or self._is_counter(each[2])
        ] or found
        if len(found) != 1:
            self._plan.ask(
                "unread",
                f"{row.quoting(text)} has no one amount.",
                [LEFT_OUT],
                [row.number],
                which=row.number,
                about=text,
            )
            return
        word, start = (
            found[0][2],
            re.sub(
                r"(?i)^session \d+\W*|\W+$|( (gets|got|gains|gained|earned))\W*$",
                "",
                text[: found[0].start()],
            ),
        )
        counter = (
            word
            if _USUAL.fullmatch(label(word)) or self._is_counter(word)
            else self._counter or self._unnamed(row)
        )
        who = (
            self._holder_in(start)
            or headed
            or ("" if "each" in text and "," not in start and " and " not in start else start)
        )
        amount = number_in(found[0][1].rstrip(",")) or 0
        yield Change(
            row,
            who,
            counter,
            -abs(amount) if re.search(r"(?i)\b(spent|spends|lost|loses)\b", text) else amount,
            is_each="each" in text,
        )

    def _unnamed(self, row: Row) -> str:
        words = (word for text in (*row.over, self._source.stem) for word in re.findall(r"[^\W\d_]+", text))
        name = next((word for word in words if _USUAL.fullmatch(label(word)) or self._is_counter(word)), "XP")
        cause = say("No column says which counter this is. --counter names another.")
        return self._plan.ask("counter", cause, [Choice(name, f"It is {name}.")])

    def _number(self, row: Row, cell: str) -> int | None:
        if (number := number_in(re.sub(r"(?i) ?(xp|exp|pts|points|days?)\.?$", "", cell))) is None:
            cause = f"{row.quoting(cell)} is not a whole number."
            self._plan.ask(
                "unread",
                cause,
                [Choice("leave", "That cell is left out.")],
                [row.number],
                which=row.number,
                about=cell,
            )
        return number
