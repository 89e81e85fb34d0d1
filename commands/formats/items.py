"""A list of loot, from a spreadsheet or a note."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, pairwise, takewhile

from commands.formats.amounts import Amounts
from commands.formats.counts import counted_thing, number_in, whole
from commands.formats.doubts import Choice
from commands.formats.grid import Line, label, tidy
from commands.formats.item_columns import GONE, HELD, ITEM, LESS, SORTS, Columns
from commands.formats.layout import UNUSED, Layout
from commands.formats.lists import LEFT_OUT, STATUS, Listing, show_columns
from commands.formats.privacy import YES, is_mark
from commands.formats.rows import Row, Section
from commands.formats.source import Source, numbered
from commands.formats.things import Thing, coins_in, gear_in, money_in
from ledger.errors import BadInput
from ledger.money.coins import Coinage

_EACH = r"(?i)\s*(?:each|ea\.?|apiece|/ ?ea\w*)$"
_REMARK = re.compile(
    r"(.+?)(?: \((?!x?\d+x?\)|\d+ cop)([^()]+)\)$|(?: (?:[-–—→]|[-=]>) |: |,? (?=worth \d)|, (?=\d+ ?\w\w$))(.+))"
)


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
        self._columns = Columns(source, coinage, holder_in)
        source.is_holder = holder_in
        self.listing = Listing(source, self._columns.subject, self._columns.fit, secret=secret)
        figures = [Line(0, [cell]) for row in self.listing.rows for _, cell in row.under("value", "total")]
        self._amounts = Amounts(source, coinage, figures, Layout(Line(0, ["value"])).columns, decimal)
        self._fit_inner_lists()
        self.listing.ask_of_standing(GONE.search)
        self.listing.ask_if_they_count(self._gone)
        self._headed = self._holders_of_headings()
        for section in self.listing.sections:
            self._carry_holders_down(section)
            self._columns.fit_words(section)
        show_columns(source, self.listing.first)
        self.things = self.listing.read_each(lambda row: ((row, each) for each in self._things(row)))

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

    def _carry_holders_down(self, section: Section) -> None:
        """A holder may be written once, over the rows that are all theirs."""
        at, named = section.layout.at.get("holder"), [row.cell("holder") for row in section.rows]
        written = list(filter(None, named))
        if (
            at is None
            or at > section.layout.at[ITEM]
            or not any(named[:1])
            or all(named)
            or len({*written}) < len(written)
        ):
            return
        choices = [Choice("above", "They belong to the holder above."), Choice("usual", "They name nobody.")]
        if (
            self._plan.ask("blanks", "Each holder is named once, and the rows between name nobody.", choices)
            == "above"
        ):
            for before, row in pairwise(section.rows):
                row.line.cells[at] = row.cell("holder") or before.cell("holder")

    def _gone(self, row: Row) -> str:
        """A word such as Sold, in a heading or at the start of a cell or a remark."""
        if row.cell("count") == "0":
            return ""
        remark = _REMARK.fullmatch(row.cell(ITEM))
        cells = [cell for _, cell in row.under("holder", "note")] + (
            [remark[2] or remark[3]] if remark else []
        )
        found = [*map(GONE.search, row.over[len(self._titles) :] or row.over[-1:]), *map(GONE.match, cells)]
        found += (
            GONE.fullmatch(cell)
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
                if not (SORTS.search(each) or GONE.search(each) or is_mark(each))
            )
            found[over] = next(chain(filter(None, map(self._holder_in, reversed(over))), unclear), "")
        return found

    def _things(self, row: Row) -> Iterator[Thing]:
        self._amounts.may_quote = lambda: self._plan.gm or not row.private
        holder = tidy(row.cell("holder"))
        note = "; ".join([*(tidy(cell) for _, cell in row.under("note")), *self._notes.get(row.number, ())])
        holder = self._headed[row.over] if not holder or GONE.match(holder) else holder
        for thing in self._written(row, Thing(tidy(row.cell(ITEM)), holder=holder, note=note)):
            shares = [(self._holder_in(column.name), cell) for column, cell in row.under(HELD)]
            # Such as "Ilsa (2), Vane (1)".
            parts = gear_in(thing.holder) if re.search(r"\d.*[,;].*\d", thing.holder) else []
            shares += ((each.name, str(each.count)) for each in parts)
            for whose, count in shares or [(thing.holder, row.cell("count"))]:
                each = self._priced(row, self._counted(row, thing._replace(holder=whose), count))
                each = each._replace(
                    count=each.count - sum(whole(cell, "count") for _, cell in row.under(LESS))
                )
                if row.number in self.listing.taken_away:
                    each = each._replace(count=-abs(each.count))
                if each.count:
                    yield each._replace(coins=each.coins or coins_in(self._amounts, each))
                elif not (shares or row.private):
                    self._source.leave_out(row.number, each.name, "counted as none")

    def _written(self, row: Row, thing: Thing) -> list[Thing]:
        """What a line of a list says besides the name: whose it is, what it is worth, or a note."""
        found = _REMARK.fullmatch(thing.name) if row.is_plain else None
        if money_in(self._amounts, thing.name):
            return [thing]
        if found and found[3] and self._columns.is_heading(found[1]) and not found[3].isdecimal():
            holder = self._holder_in(found[1]) or thing.holder
            parts = (
                thing._replace(name=each if count == 1 else f"{count}x {each}", holder=holder)
                for each, count, *_ in gear_in(found[3])
            )
            return [each for part in parts for each in self._written(row, part)]
        if not found:
            is_several = label(row.layout.cell(row.layout.header, ITEM)) in (
                "items",
                "gear",
                "equipment",
                "loot",
                "treasure",
            )
            return self._parted(row, thing) if row.is_plain or is_several or ";" in thing.name else [thing]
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
        # Brackets often tell two things apart, as in "Rope (silk)".
        if found[2] and len(remark.split()) < 3:
            return [thing]
        shorter = shorter._replace(note="; ".join(filter(None, (remark, thing.note))))
        named = [name for word in re.findall(r"\b[A-Z]\w+", remark) if (name := self._holder_in(word))]
        if named and thing.holder not in named:
            choices = [Choice("holder", "They hold it."), Choice("note", "It is only a note.")]
            if (
                row.ask(self._plan, "named", f"Someone is named in {row.quoting(remark)}.", choices)
                == "holder"
            ):
                shorter = shorter._replace(holder=named[0])
        return self._written(row, shorter)

    def _parted(self, row: Row, thing: Thing) -> list[Thing]:
        parts = gear_in(thing.name)
        choices = [Choice("several", "Each part is a thing."), Choice("one", "The whole line is one name.")]
        cause = f"{row.quoting(thing.name)} may be several things."
        if len(parts) > 1 and row.ask(self._plan, "parts", cause, choices) == "several":
            named = (
                thing._replace(name=name if count == 1 else f"{count}x {name}") for name, count, *_ in parts
            )
            return [each for part in named for each in self._written(row, part)]
        return [thing]

    def _is_each(self, row: Row, words: str) -> bool:
        choices = [Choice("each", "It is the value of one."), Choice("all", "It is the value of them all.")]
        cause = f"The value in {row.quoting(words)} may be of one, or of them all."
        return row.ask(self._plan, "worth", cause, choices) == "each"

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
                bool(re.search(r"\b(ft|feet|m|lbs?|kg)\b", cell)),
                Choice(
                    "number", "It is the number that starts it." if row.private else f"There are {number:,}."
                ),
            )
        cause = f"The count in {row.quoting(cell)} is not a plain number."
        answer = row.ask(self._plan, "count", cause, choices)
        if answer == "one":
            return thing._replace(note="; ".join(filter(None, (cell, thing.note))))
        return thing._replace(count=0 if answer == "leave" else number or 0)

    def _priced(self, row: Row, thing: Thing) -> Thing:
        value, total = (
            sum(self._amount(row, cell, self._amounts.coin_under(column)) for column, cell in row.under(role))
            or None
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
            if row.ask(self._plan, "total", cause, choices[:: 1 if value else -1]) == "value":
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
            row.ask(self._plan, "value", cause, [Choice("none", "It comes in with no value.")])
            return 0
        amount = self._amounts.read(re.sub(r"(?i)^(~|about|approx\.?) ?", "", cell), coin)
        if amount < 0:
            raise BadInput(f'A value cannot be below zero, as "{cell}" is.')
        return amount
