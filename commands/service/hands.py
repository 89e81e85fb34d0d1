"""G11: showing, discarding and passing the cards in a PC's hand."""

from collections.abc import Iterator
from typing import NamedTuple

from commands.service.context import Context
from commands.service.moves import Ask, Hint, Move
from ledger.cards.pile import Pile
from ledger.cards.texts import CardTexts
from ledger.world.names import Named, everyone, kind_of
from projections.cards.decks import Zone, zone_of
from projections.documents.templates import say


class Hand(NamedTuple):
    """What one PC holds of one deck, as the actor may see it."""

    deck: str
    holder: str
    zone: Zone
    # What is written on the deck's cards.
    texts: dict[str, str]
    # A rule file keeps this player to its own moves.
    is_locked: bool


def hands(context: Context) -> Iterator[Hand]:
    """Of the PCs in play. A player has only their own."""
    view = context.view
    for deck in everyone(view, "deck"):
        pile = view.load(Pile, deck.key)
        for holder in context.seat.pcs if context.seat else pile.zones:
            if kind_of(holder) == "pc" and pile.zone(holder) and not (pc := view.load(Named, holder)).retired:
                zone = zone_of(view, pile, holder, context.audience)
                yield Hand(
                    deck.name,
                    pc.name,
                    zone,
                    view.load(CardTexts, deck.key).texts,
                    context.is_locked(deck.key),
                )


def takers(context: Context, hand: Hand) -> list[str]:
    """Those whom its cards are likely to be passed to."""
    return [
        each.name for each in everyone(context.view, "pc") if not each.retired and each.name != hand.holder
    ]


def moves(context: Context) -> Iterator[Move]:
    for hand in hands(context):
        if hand.is_locked:
            continue
        hidden = hand.zone.hidden or []
        seen = [*hand.zone.cards, *hidden]
        # Where the GM names a card that is there twice, the face-up one is meant.
        if to_show := [card for card in hidden if context.seat or card not in hand.zone.cards]:
            yield _move(hand, "reveal", "show", to_show)
        if seen:
            yield _move(hand, "discard", "discard", seen)
        if seen and (others := takers(context, hand)):
            yield _move(hand, "pass", "pass", seen, to=others)


def _move(hand: Hand, verb: str, words: str, cards: list[str], **more: list[str]) -> Move:
    choices = {"cards": list(dict.fromkeys(cards)), **more}
    return Move(
        f"deck {verb}",
        say("{}: {} a card of {}", hand.holder, words, hand.deck),
        {"name": hand.deck, "holder": hand.holder, **{name: each[0] for name, each in choices.items()}},
        choices,
        prompt=None,
        asks={"cards": Ask("Cards", several=True), **dict.fromkeys(more, Ask("To"))},
    )


def hints(context: Context) -> Iterator[Hint]:
    if not context.seat and any(hand.zone.face_down for hand in hands(context)):
        yield Hint("To choose among face-down cards, turn Secrets on.", of_secrets=True)
