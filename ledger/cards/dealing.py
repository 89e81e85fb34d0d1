"""The only ways that cards move. Games use these, so cards can be checked without knowing any game."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ledger.cards.pile import FORMED, MOVED, OPENED, SHUFFLED, STOCK, TOP, Pile
from ledger.chance.seeds import pick
from ledger.engine.decision import Decision
from ledger.engine.supply import LEDGER, TABLE, HiddenConflict, Impossible, Missing, Need
from ledger.engine.view import View
from ledger.errors import Refused
from ledger.journal.encoding import decode


def card_in(view: View, pile: Pile, slot: str) -> str:
    """The card that a slot holds. If it is face down, this is secret."""
    return view.secret(slot).value if slot in pile.face_down else slot


def cards_in(view: View, pile: Pile, zone: str) -> list[str]:
    return [card_in(view, pile, slot) for slot in pile.zone(zone)]


def stock_of(view: View, pile: Pile) -> list[str]:
    return pile.stock(lambda slot: view.secret(slot).value)


def fresh_pile(decision: Decision, key: str, kind: str, cards: Sequence[str] | None = None) -> Pile:
    pile = decision.rely_on(Pile, key)
    turn_up(decision, pile, pile.face_down)
    pile.form(kind, None if cards is None else list(cards))
    return pile


def draw(
    decision: Decision, pile: Pile, count: int, to: str, purpose: str, *, face_down: bool = False
) -> list[str]:
    """Draw into a zone, pinned cards first. `purpose` ends the phrase "a card for ..."."""
    pinned = [] if to == TOP else pile.zone(TOP)[:count]
    available = pile.left - (len(pile.zone(TOP)) if to == TOP else 0)
    if count > available:
        raise Refused("G5", f"{count} cannot be drawn for {purpose}: the pile has {available} left.")
    drawn = [card_in(decision, pile, slot) for slot in pinned]
    for slot in pinned:
        pile.move(slot, TOP, to)
    if not face_down:
        turn_up(decision, pile, pinned)
    for position in range(len(pinned), count):
        drawn.append(_draw_one(decision, pile, to, Need("card", purpose, position + 1, count, face_down)))
    return drawn


def _draw_one(decision: Decision, pile: Pile, to: str, need: Need) -> str:
    try:
        card = decision.supply.card(need, pile.reader)
    except Missing as missing:
        _narrow(decision, pile, missing)
        raise
    source, seed, counters = TABLE, None, None
    if card is not None:
        _check_typed(decision, pile, card, need)
    elif decision.supply.has_hidden_conflict:
        raise HiddenConflict
    else:
        stock = stock_of(decision, pile)
        hidden_pile = pile.key if need.secret or pile.face_down else None
        (position,), seed, counters = pick(decision, stock, 1, hidden_pile)
        source, card = LEDGER, stock[position]
    if need.secret:
        pile.draw(to, source, secret=decision.conceal(card), seed=seed, counters=counters)
    else:
        pile.draw(to, source, card=card, seed=seed, counters=counters)
    return card


def _narrow(decision: Decision, pile: Pile, missing: Missing) -> None:
    """Say which cards it could be. The action may yet be dropped, so what it has turned up is still secret."""
    turned_up = Counter(
        {card: _just_turned_up(decision, pile, card) for card in set(pile.cards) & _opened(decision)}
    )
    missing.unseen = pile.unseen() + turned_up
    missing.face_down = [(card, None) for card in turned_up.elements()]
    dealt_now = {secret.digest for secret in decision.secrets}
    for zone, slots in pile.zones.items():
        for slot in filter(pile.face_down.__contains__, slots):
            is_held = slot not in pile.blind and slot not in dealt_now
            missing.face_down.append((card_in(decision, pile, slot), zone if is_held else None))


def _opened(decision: Decision) -> set[str]:
    return {decode(row.state)["value"] for row in decision.events if row.topic == OPENED}


def _check_typed(decision: Decision, pile: Pile, card: str, need: Need) -> None:
    """Refuse at once what its typist can see to be impossible. What they cannot is refused when all else has passed."""
    typed_now = {secret.digest for secret in decision.secrets}
    same = [slot for slot in pile.face_down if card_in(decision, pile, slot) == card]
    unseen = pile.unseen()[card]
    if unseen + _just_turned_up(decision, pile, card) <= len(typed_now.intersection(same)):
        raise Impossible(
            f"{'That card' if need.secret else card} is not in the pile, so it cannot be {need}."
        )
    if unseen <= len(same):
        decision.supply.has_hidden_conflict = True


def _just_turned_up(decision: Decision, pile: Pile, card: str) -> int:
    """The copies that this action has shown and left out of the stock. If it is refused, nobody has seen them."""
    count = 0
    for row in decision.events:
        if row.originator_id == pile.id:
            fields = decode(row.state)
            if row.topic in (FORMED, SHUFFLED):
                count = 0
            elif row.topic == OPENED and fields["value"] == card:
                count += 1
            elif row.topic == MOVED and (fields["slot"], fields["to"]) == (card, STOCK):
                count = max(count - 1, 0)
    return count


def turn_up(decision: Decision, pile: Pile, slots: Iterable[str]) -> list[str]:
    cards = []
    for slot in list(slots):
        cards.append(card_in(decision, pile, slot))
        if slot in pile.face_down:
            pile.turn_up(slot, *decision.disclose(slot))
    return cards


def move(decision: Decision, pile: Pile, slot: str, origin: str, to: str) -> None:
    """A card that goes back to the stock is opened on the way, so that later draws can be checked."""
    if slot not in pile.zone(origin):
        raise Refused("G5", "That card is not there to be moved.")
    if to == STOCK:
        (slot,) = turn_up(decision, pile, [slot])
    pile.move(slot, origin, to)


def shuffle(decision: Decision, pile: Pile, zones: Iterable[str] | None = None) -> list[str]:
    """Return these zones (by default all) and any pinned cards to the stock, opening each card."""
    wanted = None if zones is None else {TOP, *zones}
    names = [name for name in pile.zones if wanted is None or name in wanted]
    returned = turn_up(decision, pile, [slot for name in names for slot in pile.zone(name)])
    pile.shuffle(names)
    return returned
