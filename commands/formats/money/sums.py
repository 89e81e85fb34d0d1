"""A sheet's own totals and closing balances, held against its rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from commands.formats.doubts import Choice
from commands.formats.grid import Line
from commands.formats.money.columns import Known
from commands.formats.money.rows import OPENS, Kind, Row, is_a_date
from commands.formats.plan import Plan

DIFFERENCE = "the difference from the sheet's own total"
_HEADED_TOTAL = re.compile(r"(?i)(\S+ ){0,2}(sub)?totals?:?$|((sub)?totals?|average)\b")


class Sum(NamedTuple):
    """Of some rows. `written` is of their figures as they stand, whether or not they count."""

    rows: int = 0
    gained: int = 0
    spent: int = 0
    written: int = 0

    @property
    def net(self) -> int:
        return self.gained - self.spent

    def less(self, other: "Sum") -> "Sum":
        return Sum(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))

    def figures(self, opening: int) -> set[int]:
        """What a total of these rows might say."""
        plain = (self.net, self.gained, self.gained + self.spent, self.written)
        return {self.spent, *map(abs, plain), *(abs(each + opening) for each in plain)}


class Stated(NamedTuple):
    """A row that gives a sum. `above` is of the rows over it, and `figure` is what it says."""

    line: Line
    row: Row
    kind: Kind
    figure: int
    above: Sum
    # What each holder's rows above it come to, and the last balance beside one.
    nets: Sequence[int]


class Sums:
    """It is told each row in the file's order. `totals` number those that only add up others."""

    def __init__(self, plan: Plan, known: Known) -> None:
        self._plan, self._known = plan, known
        self._rows = self._gained = self._spent = self._opening = self.written = 0
        self._nets = Counter[str]()
        self._first: dict[str, int] = {}
        self._last: dict[str, int] = {}
        self._balances: list[int] = []
        self._stated: list[Stated] = []
        self.totals: list[int] = []

    @property
    def _so_far(self) -> Sum:
        return Sum(self._rows, self._gained, self._spent, self.written)

    def add(self, row: Row) -> None:
        self._rows += 1
        self._gained += row.gained
        self._spent += row.spent
        self._nets[row.own] += row.gained - row.spent
        self._first.setdefault(row.own, row.number)
        self._last[row.own] = row.number
        if row.stated is not None:
            self._balances[1:] = [row.stated]

    def takes(
        self, line: Line, row: Row, kind: Kind, figures: Sequence[int], *, is_at_the_foot: bool = False
    ) -> bool:
        """Whether the row is set aside as a sum. One of the kind PAYMENT is so only if it adds up, and is then asked about."""
        figure = sum(figures) if figures else row.stated or 0
        if kind in (Kind.PAYMENT, Kind.LIKE_A_TOTAL):
            spans = (self._so_far, self._so_far.less(self._stated[-1].above if self._stated else Sum()))
            adds_up = any(
                each.rows > 1 and abs(figure) in (abs(each.net), abs(each.written), each.net + self._opening)
                for each in spans
            )
            is_headed = kind is Kind.LIKE_A_TOTAL and any(map(_HEADED_TOTAL.match, line.cells))
            if not (figure and (adds_up or is_headed or is_at_the_foot)):
                return False
            if not adds_up:
                kind = Kind.LIKE_A_TOTAL
        elif kind is Kind.BALANCE and not self._rows:
            self._opening += figure
        self._stated.append(
            Stated(line, row, kind, figure, self._so_far, [*self._nets.values(), *self._balances])
        )
        return True

    def settled(self, as_payment: Callable[[Line], list[Row]], *, newest_first: bool) -> Iterator[Row]:
        """The rows that come of the sums: opening balances, and whatever the user says that the others are."""
        whole, owners = self._so_far, list(self._nets)
        self._stated.sort(key=lambda each: each.line.number)
        opened: dict[str, Stated] = {}
        for each in self._stated[::-1] if newest_first else self._stated:
            own = each.row.own or (owners[0] if len(owners) == 1 else "")
            if (
                each.kind is Kind.BALANCE
                and own
                and own not in opened
                and self._opens(each, own, newest_first)
            ):
                opened[own] = each
                yield each.row._replace(own=own, stated=each.figure, is_opening=True).with_net(each.figure)
        opening = sum(each.figure for each in opened.values())
        purses = (
            [amount for own in owners[:1] for amount in self._known.purses(own)] if len(owners) == 1 else []
        )
        agreed = {
            0,
            *map(abs, self._balances),
            *(abs(net + (opened[own].figure if own in opened else 0)) for own, net in self._nets.items()),
        }
        edges = [Sum(), *dict.fromkeys(each.above for each in self._stated), whole]
        around = {
            edge: (before, after) for (before, edge), after in zip(pairwise(edges), edges[2:], strict=False)
        }
        for each in self._stated:
            if each in opened.values():
                continue
            before, after = around[each.above]
            spans = (
                each.above,
                whole,
                each.above.less(before),
                after.less(each.above),
                whole.less(each.above),
            )
            fitting = (
                {figure for span in spans for figure in span.figures(opening)}
                | agreed
                | {*map(abs, each.nets)}
            )
            fitting |= {abs(span.net + purse) for span in spans[:2] for purse in purses}
            answer = "rows"
            is_whole = len(owners) == 1 and each.above.rows in (0, whole.rows)
            sign = (
                -1 if whole.spent and not (whole.gained or opening) and each.kind is not Kind.BALANCE else 1
            )
            missing = (sign * abs(each.figure) if sign < 0 else each.figure) - whole.net - opening
            if each.kind is Kind.PAYMENT or abs(each.figure) not in fitting:
                reached = whole.net + opening if is_whole else each.above.net
                answer = self._ask(
                    each, reached, missing if is_whole and each.kind is not Kind.PAYMENT else 0
                )
                agreed.add(abs(each.figure))
            if answer == "payment" and each.kind is Kind.BALANCE:
                yield each.row._replace(own=each.row.own or owners[0]).with_net(each.figure)
            elif answer == "payment":
                yield from as_payment(each.line)
            else:
                self.totals.append(each.line.number)
            if answer == "total":
                yield Row(each.line.number, owners[0], "", 0, 0, DIFFERENCE, "").with_net(missing)

    def _opens(self, stated: Stated, own: str, newest_first: bool) -> bool:
        if own not in self._first:
            return True
        number = stated.line.number
        is_oldest = number < self._first[own] or (number > self._last[own] and newest_first)
        says_so = OPENS.search(stated.line.joined(" "))
        is_dated = is_a_date(stated.row.date) and (number > self._last[own]) == newest_first
        return is_oldest and bool(says_so or is_dated)

    def _ask(self, stated: Stated, reached: int, missing: int) -> str:
        def money(amount: int) -> str:
            return self._plan.veiled(self._known.coinage.format(amount))

        number = stated.line.number
        choices = [Choice("rows", "It is only a sum, and the other rows are right.")]
        if missing:
            way = "comes in" if missing > 0 else "goes out"
            choices.append(Choice("total", f"The sum is right, so another {money(abs(missing))} {way}."))
        if stated.row.own or self._nets:
            choices.append(Choice("payment", "It is no sum, and counts like the other rows."))
        cause = f"Row {number} seems to give a sum of {money(stated.figure)}, but the rows come to {money(reached)}."
        if stated.kind is Kind.PAYMENT:
            cause = f"Row {number} has {money(stated.figure)}, which is just what the rows above it come to."
        about = stated.line.cells, reached
        return self._plan.ask("total", cause, choices, [number], which=number, about=about)
