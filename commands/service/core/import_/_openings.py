"""Where a money sheet starts from, beside the money that its purses have already."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from commands.formats.doubts import Choice
from commands.formats.packed import Packed
from commands.formats.plan import Plan
from commands.service.core.import_._knowing import Trace
from ledger.engine.view import View
from ledger.money.importing import OPENING_REPLACED, Leg, holders_of, is_as_imported, opening_purse
from ledger.money.purse import balance_of, money
from ledger.world.names import WORLD, name_of
from projections.documents.spans import Flag
from projections.documents.text import listed

REPLACE = "replace"
# A log whose end is within a tenth of the purse may be its history, less a slip or two.
NEARLY = 10


class _History:
    """What the rows make of each purse, if it starts from nothing."""

    def __init__(self, rows: Iterable[Trace], marks: Mapping[str, Collection[int]]) -> None:
        self.ends, self.counts = Counter[str](), Counter[str]()
        self.overdrawn: set[str] = set()
        # After how many of its rows a purse last stood at each of its `marks`.
        self.reached = Counter[tuple[str, int]]()
        for row in rows:
            for payer, payee, amount in row.amount:
                self.ends[payer] -= amount
                self.ends[payee] += amount
            for ref in row.subject:
                self.counts[ref] += 1
                if self.ends[ref] < 0:
                    self.overdrawn.add(ref)
                elif self.ends[ref] in marks.get(ref, ()) and self.counts[ref] > 1:
                    self.reached[ref, self.ends[ref]] = self.counts[ref]

    def explains(self, ref: str, amount: int) -> bool:
        is_near = (
            self.counts[ref] > 2
            and ref not in self.overdrawn
            and NEARLY * abs(self.ends[ref] - amount) < amount
        )
        # The log may have gone on a little since the purse was written down.
        was_reached = 2 * self.reached[ref, amount] > self.counts[ref]
        return amount > 0 and (was_reached or self.ends[ref] == amount or is_near)


class Openings:
    """`left_out` has each purse that the file would open again, with the row that would."""

    def __init__(
        self, plan: Plan, view: View, stated: Mapping[str, tuple[int, int]], implied: Mapping[str, int]
    ) -> None:
        """`stated` has the row and the amount that open a purse. `implied` is what balances say that it had before."""
        self._plan, self._view, self._stated, self._implied = plan, view, stated, implied
        self.left_out: dict[str, int] = {}
        self._first: list[Trace] = []
        self._last: list[Trace] = []

    def around(self, rows: Packed[Trace], old: Collection[int]) -> Packed[Trace]:
        """All that is to be recorded, given the rows that came in before."""
        if not (old or self.left_out or self._first or self._last):
            return rows
        new = (self._less_openings(row) for row in rows if row.row not in old)
        return Packed(row for row in chain(self._first, new, self._last) if row.amount)

    def _less_openings(self, row: Trace) -> Trace:
        """One row may open several purses."""
        if row.row not in self.left_out.values():
            return row
        legs = tuple(leg for leg in row.amount if row.row not in map(self.left_out.get, leg[:2]))
        return row._replace(subject=holders_of(legs), amount=legs)

    def go_on(self, at_first: Mapping[str, int]) -> None:
        """For the purses that have some of the file's rows, with what each had before those."""
        choices = [Choice("skip", "The purse has it already."), Choice("add", "It is added.")]
        for ref, (row, amount) in self._stated.items():
            name, opened = name_of(self._view, ref), money(self._view, amount)
            cause = f"Row {row} opens {name}'s purse with {opened}, after other rows came in."
            if ref in at_first and (
                amount == at_first[ref]
                or self._plan.ask("opened", cause, choices, [row], which=row, about=(ref, amount)) == "skip"
            ):
                self.left_out[ref] = row

    def begin(self, refs: Collection[str], rows: Iterable[Trace], *, replace: bool) -> None:
        """For the purses that have none of the file's rows yet."""
        view = self._view
        self._now = now = {ref: balance_of(view, ref) for ref in refs}
        opened = {ref: opening_purse(view, ref) for ref in refs}
        self._history = history = _History(
            rows if any(now.values()) or self._implied else (), {ref: (now[ref], opened[ref]) for ref in refs}
        )
        doubtful: dict[str, int] = {}
        others: dict[str, int] = {}
        copied: list[str] = []
        for ref in refs:
            row, start = self._stated.get(ref) or (0, self._implied.get(ref))
            if start == now[ref]:
                self.left_out |= {ref: row} if row else {}
            elif not now[ref]:
                if start and not row:
                    self._ask_to_open(ref, start)
            elif history.explains(ref, opened[ref]) and not history.explains(ref, now[ref]):
                # What was typed in since the purse was opened stands.
                doubtful[ref] = opened[ref]
            elif start is not None or history.explains(ref, now[ref]):
                doubtful[ref] = now[ref]
            else:
                copied += [ref] if history.ends[ref] and is_as_imported(view, ref) else []
                if history.ends[ref] > 0 and ref not in history.overdrawn:
                    others[ref] = now[ref]
        if doubtful:
            self._ask_to_replace(doubtful, None, replace=replace)
        for ref in others if doubtful or replace else ():
            self._ask_to_replace({ref: others[ref]}, name_of(view, ref), replace=replace)
        if copied := [ref for ref in copied if not (ref in others and (doubtful or replace))]:
            self._ask_which_is_later(copied, replace=replace)

    def _ask_which_is_later(self, refs: Collection[str], *, replace: bool) -> None:
        """A party's sheet has no date, so a log that does not come to its purses may still be part of their past."""
        view, now, ends = self._view, self._now, self._history.ends
        has = listed(f"{name_of(view, ref)} has {money(view, now[ref])}" for ref in refs)
        added = listed(f"{name_of(view, ref)} ends with {money(view, now[ref] + ends[ref])}" for ref in refs)
        choices = [
            Choice("before", "The rows came before that sheet, so no purse changes."),
            Choice("after", f"The rows came after it, so {added}."),
        ]
        cause = f"{has} from a sheet of characters, which may count these rows already."
        about, given = {ref: now[ref] for ref in refs}, "before" if replace else None
        if self._plan.ask("when", cause, choices, about=about, given=given) == "before":
            for ref in refs:
                if ends[ref] > 0:
                    self._last.append(_taken_back(ref, ends[ref]))
                else:
                    self._open(ref, -ends[ref])

    def _ask_to_open(self, ref: str, start: int) -> None:
        name, end = name_of(self._view, ref), self._history.ends[ref]
        choices = [
            Choice(
                "open",
                f"The purse opens with that, and ends with {self._plan.veiled(money(self._view, start + end))}.",
            ),
            Choice("rows", f"Only the rows come in, and it ends with {money(self._view, end)}."),
        ]
        had = self._plan.veiled(money(self._view, start))
        cause = f"By the balances, {name} had {had} before the first row, but has nothing here."
        if self._plan.ask("start", cause, choices, which=name, about=(ref, start)) == "open":
            self._open(ref, start)

    def _open(self, ref: str, amount: int) -> None:
        self._first.append(Trace(0, (ref,), (_from_the_world(ref, amount),), "", "the opening balance"))

    def _ask_to_replace(self, replaced: Mapping[str, int], which: str | None, *, replace: bool) -> None:
        view, now, ends = self._view, self._now, self._history.ends
        stated = {ref: self._stated[ref] for ref in replaced if ref in self._stated}
        implied = {ref: self._implied.get(ref, 0) * (ref not in stated) for ref in replaced}

        def ending(less: Mapping[str, int]) -> str:
            return listed(
                f"{name_of(view, ref)} ends with {money(view, now[ref] + ends[ref] - less.get(ref, 0))}"
                for ref in replaced
            )

        history = ending({ref: amount - implied[ref] for ref, amount in replaced.items()})
        choices = [
            Choice(
                REPLACE,
                f"The file is the history of that money, so {history}.",
                [Flag("--replace-opening")] * (not which),
            )
        ]
        if stated:
            without = ending({ref: amount for ref, (_, amount) in stated.items()})
            choices.append(
                Choice("rows", f"The rows come on top, but not the opening balance, so {without}.")
            )
        choices.append(Choice("add", f"The whole file comes on top, so {ending({})}."))
        has = listed(f"{name_of(view, ref)} has {money(view, now[ref])}" for ref in replaced)
        cause = f"{has} already, which the file may account for."
        rows = [row for row, _ in stated.values()]
        answer = self._plan.ask(
            "opening",
            cause,
            choices,
            rows,
            which=which,
            about=dict(replaced),
            given=REPLACE if replace else None,
        )
        if answer == "rows":
            for ref, (row, amount) in stated.items():
                self.left_out[ref] = row
                self._plan.keep_answer("opened", "skip", (ref, amount))
        for ref, amount in replaced.items() if answer == REPLACE else ():
            (self._first if amount <= now[ref] else self._last).append(_taken_back(ref, amount))
            if implied[ref]:
                self._open(ref, implied[ref])


def _taken_back(ref: str, amount: int) -> Trace:
    return Trace(0, (ref,), (_from_the_world(ref, -amount),), "", OPENING_REPLACED)


def _from_the_world(ref: str, amount: int) -> Leg:
    return (WORLD, ref, amount) if amount > 0 else (ref, WORLD, -amount)
