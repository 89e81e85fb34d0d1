"""Amendments (G15)."""

from collections import Counter

from tests.simulation.model import counters, debts, items
from tests.simulation.model.books import require
from tests.simulation.model.placed import MONEY, Owing, Part, with_heirs
from tests.simulation.model.typed import command, cp


@command("amend")
def amend(books, number, amount=None, purpose=None, owe=False, count=None, which=None):
    """What is to move is all that the entry should have moved, less all that it was taken to have."""
    number = books.entry.amends = int(number)
    require(books.is_live(number), "it is undone")
    books.entry.party = books.entry.party or books.entries[number].party
    if count:
        (items if books.get("handed", number) else counters).amend(books, number, int(count))
        return
    if which or books.get("scheduled", number):
        _move(books, number, _rescheduled(books, number, cp(amount), which and int(which)), owe)
        books.entry.parts = with_heirs(books, books.entry.parts)
        return
    dealing = books.get("dealing", number)
    if purpose:
        require(dealing and dealing.purpose != purpose, "nothing changes")
        books.facts["purpose", number] = purpose
        books.facts["dealing", number] = dealing._replace(purpose=purpose)
        return
    began, was = books.get("owing", number) or (None, dealing and dealing.amount)
    require(dealing or began, "it has no amount")
    debt, amount = began or dealing.debt, cp(amount)
    require(amount != was, "nothing changes")
    require(began or not debt or amount - was <= books.get("debt", debt).owed, "less was owed")
    before, repaid = _moved(books, number, debt), _repayments(books, debt) if debt else {}
    if dealing:
        books.facts["dealing", number] = dealing._replace(amount=amount)
        require(books.get("dealing", number).share, "too little to share")
    if began:
        books.facts["owing", number] = debt, amount
        debts.change(books, debt, amount=books.get("debt", debt).amount + amount - was)
    if debt:
        debts.change(books, debt, paid=sum(_repayments(books, debt).values()))
    differences = _moved(books, number, debt)
    differences.subtract(before)
    parts, refunds = [], Counter(_repayments(books, debt) if debt else {})
    refunds.subtract(repaid)
    for payee in dealing.payees if dealing else ():
        more = books.get("dealing", number).share - dealing.share
        parts.append(Part(number, None, MONEY, dealing.payer, payee, more, dealing.purpose))
        if debt and not began:
            refunds[dealing.payer, payee, dealing.purpose] -= more
    if debt:
        books.entry.owings = [Owing(number, None, debt, "amount" if began else "paid", amount - was)]
    _move(books, number, differences, owe)
    books.entry.parts = with_heirs(books, [*parts, *_now(books, refunds), *books.entry.parts])


def _now(books, refunds):
    """What goes back of a debt's repayments does so only when the amendment is made."""
    return [
        Part(books.entry.number, None, MONEY, *key[:2], more, key[2]) for key, more in refunds.items() if more
    ]


def _rescheduled(books, number, amount, which):
    """The differences from one payment's amount, or from a schedule's and so from all its payments'."""
    differences, more_owed = Counter(), Counter()
    if which:
        was, meant = books.get("fallen", number)[which - 1].amount, [(number, which - 1)]
    else:
        id_ = books.get("scheduled", number)
        was = books.get("schedule", id_).amount
        books.facts["schedule", id_] = books.get("schedule", id_)._replace(amount=amount)
        meant = [
            (entry, at)
            for entry, fallen in sorted(books.every("fallen").items())
            for at, each in enumerate(fallen)
            if each.schedule == id_ and not each.alone
        ]
    require(amount != was, "nothing changes")
    for entry, at in meant:
        fallen = list(books.get("fallen", entry))
        each = fallen[at] = fallen[at]._replace(amount=amount, alone=bool(which))
        books.facts["fallen", entry] = tuple(fallen)
        if each.debt:
            more_owed[each.debt] += amount - was
            books.entry.owings.append(Owing(entry, each.day, each.debt, "amount", amount - was))
        else:
            schedule = books.get("schedule", each.schedule)
            differences[schedule.payer, schedule.payee, schedule.purpose] += amount - was
            books.entry.parts.append(
                Part(entry, each.day, MONEY, *schedule[:2], amount - was, schedule.purpose)
            )
    for debt, more in more_owed.items():
        before = _repayments(books, debt)
        debts.change(books, debt, amount=books.get("debt", debt).amount + more)
        debts.change(books, debt, paid=_repayments(books, debt).total())
        refunds = _repayments(books, debt)
        refunds.subtract(before)
        differences.update(refunds)
        books.entry.parts += _now(books, refunds)
    return differences


def _move(books, number, differences, owe):
    """Nobody is short of what the same amendment is about to pay them."""
    left = [
        (*(sides if difference > 0 else sides[::-1]), abs(difference), purpose)
        for sides, (difference, purpose) in _netted(books, number, differences).items()
        if difference
    ]
    while left:
        payees = [each[1] for each in left]
        able = [it for it in left if it[0] not in payees or books.can_pay(it[0], it[2]) == it[2]]
        left.remove(payment := (able or left)[0])
        _settle(books, number, *payment, owe)


def _repayments(books, number):
    """By (payer, payee, purpose), what counts towards a debt: the earliest repayments, as far as its amount goes."""
    debt, counted = books.get("debt", number), Counter()
    several = [(entry, each) for entry, paid in books.every("repayments").items() for each in paid]
    for entry, each in sorted([*books.every("dealing").items(), *several]):
        if each.debt == number and entry != debt.entry:
            counted[each.payer, *each.payees, each.purpose] += min(each.amount, debt.amount - counted.total())
    return counted


def _moved(books, number, debt):
    """By (payer, payee, purpose), the money of an entry and of its debt's repayments, as they stand."""
    moved, dealing = Counter(), books.get("dealing", number)
    if dealing and books.entries[number].command != "debt pay":
        moved.update({(dealing.payer, payee, dealing.purpose): dealing.share for payee in dealing.payees})
    if debt:
        moved.update(_repayments(books, debt))
    return moved


def _netted(books, number, differences):
    """One (amount, purpose) for each two purses, with heirs in place of the retired."""
    net = {}
    for (*sides, purpose), amount in differences.items():
        payer, payee = (books.successor(who, number) for who in sides)
        if (payee, payer) in net:
            payer, payee, amount = payee, payer, -amount
        if amount and payer != payee:
            earlier, purpose = net.get((payer, payee), (0, purpose))
            net[payer, payee] = earlier + amount, purpose
    return net


def _settle(books, number, payer, payee, amount, purpose, owe):
    """What an earlier amendment left owing the other way, and was never paid, is not paid back."""
    for id_, debt in sorted(books.every("debt").items()):
        sides = [books.successor(who, debt.entry) for who in (debt.debtor, debt.creditor)]
        if debt.left_by == number and sides == [payee, payer]:
            unpaid = min(amount, debt.amount - debt.paid)
            debts.change(books, id_, amount=debt.amount - unpaid)
            amount -= unpaid
            if unpaid:
                # That much was never owed.
                books.entry.parts.append(
                    Part(debt.entry, None, MONEY, debt.debtor, debt.creditor, unpaid, debt.purpose)
                )
                books.entry.owings.append(Owing(debt.entry, None, id_, "amount", -unpaid))
    covered = books.can_pay(payer, amount) if owe else amount
    books.pay(payer, payee, covered, purpose)
    if covered < amount:
        debts.owe(books, payer, payee, amount - covered, purpose, left_by=number)
