"""A column of running balances, held against the rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from commands.formats.doubts import Choice
from commands.formats.money.columns import IN, OUT, Known
from commands.formats.money.directions import CAME, WENT
from commands.formats.money.owners import NEW_FUND, PARTY_FUND
from commands.formats.money.rows import Row
from commands.formats.packed import Packed
from commands.formats.plan import Plan
from commands.formats.source import numbered

MOST_NAMED = 1000


def runs_upwards(rows: Iterable[Row]) -> bool:
    """Whether the balances follow from the rows more often when read from the bottom."""
    lead = 0
    for upper, lower in pairwise(row for row in rows if row.stated is not None):
        step = abs((upper.stated or 0) - (lower.stated or 0))
        lead += (step == abs(upper.net)) - (step == abs(lower.net))
    return lead > 0


class _Gaps:
    """How far each purse's balances stand from its rows: at `first`, at `last`, and the `rows` where that changes."""

    def __init__(self, rows: Iterable[Row], purse_of: Callable[[Row], str]) -> None:
        self.first: dict[str, int] = {}
        self.last: dict[str, int] = {}
        self.rows: list[Row] = []
        self.sums = Counter[str]()
        for row in rows:
            self.sums[own := purse_of(row)] += row.net
            if row.stated is not None:
                gap = row.stated - self.sums[own]
                if gap != self.last.get(own, gap) and len(self.rows) < MOST_NAMED:
                    self.rows.append(row)
                self.first.setdefault(own, gap)
                self.last[own] = gap

    @property
    def agree(self) -> bool:
        """A slip that a later balance puts right changes no purse."""
        return self.first == self.last


class Balances:
    """`rows` are oldest first. `before` is what each purse must have had before them, where the sheet shows it."""

    def __init__(
        self,
        plan: Plan,
        known: Known,
        written: Iterable[Row],
        *,
        give_the_way: bool,
        are_all: bool,
        total: str,
    ) -> None:
        """`are_all` says that the sheet has no other figures. `total` is the header, if it may be of each row alone."""
        self._plan, self._known = plan, known
        self.rows = rows = Packed(_with_openings(written))
        self.before: dict[str, int] = {}
        # A "Total" beside gold and silver may be of its own row alone.
        if len(rows) > 1 and all(row.stated is None or abs(row.stated) == abs(row.net) for row in rows):
            return
        if give_the_way:
            self.rows = Packed(self._turned(rows))
        gaps = _Gaps(self.rows, lambda row: row.own)
        if not gaps.agree and len(gaps.sums) > 1 and _Gaps(self.rows, lambda _: "").agree:
            if not self._is_one_purse():
                return
            gaps = _Gaps(self.rows, lambda row: row.own)
        answer = "rows" if gaps.agree else "balance" if are_all else self._ask(gaps, total)
        if answer == "balance":
            self.rows = Packed(_by_differences(self.rows, gaps.first))
        if answer == "reversed":
            self.rows = Packed(map(_reversed, self.rows))
            self.before = _Gaps(self.rows, lambda row: row.own).first
        elif answer == "amount":
            self.rows = Packed(map(_by_its_total, self.rows))
        elif answer != "ignore":
            self.before = gaps.first

    def _turned(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Each unsigned row goes the way that its balance does."""
        standing: dict[str, int] = {}
        for row in rows:
            if row.net and not row.is_opening:
                before = standing.get(row.own)
                starts = {0, *self._known.purses(row.own)} if before is None else {before}
                ways = [
                    way
                    for way, sign in ((IN, 1), (OUT, -1))
                    if row.stated is not None and row.stated - sign * row.net in starts
                ]
                if before is None and row.stated is not None and 0 <= row.stated < row.net and not ways:
                    ways = [OUT]
                if len(ways) != 1:
                    cause = f"The balances do not show which way the money in row {row.number} went."
                    ways = [
                        self._plan.ask(
                            "way", cause, [CAME, WENT], [row.number], which=row.number, about=row[1:]
                        )
                    ]
                row = row.with_net(row.net if ways == [IN] else -row.net)
            if row.stated is not None or row.own in standing:
                standing[row.own] = standing[row.own] + row.net if row.stated is None else row.stated
            yield row

    def _is_one_purse(self) -> bool:
        accounts = [name for name, ref in self._known.holders.items() if ref.startswith("account")]
        choices = [Choice(name, f"All of the money is {name}'s.") for name in accounts]
        choices.append(
            Choice("each", "Each row is the money of whoever it names, and the balance adds them all up.")
        )
        if not self._known.holder(PARTY_FUND):
            accounts.append(PARTY_FUND)
            choices.append(NEW_FUND)
        answer = self._plan.ask(
            "shared", "The rows name several people, but the balance is of one purse.", choices
        )
        if answer in accounts:
            self.rows = Packed(row._replace(own=answer) for row in self.rows)
        return answer in accounts

    def _ask(self, gaps: _Gaps, total: str) -> str:
        money, numbers = self._known.coinage.format, [row.number for row in gaps.rows]
        wrong = [own for own in gaps.first if gaps.first[own] != gaps.last[own]]

        def ending(gap: dict[str, int]) -> str:
            return ", and ".join(
                f"{own} ends with {self._plan.veiled(money(gaps.sums[own] + gap[own]))}" for own in wrong
            )

        choices = [
            Choice("rows", f"The amounts are right, so {ending(gaps.first)}."),
            Choice("balance", f"The balances are right, so {ending(gaps.last)}."),
        ]
        if _Gaps(map(_reversed, self.rows), lambda row: row.own).agree:
            choices.insert(
                0, Choice("reversed", "Every amount goes the other way, and then the balances follow.")
            )
        if total:
            choices.append(Choice("amount", f'"{total}" is no balance, but the true amount of each row.'))
        choices.append(Choice("ignore", "The amounts are right, and that column is no balance of the purse."))
        cause = f"The balance does not follow from the amount in {numbered(numbers)}."
        return self._plan.ask("balance", cause, choices, numbers, about=[row[1:] for row in gaps.rows])


def _reversed(row: Row) -> Row:
    return row if row.is_opening else row._replace(gained=row.spent, spent=row.gained)


def _by_its_total(row: Row) -> Row:
    return row if row.stated is None else row.with_net(-abs(row.stated) if row.net < 0 else row.stated)


def _by_differences(rows: Iterable[Row], before: dict[str, int]) -> Iterator[Row]:
    standing = Counter(before)
    for row in rows:
        if row.stated is not None and row.stated != standing[row.own] + row.net:
            row = row.with_net(row.stated - standing[row.own])
        standing[row.own] += row.net
        yield row


def _with_openings(rows: Iterable[Row]) -> Iterator[Row]:
    """A balance that stands alone in a purse's oldest row opens it."""
    seen = set()
    for row in rows:
        if row.own not in seen and row.stated and not (row.gained or row.spent):
            row = row._replace(is_opening=True).with_net(row.stated)
        seen.add(row.own)
        yield row
