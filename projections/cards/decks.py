"""Where the cards of the GM's own decks are."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ledger.cards.dealing import card_in, cards_in
from ledger.cards.decks import DISCARDS, REMOVED, TABLE, seen_in_hand
from ledger.cards.pile import TOP, Pile
from ledger.cards.texts import CardTexts
from ledger.engine.view import View
from ledger.values import Inline
from ledger.world.names import everyone, name_of
from projections.documents import text
from projections.documents.report import Report
from projections.documents.text import columns, counted, heading, section
from projections.engine.audience import Audience

ZONES = {TOP: "On top", TABLE: "On the table", DISCARDS: "Discards", REMOVED: "Removed"}


class Zone(NamedTuple):
    cards: list[str]
    face_down: int
    # Those of the face-down cards that the audience may see, if it may see any here.
    hidden: list[str] | None = None


class DeckSummary(NamedTuple):
    name: str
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


def _in_words(zone: Zone) -> str:
    parts = [text.cards(zone.cards)] if zone.cards else []
    if zone.hidden:
        parts.append(f"{text.cards(zone.hidden)} face down")
    if unseen := zone.face_down - len(zone.hidden or ()):
        parts.append(f"{counted(unseen, 'card')} face down")
    return " and ".join(parts) or "no cards"


def _summary(view: View, ref: str) -> DeckSummary:
    pile = view.load(Pile, ref)
    return DeckSummary(name_of(view, ref), pile.kind, len(pile.cards), pile.left)


def deck(view: View, ref: str, audience: Audience) -> Report:
    pile, summary = view.load(Pile, ref), _summary(view, ref)
    zones = {zone: zone_of(view, pile, zone, audience) for zone in (*ZONES, *pile.zones)}
    hands = {name_of(view, zone): each for zone, each in zones.items() if zone not in ZONES}
    rows = ((ZONES.get(zone) or name_of(view, zone), _in_words(zones[zone])) for zone in pile.zones)
    title = heading(f"{summary.name}: {summary.left} of {counted(summary.size, 'card')} left to draw")
    shown = Deck(summary, zones[TOP], zones[TABLE], zones[DISCARDS], zones[REMOVED], hands)
    in_play = (each for zone, each in zones.items() if zone not in (DISCARDS, REMOVED))
    visible = [card for each in in_play for card in (*each.cards, *(each.hidden or ()))]
    return Report(shown, [title, *columns(rows, indent="  ")]).add(texts_of(view, ref, visible))


def texts_of(view: View, ref: str, cards: Iterable[str]) -> Report:
    """What is written on those of these cards that have a text."""
    written = view.load(CardTexts, ref).texts
    found = {card: written[card] for card in cards if card in written}
    return Report(Texts(found), (f"  {text.card(card)}: {words}" for card, words in found.items()))


def cards(view: View, ref: str) -> Report:
    """What a deck is made of. It says nothing of where any card is."""
    written = view.load(CardTexts, ref).texts
    found = [
        Card(name, copies, written.get(name, ""))
        for name, copies in Counter(view.load(Pile, ref).cards).items()
    ]
    rows = ((text.card(each.name), f"x{each.copies}" if each.copies > 1 else "", each.text) for each in found)
    return Report({"cards": found}, columns(rows) or ["It has no cards. Add one with `campaign deck add`."])


def decks(view: View) -> Report:
    found = [_summary(view, each.key) for each in everyone(view, "deck")]
    rows = ((each.name, each.kind, f"{each.left} of {each.size} left") for each in found)
    return Report(Decks(found), columns(rows) or ["No decks yet. Make one with `campaign deck new NAME`."])


def hands_held(view: View, holder: str, audience: Audience) -> dict[str, Zone]:
    """What someone holds of each deck."""
    piles = {each.name: view.load(Pile, each.key) for each in everyone(view, "deck")}
    return {name: zone_of(view, pile, holder, audience) for name, pile in piles.items() if pile.zone(holder)}


def hands_report(hands: dict[str, Zone]) -> Report:
    rows = ((name, _in_words(zone)) for name, zone in hands.items())
    return Report(Hands(hands), section("Cards", columns(rows)))


def cards_for_gm(view: View, ref: str, zone: str) -> list[str]:
    return cards_in(view, view.load(Pile, ref), zone)
