"""What a late entry, an amendment or an undo moves, and where each part of that belongs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.dues.debts import LOAN, REPAYMENT, Debt
from ledger.engine.view import View
from ledger.items.item import transfers_in
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.journal.steps import Step, own_day
from ledger.money.purse import payments_in
from ledger.world.heirs import MONEY, Bequest, next_bequest, next_homecoming, succession
from ledger.world.names import WORLD, Named, name_of
from projections.model.read_model import ReadModel
from projections.model.wording import days_of_payments
from projections.past.places import AMEND, Place, Rows

INHERITANCE = "inheritance"


class Move(NamedTuple):
    place: Place
    # An item's id, or MONEY.
    what: str
    giver: str
    taker: str
    # An amendment that makes it smaller has a negative one.
    amount: int
    purpose: str = ""
    # Whether it passes to an heir what the rest has given to someone who retired, or the other way.
    is_inherited: bool = False
    # Whether it takes back part of the rest, which was left owing or was set against what had been.
    is_unpaid: bool = False

    @property
    def payment(self) -> tuple[str, str, int]:
        """Who gives, who takes, and an amount above nothing."""
        return (
            (self.giver, self.taker, self.amount)
            if self.amount > 0
            else (self.taker, self.giver, -self.amount)
        )


class Amended(NamedTuple):
    """A step whose amount or count an amendment has changed."""

    place: Place
    # As it was recorded.
    step: Step
    was: int
    now: int
    is_count: bool


class SetOff(NamedTuple):
    """That much was never owed, so it belongs where the debt arose."""

    place: Place
    debt: Debt
    amount: int


class Record:
    """The campaign with all that is known of it, from which corrections are read."""

    def __init__(self, view: View, model: ReadModel) -> None:
        self.view, self.model, self.rows = view, model, Rows(model)
        self.entries: dict[int, Entry] = {}
        self._moves: dict[int, list[Move]] = {}

    def fetch(self, numbers: Iterable[int]) -> None:
        """These entries and those that they amend or undo, with few trips to the store."""
        while numbers := sorted(set(numbers) - self.entries.keys()):
            self.rows.fetch(numbers)
            self.entries.update((entry.number, entry) for entry in self.view.entries(numbers))
            numbers = [earlier for number in numbers if (earlier := self.changed_by(number))]

    def entry(self, number: int) -> Entry:
        self.fetch([number])
        return self.entries[number]

    def changed_by(self, number: int) -> int | None:
        """The entry that this one amends or undoes."""
        row = self.rows[number]
        earlier: int | None = row["corrects"] if row["action"] == AMEND else row["undoes"]
        return earlier

    def root_of(self, number: int) -> int:
        earlier = self.changed_by(number)
        return self.root_of(earlier) if earlier else number

    def moves(self, number: int) -> list[Move]:
        """For each purse, the payments among them add up to the entry's own."""
        if number not in self._moves:
            entry = self.entry(number)
            if entry.header.undoes:
                found = self._with_reclaims(entry, list(self._of_undo(entry)))
            elif entry.header.action == AMEND:
                found = self._with_reclaims(entry, list(self._of_amendment(entry)))
            else:
                found = self._as_recorded(entry)
            self._moves[number] = [each for each in found if each.amount and each.giver != each.taker]
        return self._moves[number]

    def _with_reclaims(self, entry: Entry, moves: list[Move]) -> Iterator[Move]:
        """Whoever has come back and reclaimed their inheritance is corrected directly. Meanwhile their heir had it."""
        yield from moves
        holders = sorted({who for each in moves for who in (each.giver, each.taker)})
        for who in (each.key for each in self.view.load_each(Named, holders) if each.has_returned):
            before, since = self.view.as_of(entry.number - 1), self.root_of(entry.number)
            if before.load(Named, who).retired:
                continue
            while left := next_bequest(before, who, since):
                if not ((back := next_homecoming(before, who, left.entry)) and back.reclaims):
                    break
                gone, home, since = self.rows.place(left.entry), self.rows.place(back.entry), back.entry
                gains = Counter[str]()
                for each in (each for each in moves if each.place < gone):
                    gains[each.what] += each.amount * ((each.taker == who) - (each.giver == who))
                for what, gain in gains.items():
                    yield Move(gone, what, who, left.heir, gain, INHERITANCE, is_inherited=True)
                    yield Move(home, what, left.heir, who, gain, INHERITANCE, is_inherited=True)

    def _as_recorded(self, entry: Entry) -> Iterator[Move]:
        place = self.rows.place(entry.number)
        for payment, day in zip(payments_in(entry), days_of_payments(entry), strict=True):
            yield Move(place.on(day), MONEY, *payment)
        for item, count, origin, to in transfers_in(entry):
            yield Move(place, item, origin, to, count)

    def _of_undo(self, entry: Entry) -> Iterator[Move]:
        yield from map(_reversed, self._as_recorded(self.entry(entry.header.undoes or 0)))
        for told in (step.values for step in entry.steps if step.key == "journal.carried"):
            place = self.rows.place(told["retirement"])
            yield Move(
                place, MONEY, told["payer"], told["payee"], told["amount"], INHERITANCE, is_inherited=True
            )

    def amended_steps(self, entry: Entry) -> Iterator[Amended]:
        """Amending a schedule changes each of its payments so far."""
        told = {step.key == "amend.count": step.values for step in entry.steps if step.key in _QUANTITIES}
        for row, fields in entry.facts("amend.restated"):
            number = int(row.originator_id.partition(":")[2])
            steps = self.entry(number).steps
            for at, values in fields["values"].items():
                step = steps[int(at)]
                for is_count, change in told.items():
                    if _quantity_of(step, is_count=is_count) in values:
                        place = self.rows.place(number).on(own_day(step))
                        yield Amended(place, step, change["was"], change["now"], is_count)

    def _of_amendment(self, entry: Entry) -> Iterator[Move]:
        """The entry as though it had been right, then what heirs would have had of that, and then the rest."""
        amended, here = list(self.amended_steps(entry)), self.rows.place(entry.number)
        moves = [move for each in amended for move in self._differences(each)]
        repaid = [
            move for each in amended if each.step.key == "debt.paid" for move in self._differences(each)
        ]
        moves += _netted([*self._repayments(entry), *map(_reversed, repaid)], here)
        moves += (
            Move(
                each.place,
                MONEY,
                each.debt.debtor,
                each.debt.creditor,
                each.amount,
                each.debt.purpose,
                is_unpaid=True,
            )
            for each in self.set_offs(entry)
        )
        heirs = self._heirs(entry, moves)
        yield from (*moves, *self._inherited(moves, heirs))

        def with_heirs(move: Move) -> Move:
            giver, taker = (
                [who, *(each.heir for each in heirs[who])][-1] for who in (move.giver, move.taker)
            )
            return move._replace(giver=giver, taker=taker)

        due = [_reversed(with_heirs(each)) for each in moves if each.what == MONEY]
        paid = (each for each in self._as_recorded(entry) if each.what == MONEY)
        yield from (each._replace(is_unpaid=True) for each in _netted([*due, *paid], here))

    def set_offs(self, entry: Entry) -> Iterator[SetOff]:
        """What an amendment takes off the debts that earlier amendments of the same entry left."""
        for row, told in entry.facts("debt.restated"):
            debt = self.view.as_of(entry.number - 1).load(Debt, row.originator_id.partition(":")[2])
            if self.changed_by(debt.entry) == entry.header.corrects:
                yield SetOff(self.rows.place(debt.entry), debt, debt.amount - told["amount"])

    def _repayments(self, entry: Entry) -> Iterator[Move]:
        """What had been repaid beyond a debt's right amount goes back only when the amendment is made."""
        for row, told in entry.facts("debt.repaid", "debt.refunded"):
            debt = self.view.as_of(entry.number).load(Debt, row.originator_id.partition(":")[2])
            amount = told["amount"] if row.topic == "debt.repaid" else -told["amount"]
            place = self.rows.place(entry.number)
            yield Move(place, MONEY, told["payer"], told["payee"], amount, debt.purpose or REPAYMENT)

    def _heirs(self, entry: Entry, moves: list[Move]) -> dict[str, list[Bequest]]:
        holders = {who for each in moves for who in (each.giver, each.taker)}
        if not any(each.retired or each.has_returned for each in self.view.load_each(Named, holders)):
            return {who: [] for who in holders}
        before = self.view.as_of(entry.number - 1)
        return {who: list(succession(before, who, entry.header.corrects or 0)) for who in holders}

    def _differences(self, amended: Amended) -> Iterator[Move]:
        place, (key, told), more = (
            amended.place,
            (amended.step.key, amended.step.values),
            amended.now - amended.was,
        )
        if amended.is_count:
            if key.startswith("item."):
                origin = told.get("origin", WORLD)
                yield Move(place, told["item"], origin, told.get("to", WORLD), more)
                if "into" in told:
                    yield Move(place, told["into"], WORLD, origin, more)
        elif key == "money.split":
            ways = len(told["among"])
            for payee in told["among"]:
                share = amended.now // ways - amended.was // ways
                yield Move(place, MONEY, told["payer"], payee, share, told["purpose"])
        elif key == "character.purse":
            yield Move(place, MONEY, WORLD, told["who"], more, "opening purse")
        elif key == "debt.lent":
            yield Move(place, MONEY, told["creditor"], told["debtor"], more, told["purpose"] or LOAN)
        elif "payer" in told and key != "schedule.added":
            yield Move(place, MONEY, told["payer"], told["payee"], more, self._purpose(place, key, told))

    def _purpose(self, place: Place, key: str, told: Json) -> str:
        if key == "debt.paid":
            return str(told["about"] or REPAYMENT)
        if "item" in told and not told["purpose"]:
            return name_of(self.view.as_of(place.entry), told["item"])
        return str(told["purpose"])

    def _inherited(self, moves: list[Move], heirs: dict[str, list[Bequest]]) -> list[Move]:
        passed = Counter[tuple[Place, str, str, str]]()
        for move in moves:
            for who, amount in ((move.giver, -move.amount), (move.taker, move.amount)):
                place = move.place
                for retirement, leaver, heir in heirs[who]:
                    place = max(place, self.rows.place(retirement))
                    passed[place, move.what, leaver, heir] += amount
        return [Move(*key, amount, INHERITANCE, is_inherited=True) for key, amount in passed.items()]


_QUANTITIES = ("amend.amount", "amend.count")


def _quantity_of(step: Step, *, is_count: bool) -> str | None:
    """The name of the value that amending its count, or else its amount of money, changes."""
    if step.key.startswith("item."):
        return "count" if is_count else "price"
    if step.key.startswith(("counter.", "clock.")):
        return ("value" if step.key == "clock.ticked" else "values") if is_count else None
    return None if is_count or step.key == "money.remainder" else "amount"


def _reversed(move: Move) -> Move:
    return move._replace(amount=-move.amount)


def _netted(payments: Iterable[Move], place: Place) -> Iterator[Move]:
    """One payment for each two purses."""
    totals: dict[tuple[str, str], Move] = {}
    for each in payments:
        sides = (each.taker, each.giver) if (each.taker, each.giver) in totals else (each.giver, each.taker)
        total = totals.setdefault(sides, each._replace(place=place, amount=0))
        amount = each.amount if each.giver == total.giver else -each.amount
        totals[sides] = total._replace(amount=total.amount + amount)
    return iter(totals.values())
