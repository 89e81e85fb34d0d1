"""Payments and splits (G2)."""

from typing import NamedTuple

from tests.simulation.model import story
from tests.simulation.model.books import require
from tests.simulation.model.typed import belongs_to, command, cp


class Dealing(NamedTuple):
    """An amount that one pays to one or several, and that can be amended."""

    payer: str
    payees: tuple
    amount: int
    purpose: str
    # The debt that it lends or repays.
    debt: int | None = None

    @property
    def share(self):
        return self.amount // len(self.payees)

    def make(self, books):
        books.facts["dealing", books.entry.number] = self
        for payee in self.payees:
            books.pay(self.payer, payee, self.share, self.purpose)


def at_the_table(books, party):
    session = books.get("under way", party)
    playing = [pc for pc in books.ids("pc") if books.party_of(pc) == party and not books.get("retired", pc)]
    return [pc for pc in playing if not books.get("absent", session, pc)]


def present(books):
    """G13: whom an award or a split goes to when it names nobody."""
    party, (unit, number) = belongs_to(books, must_be_clear=True), books.entry.happened or ("", None)
    then = books
    if unit == "day" or (unit and books.get("session", number).party == party):
        then = books.as_it_stood(story.place_of(books, books.entry).after)
    if not any(then.party_of(pc) == party and not then.get("retired", pc) for pc in then.ids("pc")):
        then = books
    pcs = [pc for pc in at_the_table(then, party) if books.kind(pc)]
    require(pcs, "nobody is present")
    books.entry.names.update(pcs)
    return pcs


@command("pay")
def pay(books, payer, payee, amount, purpose=""):
    payer, payee = books.find(payer), books.find(payee)
    require(payer != payee, "a payment has two sides")
    belongs_to(books, payer, payee)
    Dealing(payer, (payee,), cp(amount), purpose).make(books)


@command("split")
def split(books, payer, amount, *payees, purpose=""):
    payer, payees = books.find(payer), [books.find(each) for each in payees]
    belongs_to(books, payer, *payees, must_be_clear=not payees)
    dealing = Dealing(payer, tuple(payees or present(books)), cp(amount), purpose)
    require(dealing.share and dealing.payees != (payer,), "nothing is shared")
    require(books.can_pay(payer, dealing.amount) == dealing.amount, "G2")
    dealing.make(books)
