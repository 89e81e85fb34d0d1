"""Things (G12), and secret ones (G16)."""

from collections import Counter

from tests.simulation.model.books import WORLD, Change, require
from tests.simulation.model.money import Dealing
from tests.simulation.model.placed import Part, with_heirs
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


def contents(books, holder):
    return {item: count for (item, who), count in books.every("held").items() if who == holder}


def counters_on(books, item):
    return [counter for counter, holder in books.every("value") if holder == item]


def require_single(books, item):
    require(sum(count for (each, _), count in books.every("held").items() if each == item) == 1, "G12")


def _packed(books, item, holder, taker):
    """The holder's containers with some of the item in them, in the order that each first had any."""
    found = [who for each, who in books.every("held") if each == item and who != taker]

    def first_had(who):
        return min(
            it.number
            for it in books.entries.values()
            if ("held", item, who) in it.changes or it is books.entry
        )

    return sorted((who for who in found if holder in books.around(who)[1:]), key=first_had)


def _change(books, item, holder, by):
    if holder != WORLD:
        books.facts["held", item, holder] = held(books, item, holder) + by
        if not books.facts["held", item, holder]:
            del books.facts["held", item, holder]


def _empty(books, item):
    for counter in counters_on(books, item):
        del books.facts["value", counter, item]
        books.facts.pop(("own most", counter, item), None)
    for inner, count in contents(books, item).items():
        _change(books, inner, item, -count)
        _empty(books, inner)


def move(books, item, count, giver, taker):
    require(giver != taker and count, "nothing moves")
    if books.get("secret", item):
        require(giver == WORLD or held(books, item, giver) >= count, "G12")
        books.facts["secret move", books.entry.number] = item, count, giver, taker
        return
    if books.kind(taker) == "item":
        require_single(books, taker)
        require(item not in books.around(taker), "it would be inside itself")
    left = count
    if giver == WORLD:
        require(not (contents(books, item) or counters_on(books, item)), "it is one of a kind")
    else:
        for holder in (giver, *_packed(books, item, giver, taker)):
            taken = min(left, held(books, item, holder))
            _change(books, item, holder, -taken)
            left -= taken
        require(not left, "G12")
    _change(books, item, taker, count)
    if taker == WORLD:
        _empty(books, item)


def hand(books, item, count, giver, taker):
    """A move whose count can be amended."""
    move(books, item, count, giver, taker)
    if not books.get("secret", item):
        books.facts["handed", books.entry.number] = count, ((item, giver, taker),)


def amend(books, number, count):
    was, moves = books.get("handed", number)
    require(count != was, "nothing changes")
    books.facts["handed", number] = count, moves
    for item, *sides in moves:
        sides = [books.successor(who, number) for who in sides]
        if sides[0] != sides[1]:
            move(books, item, abs(count - was), *(sides if count > was else reversed(sides)))
    books.entry.parts = with_heirs(books, [Part(number, None, *each, count - was) for each in moves])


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
    hand(books, item, int(count), WORLD, to or party)


@command("item give", "item use")
def give(books, name, source, to=WORLD, count=1, everything=False, purpose=""):
    item, giver, taker = books.find(name), books.find(source), books.find(to)
    _belongs_to(books, item, giver, taker)
    there = sum(held(books, item, who) for who in (giver, *_packed(books, item, giver, taker)))
    hand(books, item, there if everything else int(count), giver, taker)


@command("item identify")
def identify(books, name, right_name, source, count=1):
    item, holder, count = books.find(name), books.find(source), int(count)
    into = _known_or_new(books, right_name)
    require(into != item, "nothing changes")
    belongs_to(books, holder)
    move(books, into, count, WORLD, holder)
    for inner, many in contents(books, item).items():
        move(books, inner, many, item, into)
    for counter in counters_on(books, item):
        require_single(books, into)
        for kind in ("value", "own most"):
            if (kind, counter, item) in books.facts:
                books.facts[kind, counter, into] = books.facts[kind, counter, item]
        books.entry.counted.append(Change(counter, into, "keep", None, books.get("value", counter, into)[0]))
    move(books, item, count, holder, WORLD)
    books.facts["handed", books.entry.number] = count, ((item, holder, WORLD), (into, WORLD, holder))


def _trade(books, item, count, seller, buyer, payer, payee, price):
    require(not books.get("secret", item), "G16")
    payer, payee = books.owner(payer), books.owner(payee)
    require(payer != payee, "a payment has two sides")
    hand(books, item, int(count), seller, buyer)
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
