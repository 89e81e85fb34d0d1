"""The payments that a report counts, with each correction where it belongs (G18)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger.money.purse import Purse
from projections.documents.answer import Answer
from projections.model.partway import last_begun
from projections.money.placed import placed_payments
from projections.past.hindsight import hindsight_of, noted
from projections.past.places import AMEND
from projections.reports.scope import Scope, among

if TYPE_CHECKING:
    from projections.past.moves import Move

# The story's order. What fell due in a wait goes by its day, among the late entries that come before that entry.
ORDER = (
    "iif(fell, entry - 1, position)",
    "fell IS NOT NULL OR position != entry",
    "coalesce(fell, entries.on_day)",
    "fell IS NULL",
    "coalesce(in_session, 0)",
    "entry",
)


class Postings:
    """`live` and `so_far` are SQL conditions on a posting joined to its entry. `moved` has those that they pass over.

    They run from the first chosen entry to the last, so that a short stretch is quick however much came before.
    """

    def __init__(self, scope: Scope) -> None:
        self.scope, self.end = scope, scope.end_for_hindsight
        self.first, self.last = 1, last_begun(scope.view)
        if (wide := scope.of_any_party).is_filtered:
            sql = f"SELECT min(position), max(position) FROM entries WHERE {scope.begun} AND {wide.chosen}"
            first, last = scope.model.query(sql, *wide.parameters)[0]
            self.first, self.last = first or 0, -1 if last is None else last
        left_out = scope.uncounted
        placed = placed_payments(scope.view, scope.model, self.first, max(self.last, 1))
        self.placed = {number: moves for number, moves in placed.items() if number not in left_out}
        is_placed = f"{among('entry', self.placed)} AND (action = '{AMEND}' OR carried IS 1)"
        self.so_far = f"{scope.postings_so_far} AND NOT ({is_placed}) AND NOT {among('entry', left_out)}"
        stands = f"{scope.stands} OR carried IS 1 OR {among('coalesce(undone_by, 0)', left_out)}"
        self.live = f"{self.so_far} AND ({stands})"

    @cached_property
    def moved(self) -> list[tuple[int, "Move"]]:
        return [(number, move) for number, moves in self.placed.items() for move in moves]

    def purpose(self, number: int, move: "Move") -> str:
        return move.purpose if move.is_inherited else self.scope.purposes.get(number, move.purpose)

    def chooses(self, move: "Move") -> bool:
        place = move.place
        if place.fell:
            return self.scope.admits_due(place.entry, place.day, move.giver, move.taker)
        return self.scope.admits_between(place.entry, move.giver, move.taker)

    def read(self, holders: Iterable[str]) -> None:
        """An answer names the later entries that have changed the aggregates that it has read."""
        if hindsight_of(self.end):
            self.end.load_each(Purse, holders)

    def noted(self, answer: Answer, holders: Iterable[str]) -> Answer:
        """Say which later entries have changed these purses."""
        self.read(holders)
        return noted(answer, self.end)

    def of(self, holder: str, *, undone: bool = False) -> Iterator[tuple[Any, int]]:
        """A holder's postings in the story's order, each with the balance after it. `chosen` says if the filters do."""
        scope, first, last = self.scope, self.first, self.last
        if last < first:
            return
        counted = self.so_far if undone else self.live
        chosen, parameters = scope.chosen_postings
        order = ", ".join(f"{each} AS by{at}" for at, each in enumerate(ORDER))
        # Those recorded in the stretch, and those recorded after it that belong before its end.
        # It takes in one entry more, since a late entry may belong in the middle of the wait that follows it.
        sql = f"""WITH stretch(entry) AS (
                SELECT entry FROM postings WHERE holder = ?1 AND entry BETWEEN {first} AND {last + 1}
                UNION SELECT entry FROM entries INDEXED BY entries_late
                WHERE position != entry AND entry > {last} AND position <= {last}
                UNION SELECT value FROM json_each('{scope.later}')
            )
            SELECT {order}, entry, position, action, coalesce(fell, on_day) AS on_day, in_session, other, purpose,
                amount, happened, undoes, corrects, NOT ({scope.stands}) AND undone_by AS undone, undone_by, declared,
                0 AS inherited, 0 AS unpaid, {chosen} AS chosen
            FROM stretch CROSS JOIN postings USING (entry) CROSS JOIN entries USING (entry)
            WHERE holder = ?1 AND {counted} ORDER BY {", ".join(ORDER)}, line"""
        rows = scope.model.query(sql, holder, *parameters)
        if moved := list(self._moved_rows(holder)):
            rows = sorted([*rows, *moved], key=lambda row: [row[f"by{at}"] for at in range(len(ORDER))])
        balance = self._balance_before(holder, counted)
        for row in rows:
            balance += row["amount"]
            yield row, balance

    def _moved_rows(self, holder: str) -> Iterator[dict[str, Any]]:
        """Each comes straight after what it changes."""
        for number, move in self.moved:
            if holder in (move.giver, move.taker):
                place, is_paid = move.place, move.taker == holder
                order = (*place[:3], not place.fell, place.session or 0, place.entry)
                row = self.scope.model.query("SELECT * FROM entries WHERE entry = ?", number)[0]
                yield (
                    dict(row)
                    | {f"by{at}": each for at, each in enumerate(order)}
                    | {"position": place.position, "on_day": place.day, "in_session": place.session}
                    | {"other": move.giver if is_paid else move.taker, "purpose": move.purpose}
                    | {"amount": move.amount if is_paid else -move.amount, "inherited": move.is_inherited}
                    | {
                        "happened": place.entry == number and row["happened"],
                        "undone": False,
                        "unpaid": move.is_unpaid,
                    }
                    | {"chosen": self.chooses(move)}
                )

    def _balance_before(self, holder: str, counted: str) -> int:
        """The recorded balance, less what does not count and was paid back only later."""
        sql = f"""SELECT (
                SELECT balance FROM postings WHERE holder = ?1 AND entry < ?2 ORDER BY entry DESC, line DESC LIMIT 1
            ), (
                SELECT sum(amount) FROM entries INDEXED BY entries_undone CROSS JOIN postings USING (entry)
                WHERE undone_by >= ?2 AND entry < ?2 AND NOT ({counted}) AND holder = ?1
            )"""
        recorded, undone = self.scope.model.query(sql, holder, self.first)[0]
        return int((recorded or 0) - (undone or 0))


class Paid(NamedTuple):
    entry: int
    line: int
    day: int
    session: int | None
    payer: str
    payee: str
    amount: int
    purpose: str
    live: bool
    # The entry whose payment it pays back.
    undoes: int | None = None


def _beside_the_undone(recorded: Iterable[Paid]) -> Iterator[Paid]:
    """An undo pays back on the day, and in the game session, of the payment that never was."""
    undone = defaultdict[tuple[int, str, str, int], list[Paid]](list)
    for each in recorded:
        if each.undoes and (alike := undone[each.undoes, each.payee, each.payer, each.amount]):
            paid = alike.pop()
            yield each._replace(day=paid.day, session=paid.session)
            continue
        if not each.live:
            undone[each.entry, each.payer, each.payee, each.amount].append(each)
        yield each


def payments(scope: Scope) -> Iterator[Paid]:
    """Every payment in the order of its entry, undone or not, with the day on which it belongs."""
    postings = Postings(scope)
    postings.read(scope.names)
    sql = f"""SELECT entry, 0, coalesce(fell, on_day), in_session, holder, other, -amount, purpose, {postings.live}, undoes
        FROM postings JOIN entries USING (entry) WHERE {postings.so_far} AND amount < 0 ORDER BY entry, line"""
    recorded = _beside_the_undone(
        Paid._make((*row[:7], scope.purposes.get(row[0], row[7]), bool(row[8]), None if row[8] else row[9]))
        for row in scope.model.query(sql)
    )
    moved = (
        Paid(
            number, 0, move.place.day, move.place.session, *move.payment, postings.purpose(number, move), True
        )
        for number, move in postings.moved
    )
    for _, lines in groupby(merge(recorded, moved, key=itemgetter(0)), itemgetter(0)):
        yield from (each._replace(line=line) for line, each in enumerate(lines, 1))
