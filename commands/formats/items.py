"""Things from a spreadsheet or a note: a loot list, or the gear in one cell of a character's row."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, takewhile
from typing import NamedTuple

from commands.formats.amounts import Amounts, apart_from_coin, coin_named
from commands.formats.counts import counted_thing, number_in, whole
from commands.formats.doubts import Choice
from commands.formats.grid import BLANKS, Line, label, tidy
from commands.formats.layout import BULLET, UNUSED, Layout
from commands.formats.lists import LEFT_OUT, STATUS, Listing
from commands.formats.plan import IGNORE, PRIVATE
from commands.formats.privacy import SECRET, YES, is_mark
from commands.formats.sections import Row, Section, Subject, ask_role
from commands.formats.source import Source, numbered
from ledger.errors import BadInput
from ledger.money.coins import Coinage

ITEM, HELD, LESS = "item", "held", "less"
HEADINGS = {
    ITEM: ("item", "item name", "items|thing|loot|treasure|gear|magic items?|object|equipment", "name", "what", "description"),
    "count": ("count", "qty", "quantity", "how many", "number", "amount|amt", "nr|qnty|pcs"),
    # The last is a heading that only names a coin.
    "value": ("(value|price|cost) (each|ea|per( unit)?)|unit (value|price|cost)|each", "(est\\w* )?value|worth", "price|cost", ""),
    "total": ("total (value|worth|price|cost)", "total"),
    "holder": ("holder|(carried|held) by", "owner|carrier", "claimed by|given to", "who( has it)?", "character|pc", "location"),
    "note": ("notes?", "description", "details", "comments?", "effects?|properties"),
}  # fmt: skip
ROLES = (*HEADINGS, HELD, LESS, SECRET, PRIVATE)
_GONE = re.compile(
    r"(?i)\b(sold|used(?: up)?|lost|gone|given (?:away|back)|gave|consumed|drunk|spent|destroyed|broken|stolen|returned|traded"
    r"|dropped|discarded|left behind|wish ?list|wanted|to buy|shopping)\b"
)
# Headings that only sort things.
_SORTS = re.compile(
    r"(?i)\b(loot|treasures?|hoard|items?|gear|equipment|inventory|sessions?|weapons?|armou?r|potions?|scrolls?|gems?|valuables"
    r"|magic(al)?|mundane|misc\w*|consumables|supplies|tools|art|coins?|money|found|sheet ?\d*)\b|^[\d\W]+$"
)
# Numbers under these say nothing of how many there are.
_MEASURES = re.compile(
    r"weight|wt|lbs?|kg|bulk|slots?|enc|session|date|day|page|level|charges|uses|\b(id|no|row|xp|ac)\b|#"
)
_EACH = r"(?i)\s*(?:each|ea\.?|apiece|/ ?ea\w*)$"
_REMARK = re.compile(r"(.+?)(?: \((?!x?\d+x?\)|\d+ cop)([^()]+)\)$|(?: [-–—] |: |, (?=worth|\d+ ?\w+$))(.+))")


class Thing(NamedTuple):
    name: str
    count: int = 1  # type: ignore[assignment]
    # Of one.
    value: int | None = None
    holder: str = ""
    note: str = ""
    # What it comes to, if it is money.
    coins: int = 0


def gear_in(cell: str) -> list[Thing]:
    """Such as "Sabre; 3 torches". Commas part things only where nothing else does, and never inside brackets."""
    between = r"[;|\n]" if re.search(r"[;|\n]", cell) else r"(?<!\d),|,(?!\d{3})"
    parts = re.split(rf"(?:{between})(?![^()]*\))", cell)
    things = (Thing(*counted_thing(BULLET.sub("", part))) for part in parts)
    return [thing for thing in things if thing.count and label(thing.name) not in (*BLANKS, "none", "n/a")]


def money_in(amounts: Amounts, text: str) -> int | None:
    """What words such as "12gp 5sp" or "40 gold pieces" come to. None if they say anything else, or name no coin."""
    text = re.sub(r"(?i)^(worth|about|~)\s*", "", text.strip())
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?i)\b(coins?|pieces?|and)\b", "", text))
    if not (
        words
        and text[0].isdigit()
        and all(coin_named(amounts.coinage, word) in amounts.coinage.values for word in words)
    ):
        return None
    try:
        return amounts.read(text)
    except BadInput:
        return None


def coins_in(amounts: Amounts, thing: Thing) -> int:
    """What it comes to, if it is money and no thing."""
    if (
        re.fullmatch(r"(?i)(loose |party )?(coins?|coinage|cash|money|gold|purse|funds)", thing.name)
        and thing.value
    ):
        return thing.count * thing.value
    name = re.sub(r"(?i) \(\w+\)$|^(a )?(bag|pouch|purse|sack|chest) (of|with) ", "", thing.name)
    return (money_in(amounts, name) or 0) * thing.count or money_in(amounts, f"{thing.count} {name}") or 0


class Loot:
    """`holder_in` gives the holder whom some words name, if the campaign has one."""

    def __init__(
        self,
        source: Source,
        coinage: Coinage,
        decimal: str | None,
        holder_in: Callable[[str], str],
        *,
        secret: bool,
    ) -> None:
        self._source, self._plan, self._coinage, self._holder_in = source, source.plan, coinage, holder_in
        self.listing = Listing(
            source,
            Subject(ITEM, "things", self._match, self._is_heading, self._turned),
            self._fit,
            secret=secret,
        )
        figures = [Line(0, [cell]) for row in self.listing.rows for _, cell in row.under("value", "total")]
        self._amounts = Amounts(source, coinage, figures, Layout(Line(0, ["value"])).columns, decimal)
        self._fit_inner_lists()
        self.listing.ask_of_standing(_GONE.search)
        self.listing.ask_if_they_count(self._gone)
        self._headed = self._holders_of_headings()
        self.things = self.listing.read_each(lambda row: ((row, each) for each in self._things(row)))

    def _match(self, layout: Layout) -> None:
        def heading(cell: str) -> str:
            words, coin = apart_from_coin(self._coinage, cell)
            return " ".join(words) if (words or coin) and "#" not in cell else cell

        layout.match(HEADINGS, heading)
        # In the first column, this numbers the rows.
        if layout.header.first != "#":
            layout.match({"count": ("#",)})

    def _is_heading(self, text: str) -> bool:
        words = _SORTS.sub("", _GONE.sub("", text)).strip(" &/,:0123456789")
        is_sort = not words and bool(
            re.search(r"(?i)s$|session|gear|equipment|misc|loot", text) or _GONE.search(text)
        )
        return is_sort or bool(self._holder_in(text)) or (is_mark(text) and not re.search("[(#:–—-]", text))

    def _turned(self, lines: list[Line]) -> list[Line]:
        """Where each holder has a column, with their things under their name."""
        header = lines[0]
        if header.width < 2 or not all(map(self._holder_in, filter(None, header.cells))):
            return lines
        cells = ((line, at, name) for line in lines[1:] for at, name in enumerate(header.cells))
        return [
            Line(header.number, [ITEM, "holder"]),
            *(Line(line.number, [line.cell(at), name]) for line, at, name in cells if line.cell(at)),
        ]

    def _fit(self, section: Section) -> None:
        layout, rows = section
        for column in layout.having("value", "total"):
            words, coin = apart_from_coin(self._coinage, column.name)
            layout.give(column, column.role, coin)
            # A value may have a column for each coin.
            for each in layout.having(UNUSED) if coin and column.role == "value" else ():
                other_words, other = apart_from_coin(self._coinage, each.name)
                if other_words == words and other not in (None, coin):
                    layout.give(each, "value", other)
        for column in layout.having(UNUSED):
            cells = [cell for row in rows if (cell := row.line.cell(column.at)) not in BLANKS]
            is_priced = any(
                re.fullmatch(r"[\d.,]+ ?(\w+)", cell)
                and apart_from_coin(self._coinage, re.sub(r"[\d.,]", "", cell))[1]
                for cell in cells
            )
            results = {}
            if self._holder_in(column.name):
                layout.give(column, HELD)
            elif cells and "holder" not in layout.at and any(map(self._holder_in, cells)):
                results = {"holder": "It says who holds each thing."}
            elif is_priced and not layout.having("value", "total"):
                results = {"value": "It is the value of one.", "total": "It is the value of them all."}
            elif (
                cells
                and not _MEASURES.search(label(column.name))
                and all(number_in(cell.strip("xX×")) is not None for cell in cells)
            ):
                if "count" in layout.at and _GONE.search(column.name):
                    results = {LESS: "So many are gone, and are taken from the count."}
                elif "count" not in layout.at or re.search("left|remain|stock|have", label(column.name)):
                    results = {"count": "It says how many there are."}
                if not layout.having("value", "total"):
                    results["value"] = "It is the value of one."
            if results:
                ask_role(
                    self._source,
                    layout,
                    column,
                    f'The column "{column.name}" was not understood.',
                    results | {IGNORE: "It is left out."},
                )

    def _fit_inner_lists(self) -> None:
        """A list inside an item may be of more things, or may describe it."""
        rows = {row.number: row for row in self.listing.rows}
        self._notes: dict[int, list[str]] = {}
        inner = [row for row in self.listing.rows if self._source.inside.get(row.number) in rows]
        if not (inner := [row for row in inner if counted_thing(row.line.first)[0] == row.line.first]):
            return
        numbers = [row.number for row in inner]
        choices = [
            Choice("things", "They are things too."),
            Choice("notes", "They describe the thing above them."),
            Choice("under", "They are the things, and the line above them is only a heading."),
        ]
        choices.sort(key=lambda each: each.name != "notes" or not inner[0].line.first[0].islower())
        answer = self._plan.ask(
            "inner", f"A list is inside another: {numbered(numbers, 'line', 'lines')}.", choices, numbers
        )
        for row in inner if answer == "notes" else ():
            outer = rows[self._source.inside[row.number]]
            (outer.secrets if row.private else self._notes.setdefault(outer.number, [])).append(
                row.line.first
            )
            outer.secrets += row.secrets
        self.listing.leave_out(
            {"notes": inner, "under": [rows[self._source.inside[each]] for each in numbers]}.get(answer, ())
        )

    def _gone(self, row: Row) -> str:
        """A word such as Sold, in a heading or at the start of a cell or a remark."""
        remark = _REMARK.fullmatch(row.cell(ITEM))
        cells = [cell for _, cell in row.under("holder", "note")] + (
            [remark[2] or remark[3]] if remark else []
        )
        found = [*map(_GONE.search, row.over[len(self._titles) :] or row.over[-1:]), *map(_GONE.match, cells)]
        found += (
            _GONE.fullmatch(cell)
            for column, cell in row.under(UNUSED)
            if not STATUS.search(label(column.name))
        )
        return next(
            (
                each[1]
                for each in found
                if each
                and not re.match(
                    r"(?i)used (to|for|by|as|in)|lost (mine|city|tomb)", each.string[each.start() :]
                )
            ),
            "",
        )

    @cached_property
    def _titles(self) -> tuple[str, ...]:
        """The headings that are over every row."""
        shared = takewhile(
            lambda level: len(set(level)) == 1, zip(*(row.over for row in self.listing.rows), strict=False)
        )
        return tuple(level[0] for level in shared)

    def _holders_of_headings(self) -> dict[tuple[str, ...], str]:
        """The holder that the nearest heading names. A heading that is not understood is given as it is, to be asked about."""
        found = {}
        for over in {row.over for row in self.listing.rows}:
            unclear = (
                each
                for each in reversed(over[len(self._titles) :])
                if not (_SORTS.search(each) or _GONE.search(each) or is_mark(each))
            )
            found[over] = next(chain(filter(None, map(self._holder_in, reversed(over))), unclear), "")
        return found

    def _things(self, row: Row) -> Iterator[Thing]:
        holder = tidy(row.cell("holder"))
        note = "; ".join([*(tidy(cell) for _, cell in row.under("note")), *self._notes.get(row.number, ())])
        holder = self._headed[row.over] if not holder or _GONE.match(holder) else holder
        for thing in self._written(row, Thing(tidy(row.cell(ITEM)), holder=holder, note=note)):
            shares = [(self._holder_in(column.name), cell) for column, cell in row.under(HELD)]
            for whose, count in shares or [(thing.holder, row.cell("count"))]:
                each = self._priced(row, self._counted(row, thing._replace(holder=whose), count))
                each = each._replace(
                    count=each.count - sum(whole(cell, "count") for _, cell in row.under(LESS))
                )
                if each.count:
                    yield each._replace(coins=each.coins or coins_in(self._amounts, each))
                elif not (shares or row.private):
                    self._source.leave_out(row.number, each.name, "counted as none")

    def _written(self, row: Row, thing: Thing) -> list[Thing]:
        """What a line of a list says besides the name: whose it is, what it is worth, or a note."""
        found = _REMARK.fullmatch(thing.name) if row.is_plain else None
        if money_in(self._amounts, thing.name):
            return [thing]
        if found and found[3] and (holder := self._holder_in(found[1])):
            parts = (
                thing._replace(name=each if count == 1 else f"{count}x {each}", holder=holder)
                for each, count, *_ in gear_in(found[3])
            )
            return [each for part in parts for each in self._written(row, part)]
        if not found:
            return self._parted(row, thing) if row.is_plain else [thing]
        remark, shorter = found[2] or found[3], thing._replace(name=found[1])
        if holder := self._holder_in(remark):
            return self._written(row, shorter._replace(holder=holder))
        if re.fullmatch(r"[x×]? ?[\d,]+ ?[x×]?", remark):
            return [thing._replace(name=f"{found[1]} x{remark.strip('x× ')}")]
        if (worth := money_in(self._amounts, re.sub(_EACH + "| total$", "", remark))) is not None:
            (first, *_), count = self._written(row, shorter), counted_thing(found[1])[1]
            is_each = (
                count < 2
                or re.search(_EACH, remark)
                or (not remark.endswith("total") and self._is_each(row, remark))
            )
            return [first._replace(value=worth if is_each else worth // count)]
        if found[2]:
            # Brackets often tell two things apart, as in "Rope (silk)".
            return [thing]
        return self._written(row, shorter._replace(note="; ".join(filter(None, (remark, thing.note)))))

    def _parted(self, row: Row, thing: Thing) -> list[Thing]:
        parts = gear_in(thing.name)
        choices = [Choice("several", "Each part is a thing."), Choice("one", "The whole line is one name.")]
        cause = f"{row.quoting(thing.name)} may be several things."
        if (
            len(parts) > 1
            and self._plan.ask("parts", cause, choices, [row.number], which=row.number, about=thing.name)
            == "several"
        ):
            named = (
                thing._replace(name=name if count == 1 else f"{count}x {name}") for name, count, *_ in parts
            )
            return [each for part in named for each in self._written(row, part)]
        return [thing]

    def _is_each(self, row: Row, words: str) -> bool:
        choices = [Choice("each", "It is the value of one."), Choice("all", "It is the value of them all.")]
        cause = f"The value in {row.quoting(words)} may be of one, or of them all."
        return (
            self._plan.ask("worth", cause, choices, [row.number], which=row.number, about=row.line.cells)
            == "each"
        )

    def _counted(self, row: Row, thing: Thing, cell: str) -> Thing:
        if not cell:
            name, count = (
                (thing.name, 1) if money_in(self._amounts, thing.name) else counted_thing(thing.name)
            )
            return thing._replace(name=name, count=count)
        number = 1 if label(cell) in YES else number_in(cell.strip("xX×"))
        if number is not None and number >= 0:
            return thing._replace(count=number)
        if worth := money_in(self._amounts, cell):
            return thing._replace(value=worth)
        choices = [Choice("one", "There is one, with those words in its note."), LEFT_OUT]
        if number is not None:
            choices = [Choice("gone", "So many are taken away."), LEFT_OUT]
        elif first := re.match(r"~?(\d{1,6})\b", cell):
            number = int(first[1])
            choices.insert(
                bool(re.search(r"\b(ft|feet|m|lbs?|kg)\b", cell)), Choice("number", f"There are {number:,}.")
            )
        cause = f"The count in {row.quoting(cell)} is not a plain number."
        answer = self._plan.ask("count", cause, choices, [row.number], which=row.number, about=row.line.cells)
        if answer == "one":
            return thing._replace(note="; ".join(filter(None, (cell, thing.note))))
        return thing._replace(count=0 if answer == "leave" else number or 0)

    def _priced(self, row: Row, thing: Thing) -> Thing:
        value, total = (
            sum(self._amount(row, cell, column.coin) for column, cell in row.under(role)) or None
            for role in ("value", "total")
        )
        count = abs(thing.count)
        if (
            count > 1
            and value
            and not total
            and any(re.search("(?i)total|for all|the lot", cell) for _, cell in row.under("value"))
        ):
            value, total = None, value
        if total and count and not row.under(HELD) and total != count * (value or total // count):
            choices = [
                Choice("value", "The total is passed over."),
                Choice(
                    "total",
                    f"Each is worth {self._coinage.format(total // count)}."
                    if not row.private
                    else "The total is shared out.",
                ),
            ]
            cause = f"In row {row.number}, the total is not the count times the value of one."
            if (
                self._plan.ask(
                    "total",
                    cause,
                    choices[:: 1 if value else -1],
                    [row.number],
                    which=row.number,
                    about=row.line.cells,
                )
                == "value"
            ):
                total = None
        return thing._replace(
            value=total // count if total and count and not row.under(HELD) else value or thing.value
        )

    def _amount(self, row: Row, cell: str, coin: str | None) -> int:
        cell = re.sub(_EACH + r"|\s*\(?(total|for all|the lot)\)?$", "", tidy(cell))
        if not (re.search(r"\d", cell) or cell.startswith(("=", "#"))):
            return 0
        if re.search(r"\d ?(?:[-–/]|to|or|d) ?\d|\?|\d\+|\(\D+\)", cell):
            cause = f"The value in {row.quoting(cell)} is not one amount of money."
            self._plan.ask(
                "value",
                cause,
                [Choice("none", "It comes in with no value.")],
                [row.number],
                which=row.number,
                about=cell,
            )
            return 0
        amount = self._amounts.read(re.sub(r"(?i)^(~|about|approx\.?) ?", "", cell), coin)
        if amount < 0:
            raise BadInput(f'A value cannot be below zero, as "{cell}" is.')
        return amount
