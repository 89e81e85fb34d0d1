"""Where the cards of the GM's own decks are."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ledger.cards.dealing import card_in, cards_in
from ledger.cards.decks import DISCARDS, REMOVED, TABLE, seen_in_hand
from ledger.cards.pile import TOP, Pile
from ledger.cards.texts import CardTexts
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.values import Inline
from ledger.world.names import everyone, name_of
from projections.documents.answer import Answer
from projections.documents.blocks import Cards, either, lined_up, section, titled, under
from projections.documents.layouts import face, row
from projections.documents.templates import say
from projections.documents.text import Words, card, plain
from projections.engine.audience import Audience
from projections.engine.formatting import named

ZONES = {TOP: "On top", TABLE: "On the table", DISCARDS: "Discards", REMOVED: "Removed"}


class Zone(NamedTuple):
    cards: list[str]
    face_down: int
    # Those of the face-down cards that the audience may see, if it may see any here.
    hidden: list[str] | None = None


class DeckSummary(NamedTuple):
    name: Words
    kind: str
    size: int
    left: int


class Deck(NamedTuple):
    summary: Inline[DeckSummary]
    top: Zone
    table: Zone
    discards: Zone
    removed: Zone
    hands: dict[str, Zone]


class Card(NamedTuple):
    name: str
    copies: int
    text: str


class Texts(NamedTuple):
    # By card.
    texts: dict[str, str] = {}  # noqa: RUF012


class Decks(NamedTuple):
    decks: list[DeckSummary]


class Hands(NamedTuple):
    # By deck.
    hands: dict[str, Zone]


def zone_of(view: View, pile: Pile, zone: str, audience: Audience) -> Zone:
    """A zone as the audience may see it."""
    down = [slot for slot in pile.zone(zone) if slot in pile.face_down]
    if not (audience.gm or zone in audience.pcs):
        return Zone(pile.face_up(zone), len(down))
    seen = pile.zone(zone) if audience.gm else seen_in_hand(pile, zone)
    return Zone(pile.face_up(zone), len(down), [card_in(view, pile, slot) for slot in down if slot in seen])


def _lying(label: Words, zone: Zone) -> Json:
    seen = [face(card, down=True) for card in zone.hidden or ()]
    return row(plain(label), [*map(face, zone.cards), *seen, *[face(None)] * (zone.face_down - len(seen))])


def _summary(view: View, ref: str) -> DeckSummary:
    pile = view.load(Pile, ref)
    return DeckSummary(named(view, ref), pile.kind, len(pile.cards), pile.left)


def deck(view: View, ref: str, audience: Audience) -> Answer:
    pile, summary = view.load(Pile, ref), _summary(view, ref)
    zones = {zone: zone_of(view, pile, zone, audience) for zone in (*ZONES, *pile.zones)}
    hands = {name_of(view, zone): each for zone, each in zones.items() if zone not in ZONES}
    rows = [_lying(ZONES.get(zone) or named(view, zone), zones[zone]) for zone in pile.zones]
    title = say("{}: {} of {:#card} left to draw", summary.name, summary.left, summary.size)
    shown = Deck(summary, zones[TOP], zones[TABLE], zones[DISCARDS], zones[REMOVED], hands)
    in_play = (each for zone, each in zones.items() if zone not in (DISCARDS, REMOVED))
    visible = [card for each in in_play for card in (*each.cards, *(each.hidden or ()))]
    return Answer(shown, titled("deck", title, Cards(rows))).add(texts_of(view, ref, visible))


def texts_of(view: View, ref: str, cards: Iterable[str]) -> Answer:
    """What is written on those of these cards that have a text."""
    written = view.load(CardTexts, ref).texts
    found = {card: written[card] for card in cards if card in written}
    return Answer(Texts(found), under(*(say("{:card}: {:said}", *each) for each in found.items())))


def cards(view: View, ref: str) -> Answer:
    """What a deck is made of. It says nothing of where any card is."""
    written = view.load(CardTexts, ref).texts
    found = [
        Card(name, copies, written.get(name, ""))
        for name, copies in Counter(view.load(Pile, ref).cards).items()
    ]
    rows = ((card(each.name), f"x{each.copies}" if each.copies > 1 else "", each.text) for each in found)
    return Answer({"cards": found}, either(lined_up(rows), say("It has no cards. Add one with `deck add`.")))


def decks(view: View) -> Answer:
    found = [_summary(view, each.key) for each in everyone(view, "deck")]
    rows = ((each.name, each.kind, f"{each.left} of {each.size} left") for each in found)
    return Answer(Decks(found), either(lined_up(rows), say("No decks yet. Make one with `deck new NAME`.")))


def hands_held(view: View, holder: str, audience: Audience) -> dict[str, Zone]:
    """What someone holds of each deck."""
    piles = {each.name: view.load(Pile, each.key) for each in everyone(view, "deck")}
    return {name: zone_of(view, pile, holder, audience) for name, pile in piles.items() if pile.zone(holder)}


def hands_report(hands: dict[str, Zone]) -> Answer:
    return Answer(Hands(hands), section("hands", "Cards", Cards([_lying(*each) for each in hands.items()])))


def cards_for_gm(view: View, ref: str, zone: str) -> list[str]:
    return cards_in(view, view.load(Pile, ref), zone)
