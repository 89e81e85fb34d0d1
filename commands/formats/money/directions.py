"""Which way each row's money went: by its sign, a word beside it or a heading over it. Failing those, it is asked."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping

from commands.formats.counts import number_in
from commands.formats.doubts import Choice
from commands.formats.grid import Line, label, words_in
from commands.formats.layout import UNUSED, Column
from commands.formats.money.columns import (
    AMOUNT,
    BALANCE,
    IN,
    MONEY,
    OUT,
    Known,
    MoneyLayout,
    way_in_phrase,
    way_of,
)
from commands.formats.money.marks import CROSSES, SKIP, TICKS
from commands.formats.money.sentences import way_told
from commands.formats.money.survey import Survey, has_minus, way_of_heading
from commands.formats.plan import MOST_ASKED, column_flag
from commands.formats.source import Source, numbered

EACH = "each"
CAME, WENT = Choice(IN, "It came in."), Choice(OUT, "It went out.")
LEFT_OUT = Choice(SKIP, "It is left out.")
# Words for a way that are too loose to head a column of money.
_LIKE = {
    **dict.fromkeys(("sells", "selling", "earning", "looting", "rewards", "profit", "plus"), IN),
    **dict.fromkeys(("buys", "buying", "withdraws", "shopping", "upkeep", "minus"), OUT),
}
# A letter alone tells nothing: D is a deposit beside W, but a debit beside C. The way in comes first.
_INITIALS = (*map(tuple, ("dw", "cd", "sb", "ie", "io", "↑↓", "▲▼")), ("1", "-1"))
# What a purpose starts with, if it leaves little doubt of the way.
_TELLING = re.compile(
    r"(?i)(?P<out>bought|buy|purchased?|spent|paid for)\b|(?P<in>sold|refund(ed)?|looted)\b"
)


class Directions:
    """`by_balance` says that only the running balance can tell. `total` words what the unsigned amounts come to.

    `said` has the way that a verb gives to a line of a list.
    """

    def __init__(
        self,
        source: Source,
        known: Known,
        layout: MoneyLayout,
        survey: Survey,
        total: Callable[[], str],
        said: Mapping[int, str],
    ) -> None:
        self._plan, self._known, self._layout, self._survey = source.plan, known, layout, survey
        roles = {each.role for each in layout.having(*MONEY)}
        self.by_balance, self._is_signed = False, survey.signs["-"] > _refunds(layout, survey)
        # The way of an unsigned amount, unless a word or a heading gives another.
        self._usual: str | None = next(iter(roles - {AMOUNT}), None) if len(roles) == 1 else None
        self._column: Column | None = None
        self._words: dict[str, str] = {}
        self._sections: dict[tuple[str, ...], str] = {}
        self._by_row = False
        # Whether every column of money goes as this says, and not only those with signed amounts.
        self.takes_all = len(roles) == 1 or layout.is_transfers
        self.applies = (AMOUNT in roles or self.takes_all) and not layout.is_transfers
        self._said = said if self._usual is None else {}
        if self._said:
            self._find_headings()
            self._by_row = not (self._is_signed or self._sections)
        elif self.applies and not (self._find_column() or self._find_headings()) and self._usual is None:
            if self._is_signed:
                self._usual = IN
            elif way := self._way_of_things():
                self._usual = way
            elif survey.signs[""]:
                self._ask_for_all(total())
        spending = [word for word, way in self._words.items() if way == OUT]
        words = survey.words[self._column.at] if self._column else None
        # Some sheets write all spending with a minus sign, and some with none.
        self._spends_with_minus = (
            not words or sum(words.minus[each] - words.unsigned[each] for each in spending) > 0
        )

    def _way_of_things(self) -> str | None:
        """A column of things that is headed Bought or Sold gives the way of their prices."""
        headed = [
            (told.lastgroup, {*map(label, self._survey.words[each.at].rows)})
            for each in self._layout.guessed(UNUSED, "for")
            if (told := _TELLING.fullmatch(each.name))
        ]
        if len(headed) != 1 or self._survey.signs["+"]:
            return None
        way, cells = headed[0]
        return (
            None
            if any(cell in TICKS | CROSSES or not re.search(r"[^\W\d]{3}", cell) for cell in cells)
            else way
        )

    def _find_column(self) -> bool:
        layout, found = self._layout, []
        for column in layout.having("direction") or layout.guessed(UNUSED, "for", "notes"):
            words = self._survey.words[column.at].unsigned
            ways = _ways(column, words)
            changing = {
                label(word) for word, way in ways.items() if way != (self._usual or IN) and words[word]
            }
            mostly = 2 * sum(words[word] for word in ways) > words.total()
            if _is_headed(column):
                is_plain = bool(changing or (ways and not (self._is_signed or self._usual)))
            elif len(set(ways.values())) == 2:
                is_plain = bool(changing) and (mostly or column.role == UNUSED)
            else:
                # Wages that are "Paid" may as well have come in.
                is_plain = bool(changing - {"paid"}) and (mostly or column.role == UNUSED)
            if is_plain or column.role == "direction":
                found.append((column, ways))
        if found:
            self._go_by(*max(found, key=lambda each: len(set(each[1].values()))))
        return bool(found)

    def _go_by(self, column: Column, ways: dict[str, str]) -> None:
        self._column, self._words = column, ways
        # A purpose stays one.
        if column.role == UNUSED:
            self._layout.give(column, "direction")

    def _find_headings(self) -> bool:
        """A title such as "Loot" may stand over a whole log, so alone it settles nothing."""
        survey, usual = self._survey, self._usual or (IN if self._is_signed else None)
        if not self._layout.guessed(*MONEY):
            return False
        ways = {}
        for over, words in survey.sections.items():
            telling = [
                each for each in over if way_of_heading(each) and not (usual and len(survey.sections) == 1)
            ]
            if telling and words.unsigned[""]:
                ways[over] = way_of_heading(telling[-1]) or IN
        is_plain = (
            OUT in ways.values()
            or len(survey.sections) > 1
            or any("income" in label(" ".join(each)) for each in ways)
        )
        if not (is_plain and set(ways.values()) - {usual}):
            return False
        for over, words in survey.sections.items():
            if over == survey.titles and self._usual and over not in ways:
                # Above the first heading, the column's own header holds.
                continue
            if words.unsigned[""] and (over not in ways or (self._is_signed and ways[over] == OUT)):
                rows, heading = words.rows[""], over[-1] if over else ""
                under = f'under "{heading}"' if heading else f"in {numbered(rows)}"
                cause = f"Which way did the money {under} go, where it has no sign?"
                choices = [WENT, CAME, LEFT_OUT] if ways.get(over) == OUT else [CAME, WENT, LEFT_OUT]
                ways[over] = self._plan.ask("under", cause, choices, rows, which=heading or "none")
        self._sections = ways
        return True

    def _ask_for_all(self, total: str) -> None:
        layout, survey = self._layout, self._survey
        money = layout.having(AMOUNT)
        choices = [
            Choice(
                way,
                f"All of it, {total}, {went}.",
                [column_flag(way, each.name) for each in money if not survey.signs["+"]],
            )
            for way, went in ((IN, "came in"), (OUT, "went out"))
        ]
        if survey.signs["+"] or "to" in layout.at or any(each.says("price") for each in money):
            choices.reverse()
        sorting = {
            f"by {label(each.name)}": each
            for each in layout.guessed(UNUSED)
            if 1 < len(survey.words[each.at].rows) <= min(20, survey.signs[""])
        }
        choices += (
            Choice(
                name,
                f'"{each.name}" says which. You are asked what its words mean.',
                [column_flag("direction", each.name)],
            )
            for name, each in sorting.items()
        )
        if len(survey.sections) > 1:
            choices.append(Choice("headings", "The headings say which. You are asked about each."))
        if 1 < survey.signs[""] <= MOST_ASKED:
            choices.append(Choice(EACH, "Some came in and some went out. You are asked about each row."))
        told = {*map(way_told, survey.words[layout.at["for"]].rows)} - {""} if "for" in layout.at else set()
        if OUT in told:
            choices.sort(key=lambda each: each.name != (EACH if IN in told else OUT))
        if BALANCE in layout.at:
            choices.insert(
                0, Choice(BALANCE, f'Each row goes the way that "{layout.names(BALANCE)[-1]}" does.')
            )
        has = "Not every amount" if survey.signs["+"] else "No amount"
        under = f' under "{money[0].name}"' if layout.header.number else ""
        cause = f"{has}{under} has a sign, and nothing says whether it came in or went out."
        answer = self._plan.ask("direction", cause, choices)
        if answer in sorting:
            self._go_by(
                sorting[answer],
                _ways(sorting[answer]._replace(role="direction"), survey.words[sorting[answer].at].rows),
            )
        for over, words in survey.sections.items() if answer == "headings" else ():
            cause = f"Which way did the money in {numbered(words.rows[''])} go?"
            self._sections[over] = self._plan.ask(
                "under", cause, [CAME, WENT, LEFT_OUT], words.rows[""], which=over[-1] if over else "none"
            )
        self._usual, self._by_row, self.by_balance = (
            OUT if answer == OUT else IN,
            answer == EACH,
            answer == BALANCE,
        )

    def of(self, line: Line, amount: int, shown: str) -> str:
        """IN, OUT or SKIP, for a row whose amount is written so. `shown` is what may be said of its purpose."""
        if self._column:
            return self._by_word(self._column, line, amount, shown)
        if said := self._said.get(line.number):
            headed = self._sections.get(self._survey.over(line), said)
            if headed in (said, SKIP):
                return headed
            choices = [CAME, WENT] if headed == IN else [WENT, CAME]
            return self.ask(line, shown, "goes one way by its words, and the other by its heading", choices)
        if amount < 0 and self._usual == OUT:
            is_usual = sum(self._survey.leaning.values()) > 0
            return OUT if is_usual else self.of_refund(line, shown)
        if amount > 0 and self._usual == OUT and sum(self._survey.leaning.values()) > 0:
            return self.of_refund(line, shown)
        way = OUT if amount < 0 else IN
        if amount > 0 and (self._by_row or self._sections or self._usual == OUT) and not self._has_plus(line):
            if self._by_row:
                ways = [WENT, CAME] if way_told(shown) == OUT else [CAME, WENT]
                return self.ask(line, shown, "may have come in or gone out", [*ways, LEFT_OUT])
            return self._sections.get(self._survey.over(line)) or self._usual or IN
        if (
            (self._is_signed or amount < 0)
            and (told := _TELLING.match(shown))
            and not told[way]
            and not self._has_plus(line)
        ):
            sign = "a minus sign" if amount < 0 else "no minus sign"
            return self.ask(
                line, shown, f"has {sign}, against its words", [CAME, WENT] if way == IN else [WENT, CAME]
            )
        return way

    def _has_plus(self, line: Line) -> bool:
        return any("+" in line.cell(each.at)[:2] for each in self._layout.having(*MONEY))

    def _by_word(self, column: Column, line: Line, amount: int, shown: str) -> str:
        word = line.cell(column.at)
        way = self._words.get(word)
        if way is None and (amount < 0 or self._has_plus(line)):
            return OUT if amount < 0 else IN
        if way is None and not (word and (shown or column.role != "for")):
            return self.ask(
                line,
                shown,
                f'has nothing under "{column.name}" to say which way it went',
                [CAME, WENT, LEFT_OUT],
            )
        if way is None:
            rows = self._survey.words[column.at].rows.get(word, [line.number])
            said, which = self._survey.quoting(column, word, word)
            cause = f'"{column.name}" is {said} in {numbered(rows)}. Which way did that money go?'
            choices = [WENT, CAME, LEFT_OUT] if self._usual == OUT else [CAME, WENT, LEFT_OUT]
            way = self._words[word] = self._plan.ask(
                "word", cause, choices, rows, which=which, about=None if which == word else word
            )
        if way == IN and amount < 0:
            return self.ask(
                line, shown, f'has a minus sign beside "{self._plan.veiled(word, line.number)}"', [WENT, CAME]
            )
        if way == OUT and amount < 0 and not self._spends_with_minus:
            return self.of_refund(line, shown)
        if way == OUT and amount > 0 and self._spends_with_minus:
            return self.ask(line, shown, "is spending with no minus sign, unlike the rest", [WENT, CAME])
        return way

    def of_refund(self, line: Line, shown: str) -> str:
        return self.ask(
            line, shown, "is signed unlike the other spending, so it may be a refund", [CAME, WENT]
        )

    def ask(self, line: Line, shown: str, what: str, choices: list[Choice]) -> str:
        row = f'Row {line.number} ("{shown}")' if shown else f"Row {line.number}"
        return self._plan.ask(
            "way", f"{row} {what}.", choices, [line.number], which=line.number, about=line.cells
        )


def _refunds(layout: MoneyLayout, survey: Survey) -> int:
    """How many rows have a minus sign for money that came back, as in a list of spending."""
    minus = survey.words[layout.at["for"]].minus if "for" in layout.at else Counter()
    return sum(count for purpose, count in minus.items() if (told := _TELLING.match(purpose)) and told[IN])


def _is_headed(column: Column) -> bool:
    """Whether its header is one for directions, such as "Type" or "In/Out"."""
    return column.says("direction", "type", "kind", "action", "operation", "sign") or "/" in column.name


def mark_in(cell: str) -> str:
    """A letter, a tick or a number, in one spelling."""
    number = number_in(cell.strip("()-−"))
    return label(cell) if number is None else str(-number if has_minus([cell]) else number)


def _ways(column: Column, words: Collection[str]) -> dict[str, str]:
    """A phrase such as "Cash withdrawal" counts only in a column that has both ways, since "Lost Mine" is a place."""
    marks = {word: mark_in(word) for word in words}
    for come, go in _INITIALS if _is_headed(column) or column.role == "direction" else ():
        if set(marks.values()) - {""} == {come, go}:
            return {word: IN if mark == come else OUT for word, mark in marks.items() if mark}
    ticked = way_in_phrase(words_in(column.name))
    if ticked and column.role == "direction" and set(marks.values()) <= TICKS | CROSSES:
        crossed = IN if ticked == OUT else OUT
        return {word: ticked if mark in TICKS else crossed for word, mark in marks.items()}
    # With no plus sign in its column, a dash is an empty cell.
    parts = {word: [_LIKE.get(part, part) for part in words_in(word)] for word in words}
    if ["+"] not in parts.values():
        parts = {word: each for word, each in parts.items() if each != ["-"]}
    beside = [" ".join(each) for each in parts.values()]
    whole = {word: way for word in parts if (way := way_of(" ".join(parts[word]), beside))}
    phrases = {word: way for word in parts if (way := way_in_phrase(parts[word], beside))}
    prose = column.role in ("for", "notes") and len(phrases) < len(words)
    return phrases if len(set(phrases.values())) == 2 and not prose else whole
