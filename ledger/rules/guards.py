"""The guards that hold however a thing is done: on a payment, on an item's move, and on a new character."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from ledger.engine.action import Action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Overrulable, Unusable
from ledger.items.item import ITEM, Item, Transfer, carried_by, owner_of, transfers_among, transfers_in
from ledger.journal.encoding import Json, decode
from ledger.journal.entry import Entry
from ledger.journal.row import EventRow
from ledger.money.purse import DEBITED, Payment, payments_in
from ledger.rules.book import DEEDS, RuleFile
from ledger.rules.expressions import Evaluator
from ledger.rules.objection import Objection, Unmet
from ledger.rules.rewinding import Rewinder
from ledger.rules.values import Money
from ledger.world.names import PEOPLE, WORLD, kind_of, name_of
from ledger.world.sheet import Sheet

# For each guard, each time that it is asked.
MOST_OPERATIONS = 5000
AMEND = "amend.entry"


class Deed(NamedTuple):
    """Something that was done, as if by the command `on` with these values."""

    on: str
    values: Json


def refusal_by(view: View, party: str, file: RuleFile, guard: Json, values: Json) -> Overrulable | None:
    """A guard that cannot be worked out is not met. One with no rule id of its own has its file's name."""
    rule = guard.get("rule", file.key)
    try:
        words = Evaluator(view, party, MOST_OPERATIONS, file.document).objection(guard, values)
    except Unusable:
        raise
    except BadInput as error:
        return Overrulable(rule, f"A guard on {guard['on']} cannot be worked out. {error.message}")
    return None if words is None else Unmet(rule, words)


def objections(
    decision: Decision, action: Action, rewinder: Rewinder, files: Sequence[RuleFile], start: int
) -> Iterator[Objection]:
    """To the entry's events from that place on. A guard sees the campaign as it was just before the deed."""
    view = View(decision.timeline)
    guards = [(file, guard) for file in files for guard in file.each("guards") if guard["on"] in DEEDS]
    reader = DeedReader(decision, action, rewinder, {guard["on"] for _, guard in guards})
    for place in range(start, len(decision.events)):
        for deed in reader.deeds_at(place):
            with rewinder.at(place):
                refusals = [
                    refusal_by(view, decision.party, file, guard, deed.values)
                    for file, guard in guards
                    if guard["on"] == deed.on
                ]
            if refusal := next(filter(None, refusals), None):
                yield Objection(refusal, place)
                break


def payment_in(row: EventRow) -> Payment:
    return Payment(row.originator_id.partition(":")[2], **decode(row.state))


class DeedReader:
    def __init__(self, decision: Decision, action: Action, rewinder: Rewinder, guarded: set[str]) -> None:
        self.decision, self.rewinder, self.guarded = decision, rewinder, guarded
        self.view = View(decision.timeline)
        self.action_amount = vars(action).get("amount", 0)
        self.amended = decision.call.corrects if action.NAME == AMEND else None

    def deeds_at(self, place: int) -> list[Deed]:
        row = self.decision.events[place]
        kind, _, key = row.originator_id.partition(":")
        if row.topic == DEBITED and "pay" in self.guarded:
            return list(self._payment(payment_in(row)))
        if kind == "named" and row.originator_version == 1 and kind_of(key) in PEOPLE:
            return [self._character(key, place)] if f"{kind_of(key)} add" in self.guarded else []
        if any(each.startswith(ITEM) for each in self.guarded):
            return [deed for moved in transfers_among([row]) for deed in self._move(moved, place)]
        return []

    def _as_amended(
        self, first: Sequence[Any], later: Sequence[Any], moved: tuple[str, str, int]
    ) -> tuple[str, str, int]:
        """G15: an amendment moves only a difference, but a guard sees the whole as it now stands.

        Each move is from one holder to another, of some amount.
        """
        sides = {*moved[:2]}
        original = max(
            (each for each in first if {*each[:2]} == sides), key=lambda each: each[2], default=None
        )
        if original is None:
            return moved
        since = (each for each in (*later, moved) if {*each[:2]} == sides)
        more = sum(each[2] if each[0] == original[0] else -each[2] for each in since)
        return original[0], original[1], original[2] + more

    def _amendments(self, number: int) -> list[Entry]:
        later = (each for each in self.view.linked("corrects", number) if self.view.undone_by(each) is None)
        return [each for each in self.view.entries(later) if each.header.action == AMEND]

    def _payment(self, payment: Payment) -> Iterator[Deed]:
        payer, payee, amount = payment[:3]
        if self.amended:
            later = [each for entry in self._amendments(self.amended) for each in payments_in(entry)]
            first = payments_in(self.view.entry(self.amended))
            payer, payee, amount = self._as_amended(first, later, (payer, payee, amount))
            # One difference makes up for all of a schedule's payments so far, and each is now of the new amount.
            for step in self.view.entry(self.amended).steps:
                if step.key == "schedule.added":
                    payer, payee, amount = step.values["payer"], step.values["payee"], self.action_amount
        if amount > 0:
            sides = {"payer": name_of(self.view, payer), "payee": name_of(self.view, payee)}
            yield Deed("pay", sides | {"amount": Money(amount), "purpose": payment.purpose})

    def _move(self, moved: Transfer, place: int) -> Iterator[Deed]:
        view, (item, count, origin, to) = self.view, moved
        if self.amended:
            first, *later = (
                [(each.origin, each.to, each.count) for each in transfers_in(entry) if each.item == item]
                for entry in (view.entry(self.amended), *self._amendments(self.amended))
            )
            origin, to, count = self._as_amended(first, [*chain(*later)], (origin, to, count))
        told = [step for step in self.decision.steps if step.values.get("item") == item]
        step = next((each for each in reversed(told) if each.values.get("count") == moved.count), None)
        with self.rewinder.at(place):
            origin, to = owner_of(view, origin), owner_of(view, to)
            things = [(item, count), *((each.item, each.count) for each in carried_by(view, item))]
        if origin == to or count <= 0:
            return
        for thing, many in things:
            described = view.load(Item, thing)
            values = {
                "name": name_of(view, thing),
                "count": many,
                "everything": False,
                "origin": name_of(view, origin),
                "to": name_of(view, to),
                "value": Money(described.value or 0),
                "note": described.note,
                "purpose": step.values.get("purpose", "") if step else "",
            }
            for on in _commands_like(origin, to, step.key if step else ""):
                yield Deed(on, values)

    def _character(self, ref: str, place: int) -> Deed:
        sheet = self.view.load(Sheet, ref)
        paid = (payment_in(row) for row in self.decision.events[place:] if row.topic == DEBITED)
        values = {
            **dict.fromkeys(DEEDS["pc add"]),
            **sheet.details,
            "name": name_of(self.view, ref),
            "skill": [f"{name}={tier}" for name, tier in sheet.skills.items()],
            "field": [[name, text] for name, text in sheet.fields.items()],
            "purse": Money(sum(each.amount for each in paid if each.payee == ref)),
        }
        return Deed(f"{kind_of(ref)} add", values)


def _commands_like(origin: str, to: str, told_as: str) -> tuple[str, ...]:
    """A thing that is sold is handed over, and not used up. One given to the world, or gone with its bag, is both."""
    if origin == WORLD:
        return ("item add",)
    if told_as == "item.identified":
        return ()
    if to != WORLD or told_as == "item.sold":
        return ("item give",)
    return ("item give", "item use") if told_as in ("item.given", "item.lost") else ("item use",)
