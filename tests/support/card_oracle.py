"""Prodigy's card play by brute force, written from the rules and sharing no code with the ledger."""

from itertools import combinations, permutations, product

from hypothesis import strategies as st

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
OTHER = {"H": "D", "D": "H", "S": "C", "C": "S"}
# Few ranks, so that ties and near misses are common.
DECK = [rank + suit for rank in ("3", "4", "6", "J", "Q", "K", "A") for suit in "CDHS"] + ["JK", "JK"]


def value(card):
    return 0 if card == "JK" else RANKS.index(card[:-1]) + 2


@st.composite
def deals(draw, most, spares=0):
    """The resisting cards, as many played cards, and some left in hand."""
    deck, count = draw(st.permutations(DECK)), draw(st.integers(1, most))
    first = next(card for card in deck if card != "JK" and value(card) < 14)
    deck.remove(first)
    return [first, *deck[: count - 1]], deck[10 : 10 + count], deck[20 : 20 + draw(st.integers(0, spares))]


def as_dealt(card):
    """A form is a card's name, suit and points raised."""
    return card, card[-1], 0


def beats(form, theirs, trump, outrank):
    card, suit, raised = form
    if card == "JK" or theirs == "JK":
        return card != "JK"
    if suit == theirs[-1] and value(card) + raised >= value(theirs):
        return True
    return suit == trump and not (outrank and theirs[-1] == trump)


def price(form, rate):
    _, suit, raised = form
    return rate * 2**raised if suit == "D" or (suit == "H" and raised) else 0


def paid(forms, pairing, rate):
    return sum(price(forms[at], rate) for at in pairing if at is not None)


def pairings(forms, theirs, rate, purse, outrank):
    """Every affordable way to set the cards."""
    able = [
        [None, *(at for at, form in enumerate(forms) if beats(form, card, theirs[0][-1], outrank))]
        for card in theirs
    ]
    for pairing in product(*able):
        used = [at for at in pairing if at is not None]
        if len(set(used)) == len(used) and paid(forms, pairing, rate) <= purse:
            yield pairing


def forms_of(card, fighters, most_doublings):
    """Each form that a card can take, with the discards and companions that it uses."""
    if card == "JK":
        yield as_dealt(card), 0, 0
        return
    for suit in (card[-1], OTHER[card[-1]]):
        for by in range(min(14 - value(card), most_doublings if suit in "HD" else fighters) + 1):
            yield (card, suit, by), (suit != card[-1]) + (by > 0 and suit in "HS"), by * (suit in "CS")


def preparations(played, spares, fighters, rate, purse):
    """Every set of forms that changes, raises and discards can reach."""
    options = [list(forms_of(card, fighters, (purse // rate).bit_length())) for card in played]
    for size in range(len(played), 0, -1):
        for kept in combinations(options, size):
            for chosen in product(*kept):
                discards, spent = (sum(each[at] for each in chosen) for at in (1, 2))
                given_up = len(played) - size
                if spent <= fighters and given_up <= discards <= given_up + len(spares):
                    yield [each[0] for each in chosen], spent, discards


def cheapest_win(theirs, played, spares, fighters, rate, purse, outrank):
    """Money, companions and discards, or None."""
    return min(
        (
            (paid(forms, range(len(forms)), rate), spent, discards)
            for forms, spent, discards in preparations(played, spares, fighters, rate, purse)
            if len(forms) == len(theirs)
            and paid(forms, range(len(forms)), rate) <= purse
            and any(
                all(
                    beats(form, card, theirs[0][-1], outrank)
                    for form, card in zip(order, theirs, strict=True)
                )
                for order in permutations(forms)
            )
        ),
        default=None,
    )


def after_spades(forms, theirs, pairing, gone=frozenset(), acted=frozenset()):
    """The undefeated cards after each choice that the player could make, as the post has it."""
    undefeated = [card for card, at in zip(theirs, pairing, strict=True) if at is None or at in gone]
    spade = max(
        (card for card in undefeated if card[-1] == "S" and card not in acted), key=value, default=None
    )
    if spade is None:
        yield undefeated
        return
    count, under = {11: (2, 11), 12: (3, 12), 13: (4, 12), 14: (99, 99)}.get(value(spade), (1, value(spade)))
    eligible = [
        at
        for at, (card, _, by) in enumerate(forms)
        if at not in gone and card != "JK" and value(card) + by < under
    ]
    for taken in combinations(eligible, min(count, len(eligible))):
        yield from after_spades(forms, theirs, pairing, gone | set(taken), acted | {spade})


def harm(undefeated):
    reds = [value(card) for card in undefeated if card[-1] in "HD"]
    repeated = max(reds, default=0) if "AS" in undefeated else 0
    return repeated + sum(value(card) for card in undefeated if card[-1] != "S")


def least_harm(theirs, played, spares, fighters, rate, purse, outrank):
    return min(
        harm(undefeated)
        for forms, _, _ in preparations(played, spares, fighters, rate, purse)
        for pairing in pairings(forms, theirs, rate, purse, outrank)
        for undefeated in after_spades(forms, theirs, pairing)
    )
