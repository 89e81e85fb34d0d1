"""Declaring consequences, and settling them."""

from typing import NamedTuple

from ledger.consequences.consequence import Arisen, Consequence, bring_about, consequence_numbered, way_out
from ledger.consequences.wait import bind
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy, choose, within
from ledger.journal.encoding import Json
from ledger.money.purse import money, pay
from ledger.world.calendar import LAST_DAY, today
from ledger.world.names import HOLDERS, WORLD, kind_of, require
from ledger.world.sheet import Sheet

# Each kind that the GM can declare, with the terms that it must have and those that it may.
KINDS = {
    "debt": ({"amount"}, {"days"}),
    "loan": ({"amount"}, {"lend"}),
    "grudge": ({"days"}, set()),
    "attack": (set(), {"people"}),
    "gang": ({"people"}, set()),
    "story": ({"text"}, set()),
}
TERM_NAMES = {
    "amount": "amount",
    "days": "number of days",
    "people": "number of people",
    "text": "description",
    "lend": "money to hand over",
}


class Closed(NamedTuple):
    id: int
    status: str


class Repaid(NamedTuple):
    id: int
    paid: int
    owed: int


class DebtRefused(NamedTuple):
    id: int
    # The terms that it takes on, or None if it simply ends.
    became: Json | None


def _pending(decision: Decision, number: int) -> Consequence:
    consequence = consequence_numbered(decision, number)
    if consequence.closed:
        raise Refused("P11", f"Consequence {number} is no longer pending: it was {consequence.closed}.")
    if consequence.ends_on and not consequence.is_pending(today(decision)):
        raise Refused(
            "P11", f"Consequence {number} is no longer pending: it ended on day {consequence.ends_on}."
        )
    decision.side_with(consequence.party)
    return consequence


def _debt(decision: Decision, number: int) -> Consequence:
    consequence = _pending(decision, number)
    if not consequence.owed:
        raise Refused(
            "P11",
            f"Consequence {number} is not a debt.",
            way_out(decision, consequence),
            entry=consequence.entry,
        )
    return consequence


def _announce(decision: Decision, key: str, rule: str, consequence: Consequence, **values: object) -> None:
    people = {"who": consequence.who, "other": consequence.other}
    decision.announce(key, rule, id=consequence.number, terms=consequence.terms, **people, **values)


@action("consequence.add")
class Declare(Action):
    """G8. With an NPC as the other side, any kind but a loan bars the party from them (P12)."""

    kind: str
    who: str
    other: str | None = None
    amount: int | None = None
    days: int | None = None
    people: int | None = None
    text: str | None = None
    lend: bool = False

    def perform(self, decision: Decision) -> Arisen:
        decision.declared = True
        terms = self._terms()
        for ref in filter(None, (self.who, self.other)):
            require(decision, ref, *HOLDERS)
        if self.who == (self.other or WORLD):
            raise BadInput("A consequence needs two different sides.")
        decision.side_with(
            decision.load(Sheet, self.who).party or decision.load(Sheet, self.other or WORLD).party
        )
        bars = [self.other] if self.other and kind_of(self.other) == "npc" and terms["kind"] != "loan" else []
        consequence = bring_about(decision, terms, self.who, self.other, bars)
        for person in bars:
            bind(decision, person, [consequence])
        _announce(decision, "consequence.declared", "G8", consequence)
        if self.lend:
            lender = self.other or WORLD
            pay(decision, lender, self.who, terms["amount"], "a loan")
            decision.announce(
                "money.paid", payer=lender, payee=self.who, amount=terms["amount"], purpose="the loan"
            )
        return Arisen(consequence.number, terms)

    def _terms(self) -> Json:
        kind = choose(self.kind, KINDS, "kind of consequence")
        given: Json = {name: getattr(self, name) for name in ("amount", "days", "people", "text")}
        given = {name: value for name, value in given.items() if value not in (None, "")}
        needed, optional = KINDS[kind]
        named = {*given, "lend"} if self.lend else set(given)
        if missing := min(needed - named, default=None):
            raise BadInput(
                f"A consequence of the kind {kind} needs its {TERM_NAMES[missing]}.",
                Remedy("consequence.give_term", term=missing),
            )
        if spare := min(named - needed - optional - {"text"}, default=None):
            raise BadInput(
                f"A consequence of the kind {kind} takes no {TERM_NAMES[spare]}.",
                Remedy("consequence.leave_out_term", term=spare),
            )
        if self.amount is not None and self.amount <= 0:
            raise BadInput("A debt must be of more than nothing.")
        for name in given.keys() & {"days", "people"}:
            within(given[name], 1, LAST_DAY, f"The {TERM_NAMES[name]}")
        if kind == "debt" and "days" in given:
            given["if_refused"] = {"kind": "grudge", "days": given.pop("days")}
        if kind == "attack":
            given["extra_fighters"] = given.pop("people", 0)
        return {"kind": kind, **given}


@action("consequence.done")
class MarkDone(Action):
    number: int
    note: str = ""

    def perform(self, decision: Decision) -> Closed:
        consequence = _pending(decision, self.number)
        if consequence.owed or consequence.ends_on:
            hint = [way_out(decision, consequence), Remedy("consequence.waive", id=self.number)]
            decision.refuse(
                "P11",
                f"Consequence {self.number} is not one that the GM marks.",
                hint,
                entry=consequence.entry,
            )
        consequence.close("done")
        _announce(decision, "consequence.done", "P11", consequence, note=self.note)
        return Closed(self.number, "done")


@action("consequence.pay")
class PayOff(Action):
    number: int
    amount: int | None = None
    payer: str | None = None

    def perform(self, decision: Decision) -> Repaid:
        debt = _debt(decision, self.number)
        amount = debt.owed if self.amount is None else self.amount
        if amount > debt.owed:
            raise BadInput(f"Only {money(decision, debt.owed)} is owed on consequence {self.number}.")
        payer, payee = self.payer or debt.who, debt.other or WORLD
        pay(decision, payer, payee, amount, f"{debt.terms['kind']} repayment")
        debt.count_payment(amount)
        if not debt.owed:
            debt.close("paid")
        decision.announce(
            "consequence.part_paid" if debt.owed else "consequence.paid",
            "P11",
            id=self.number,
            who=debt.who,
            payer=payer,
            payee=payee,
            amount=amount,
            owed=debt.owed,
        )
        return Repaid(self.number, amount, debt.owed)


@action("consequence.refuse")
class RefuseDebt(Action):
    number: int

    def perform(self, decision: Decision) -> DebtRefused:
        debt = _debt(decision, self.number)
        _announce(decision, "consequence.refused", "P11", debt)
        if "if_refused" not in debt.terms:
            debt.close("refused")
            return DebtRefused(self.number, None)
        debt.become(debt.terms["if_refused"], today(decision))
        _announce(decision, "consequence.became", "P11", debt)
        return DebtRefused(self.number, dict(debt.terms))


@action("consequence.cancel")
class Cancel(Action):
    number: int
    why: str = ""

    def perform(self, decision: Decision) -> Closed:
        decision.declared = True
        consequence = _pending(decision, self.number)
        consequence.close("cancelled")
        _announce(decision, "consequence.cancelled", "G8", consequence, why=self.why)
        return Closed(self.number, "cancelled")
