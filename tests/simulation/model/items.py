"""Things (G12), and secret ones (G16)."""

from collections import Counter

from tests.simulation.model.books import WORLD, require
from tests.simulation.model.money import Dealing
from tests.simulation.model.typed import belongs_to, command, cp


def secret_holdings(books):
    """By (item, holder): where secret moves and inheritances, in their order, have left the secret items."""
    found, moves, bequests = Counter(), books.every("secret move"), books.every("bequest")
    for number in sorted({*moves, *bequests}):
        if number in moves:
            item, count, giver, taker = moves[number]
            require(giver == WORLD or found[item, giver] >= count, "G12")
            found.update({(item, giver): -count, (item, taker): count})
        else:
            who, heir = bequests[number]
            for item in [item for item, holder in found if holder == who]:
                found[item, heir] += found.pop((item, who))
    return {key: count for key, count in found.items() if count and key[1] != WORLD}


def holdings(books):
    return books.every("held") | secret_holdings(books)


def held(books, item, holder):
    return holdings(books).get((item, holder), 0)


def move(books, item, count, giver, taker):
    require(giver != taker and count, "nothing moves")
    require(giver == WORLD or held(books, item, giver) >= count, "G12")
    if books.get("secret", item):
        books.facts["secret move", books.entry.number] = item, count, giver, taker
        return
    for holder, change in ((giver, -count), (taker, count)):
        if holder != WORLD:
            books.facts["held", item, holder] = held(books, item, holder) + change
            if not books.facts["held", item, holder]:
                del books.facts["held", item, holder]


def _belongs_to(books, item, *holders):
    """A secret entry's party must not tell whom it is about."""
    return belongs_to(books, *(() if books.get("secret", item) else holders))


def _known_or_new(books, name):
    return books.find(name) if name in map(books.name, books.ids("item")) else books.make("item", name)


@command("item add")
def add(books, name, to=None, count=1, secret=False):
    item, to = _known_or_new(books, name), to and books.find(to)
    if secret:
        books.facts["secret", item] = books.entry.number
    party = _belongs_to(books, item, to) if to else belongs_to(books, must_be_clear=True)
    move(books, item, int(count), WORLD, to or party)


@command("item give", "item use")
def give(books, name, source, to=WORLD, count=1, everything=False, purpose=""):
    item, giver, taker = books.find(name), books.find(source), books.find(to)
    _belongs_to(books, item, giver, taker)
    move(books, item, held(books, item, giver) if everything else int(count), giver, taker)


def _trade(books, item, count, seller, buyer, payer, payee, price):
    require(not books.get("secret", item), "G16")
    require(payer != payee, "a payment has two sides")
    move(books, item, int(count), seller, buyer)
    Dealing(payer, (payee,), cp(price), books.name(item)).make(books)


@command("item buy")
def buy(books, name, by, price, count=1, source=WORLD, purse=None):
    buyer, seller, payer = books.find(by), books.find(source), books.find(purse or by)
    belongs_to(books, seller, buyer)
    item = _known_or_new(books, name) if seller == WORLD else books.find(name)
    _trade(books, item, count, seller, buyer, payer, seller, price)


@command("item sell")
def sell(books, name, source, price, count=1, to=WORLD, purse=None):
    seller, buyer, payee = books.find(source), books.find(to), books.find(purse or source)
    belongs_to(books, seller, buyer)
    _trade(books, books.find(name), count, seller, buyer, buyer, payee, price)


@command("reveal")
def reveal(books, number):
    item = next((item for item, made in books.every("secret").items() if made == int(number)), None)
    require(item, "no such secret")
    del books.facts["secret", item]
    books.facts |= {("held", *key): count for key, count in secret_holdings(books).items() if key[0] == item}
    for entry, (moved, *_) in books.every("secret move").items():
        if moved == item:
            del books.facts["secret move", entry]
