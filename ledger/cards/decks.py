"""The GM's own decks, for whatever no game's rules cover."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ledger.cards.card_parser import CUSTOM, DECKS, phrases
from ledger.cards.dealing import card_in, draw, fresh_pile, move, shuffle, stock_of, turn_up
from ledger.cards.pile import DRAWN, MOVED, OPENED, STOCK, TOP, Pile
from ledger.cards.texts import CardTexts
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.supply import HiddenConflict
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy, choose, within
from ledger.journal.entry import Entry
from ledger.world.names import HOLDERS, LONGEST_NAME, add_named, name_of, require

TABLE, DISCARDS, REMOVED = "table", "discards", "removed"
# A card only passes through this zone, and is then no longer one of the deck's.
GONE = "gone"
MOST_AT_ONCE = 1000

# A zone, and a card there: its name, or its digest if it is face down.
Spot = tuple[str, str]


class DeckMade(NamedTuple):
    name: str
    left: int


class DeckImported(NamedTuple):
    name: str
    kind: str
    left: int


class Drawn(NamedTuple):
    cards: list[str]
    face_down: int
    left: int


class Shown(NamedTuple):
    cards: list[str]
    left: int


class Shuffled(NamedTuple):
    returned: list[str]
    left: int


def deck_pile(view: View, deck: str) -> Pile:
    require(view, deck, "deck")
    return view.rely_on(Pile, deck)


def check_name(card: str) -> None:
    within(len(card), 1, LONGEST_NAME, "The length of a card's name")
    if phrases(card) != [card]:
        raise BadInput(
            f'"{card}" cannot be a card\'s name, since commas, semicolons and bars part the cards in a list.'
        )


def seen_in_hand(pile: Pile, holder: str) -> list[str]:
    """G11: the slots of a PC's hand whose cards their player may see."""
    return [slot for slot in pile.zone(holder) if slot not in pile.blind]


def locate(
    view: View,
    deck: str,
    cards: Sequence[str],
    holder: str | None,
    to: str | None,
    *,
    among: Collection[str] | None = None,
) -> tuple[Spot, ...]:
    """Where these cards are, among those that could go to `to`; with no cards, all that `holder` has."""
    pile = deck_pile(view, deck)
    zones = [holder] if holder else [zone for zone in pile.zones if zone not in (TOP, to)]
    if to not in (STOCK, REMOVED, GONE):
        zones = [zone for zone in zones if zone != REMOVED]
    spots = [(zone, slot) for zone in zones for slot in pile.zone(zone) if among is None or slot in among]
    if not cards:
        if not holder:
            raise BadInput("No card was named.", Remedy("deck.name_cards"))
        if not spots:
            blind = ", but for any dealt blind" if pile.zone(holder) else ""
            raise Refused("G5", f"{name_of(view, holder)} holds no card of that deck{blind}.")
        return tuple(spots)
    seen = [spot for spot in spots if among is not None or spot[1] not in pile.face_down]
    unseen = [spot for spot in spots if spot not in seen]
    found = [_take_seen(view, pile, seen, card, face_down=to is None) for card in cards]
    sought = [card for card, spot in zip(cards, found, strict=True) if spot is None]
    from_stock = to in (REMOVED, GONE) and not holder
    _check_possible(view, pile, sought, len(unseen) + (pile.left - len(pile.zone(TOP)) if from_stock else 0))
    # Only from here on is anything secret looked at.
    if sought and from_stock:
        unseen += [(STOCK, card) for card in stock_of(view, pile)]
    return tuple(
        spot or _take_unseen(view, pile, unseen, card) for card, spot in zip(cards, found, strict=True)
    )


def _take_seen(view: View, pile: Pile, spots: list[Spot], card: str, *, face_down: bool) -> Spot | None:
    """Of a card that lies both ways up, the one that is or is not `face_down`."""
    matches = [spot for spot in spots if card_in(view, pile, spot[1]) == card]
    if len({zone for zone, _ in matches}) > 1:
        raise BadInput(f"There is more than one {card} in play.", Remedy("deck.say_whose"))
    if not matches:
        return None
    spot = min(matches, key=lambda spot: (spot[1] in pile.face_down) != face_down)
    spots.remove(spot)
    return spot


def _check_possible(view: View, pile: Pile, sought: Sequence[str], places: int) -> None:
    """Refuse the cards that everyone can tell are not among that many unseen ones."""
    unseen = pile.unseen()
    for position, card in enumerate(sought):
        if position >= places or not unseen[card]:
            raise Refused(
                "G5", f"{card} is not there to be moved.", Remedy("deck.show", deck=name_of(view, pile.key))
            )
        unseen[card] -= 1


def _take_unseen(view: View, pile: Pile, spots: list[Spot], card: str) -> Spot:
    found: Iterable[Spot] = (spot for spot in spots if card_in(view, pile, spot[1]) == card)
    if recorded := view.on_trust(slot for _, slot in spots if slot in pile.face_down):
        found = _as_recorded(view, pile, recorded, spots, list(found))
    for spot in found:
        spots.remove(spot)
        return spot
    raise HiddenConflict


def _as_recorded(view: View, pile: Pile, recorded: Entry, spots: list[Spot], found: list[Spot]) -> list[Spot]:
    """An unopened card could be the one that is named, so it is if the entry moves it next."""
    unopened = [spot for spot in spots if spot[1] in pile.face_down and view.on_trust([spot[1]])]
    coming = [
        fields.get("slot") or fields["secret"]
        for row, fields in recorded.facts(MOVED, OPENED)
        if row.originator_id == pile.id and row.originator_version > pile.version
    ]
    moved = [spot for slot in coming for spot in (*found, *unopened) if spot[1] == slot]
    from_stock = [spot for spot in found if spot[0] == STOCK]
    drawn = {fields.get("card") for _, fields in recorded.facts(DRAWN)}
    return [spot for spot in from_stock if spot[1] in drawn] or moved


@action("deck.new")
class NewDeck(Action):
    name: str
    kind: str = "standard"

    def perform(self, decision: Decision) -> DeckMade:
        deck = add_named(decision, "deck", self.name)
        kind = choose(self.kind, (*DECKS, CUSTOM), "kind of deck")
        pile = fresh_pile(decision, deck, kind, () if kind == CUSTOM else None)
        decision.announce("deck.made", deck=deck, size=pile.left)
        return DeckMade(name_of(decision, deck), pile.left)


@action("deck.import")
class ImportDeck(Action):
    """`kind` is one of DECKS if every card is of that kind, and otherwise CUSTOM."""

    name: str
    cards: tuple[str, ...]
    kind: str = CUSTOM
    texts: tuple[tuple[str, str], ...] = ()

    def perform(self, decision: Decision) -> DeckImported:
        within(len(self.cards), 1, MOST_AT_ONCE, "The number of cards in a deck")
        kind = choose(self.kind, (*DECKS, CUSTOM), "kind of deck")
        for card in self.cards:
            check_name(card)
            if card not in DECKS.get(kind, self.cards):
                raise BadInput(f'"{card}" cannot be a card of a {kind} deck.')
        deck = add_named(decision, "deck", self.name)
        pile = fresh_pile(decision, deck, kind, self.cards)
        if self.texts:
            decision.rely_on(CardTexts, deck).write(dict(self.texts))
        decision.announce("deck.made", deck=deck, size=pile.left)
        return DeckImported(name_of(decision, deck), kind, pile.left)


@action("deck.draw")
class Draw(Action):
    deck: str
    count: int = 1
    to: str = TABLE
    face_down: bool = False
    blind: bool = False
    # Others who get as many, each in turn.
    also: tuple[str, ...] = ()
    purpose: str = ""

    def perform(self, decision: Decision) -> Drawn:
        pile = deck_pile(decision, self.deck)
        hands = {
            to: "the table" if to == TABLE else require(decision, to, *HOLDERS).name
            for to in (self.to, *self.also)
        }
        if len(hands) <= len(self.also):
            raise BadInput("The same hand is named twice.", "Give a larger count instead.")
        within(self.count, 1, MOST_AT_ONCE, "The number of cards")
        cards = []
        for to, whom in hands.items():
            cards += draw(decision, pile, self.count, to, self.purpose or whom, face_down=self.face_down)
            slots = pile.zone(to)[-self.count :]
            if self.blind:
                pile.keep_from_holder([slot for slot in slots if slot in pile.face_down])
            decision.announce(
                "deck.drew",
                deck=self.deck,
                to=to,
                cards=slots,
                **({"purpose": self.purpose} if self.purpose else {}),
            )
        shown = [] if self.face_down else cards
        return Drawn(shown, len(cards) - len(shown), pile.left)


@action("deck.peek")
class Peek(Action):
    deck: str
    count: int = 1
    openly: bool = False

    def perform(self, decision: Decision) -> Drawn:
        pile = deck_pile(decision, self.deck)
        unseen = within(self.count, 1, MOST_AT_ONCE, "The number of cards") - len(pile.zone(TOP))
        draw(decision, pile, max(unseen, 0), TOP, "the peek", face_down=not self.openly)
        if self.openly:
            turn_up(decision, pile, pile.zone(TOP)[: self.count])
        slots = pile.zone(TOP)[: self.count]
        decision.announce("deck.peeked", deck=self.deck, cards=slots)
        shown = [slot for slot in slots if slot not in pile.face_down]
        return Drawn(shown, len(slots) - len(shown), pile.left)


@action("deck.move")
class MoveCards(Action):
    """To the stock, the discards, a hand, out of play or out of the deck. Only a card passed to a hand stays face down."""

    deck: str
    spots: tuple[Spot, ...]
    to: str

    def perform(self, decision: Decision) -> Shown:
        pile = deck_pile(decision, self.deck)
        to_a_hand = self.to not in (STOCK, DISCARDS, REMOVED, GONE)
        if to_a_hand and self.to != TABLE:
            require(decision, self.to, *HOLDERS)
        moved = []
        for origin, slot in self.spots:
            if origin == STOCK:
                self._take_from_stock(decision, pile, slot)
            else:
                if not to_a_hand and slot in pile.zone(origin):
                    (slot,) = turn_up(decision, pile, [slot])
                move(decision, pile, slot, origin, self.to)
            if self.to == GONE:
                pile.drop(slot, GONE)
            moved.append(slot)
        decision.announce(
            "deck.passed" if to_a_hand else f"deck.to_{self.to}", deck=self.deck, cards=moved, to=self.to
        )
        return Shown([slot for slot in moved if slot not in pile.face_down], pile.left)

    def _take_from_stock(self, decision: Decision, pile: Pile, card: str) -> None:
        if card not in stock_of(decision, pile):
            raise Refused("G5", f"{card} is not in the pile.")
        pile.draw(self.to, "chosen", card=card)


@action("deck.reveal")
class Reveal(Action):
    deck: str
    spots: tuple[Spot, ...]

    def perform(self, decision: Decision) -> Shown:
        pile = deck_pile(decision, self.deck)
        cards = turn_up(decision, pile, [slot for _, slot in self.spots if slot in pile.face_down])
        if not cards:
            raise Refused("G5", "None of those cards is face down.")
        decision.announce("deck.revealed", deck=self.deck, cards=cards)
        return Shown(cards, pile.left)


@action("deck.shuffle")
class Shuffle(Action):
    deck: str
    everything: bool = False

    def perform(self, decision: Decision) -> Shuffled:
        pile = deck_pile(decision, self.deck)
        zones = [zone for zone in pile.zones if zone != REMOVED] if self.everything else [DISCARDS]
        returned = shuffle(decision, pile, zones)
        decision.announce("deck.shuffled", deck=self.deck, returned=len(returned), left=pile.left)
        return Shuffled(returned, pile.left)
