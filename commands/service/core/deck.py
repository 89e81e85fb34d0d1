"""`deck`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from commands.service.actors import NotAllowed, Seat
from commands.service.arguments import HOLDER, NewName, Purpose, named
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option
from commands.service.renaming import add_rename
from ledger.cards import decks as actions
from ledger.cards.card_parser import phrases
from ledger.cards.dealing import card_in
from ledger.cards.deck_building import AddCard, WriteOnCard
from ledger.cards.decks import DISCARDS, GONE, REMOVED, TABLE, Spot, deck_pile, locate, seen_in_hand
from ledger.cards.pile import STOCK, TOP, Pile
from ledger.engine.view import View
from ledger.errors import BadInput, Remedies, Remedy
from ledger.unit_of_work import check_call
from ledger.world.names import HOLDERS, bearer_of, find, name_of
from projections.cards import decks
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.CHANCE
KIND_ALIASES = {"52": "standard", "54": "jokers", "78": "tarot"}


def _zone(view: View, typed: str) -> str:
    return (
        TABLE if typed.lower() == TABLE and not bearer_of(view, typed, "pc") else find(view, typed, *HOLDERS)
    )


HAND = HOLDER._replace(read=_zone)
TO = Option(metavar="NAME", type=HAND, help="Whose hand they go to, or `=table`.")
Deck = Annotated[str, Argument("DECK", named("deck"))]
Count = Annotated[int, Argument("COUNT")]
Cards = Annotated[str, Argument("CARD", help="Default: all that --from holds.", joined=" ")]
Holder = Annotated[
    str | None, Option("--from", metavar="NAME", type=HAND, help="Whose cards they are, or `=table`.")
]

deck = Group("Decks of your own, with hands, discards and face-down cards.", default="list")


def _spots(context: Context, ref: str, cards: str, holder: str | None, to: str | None) -> tuple[Spot, ...]:
    # Whatever else would refuse the command must do so before a face-down card can.
    check_call(context.view, context.call())
    pile = deck_pile(context.view, ref)
    named = pile.reader.cards(cards)
    if context.seat is None:
        return locate(context.view, ref, named, holder, to)
    holder = holder or _own_holder(context, context.seat, pile, named)
    # A player who could name a card that was dealt blind could guess it, and leave no trace.
    # It can go with the whole hand to another, where it stays face down.
    among = seen_in_hand(pile, holder) if named or to in (None, DISCARDS) else None
    return locate(context.view, ref, named, holder, to, among=among)


def _own_holder(context: Context, seat: Seat, pile: Pile, cards: Sequence[str]) -> str:
    """Which of a player's PCs has these cards. Only what that player sees is looked at."""
    if not cards:
        raise BadInput("No card was named.", Remedy("deck.name_cards"))
    seen = {
        pc: Counter(card_in(context.view, pile, slot) for slot in seen_in_hand(pile, pc)) for pc in seat.pcs
    }
    holders = [pc for pc in seat.pcs if seen[pc] >= Counter(cards)]
    if not holders:
        raise NotAllowed(
            say("{} sees no {:cards} in their own hand, and plays no other cards.", seat.player, cards),
            Remedy("deck.show", deck=name_of(context.view, pile.key)),
        )
    if len(holders) > 1:
        raise BadInput(f"More than one of {seat.player}'s PCs holds that.", Remedy("deck.say_whose"))
    return holders[0]


def _from_own_hand(context: Context, arguments: Mapping[str, Any]) -> None:
    """With no holder named, only their own PCs' hands are searched."""
    if arguments["holder"] == TABLE:
        raise NotAllowed("Only the GM can move the cards on the table.")
    if arguments["holder"] is not None:
        context.require_own(arguments["holder"])


def _move(context: Context, ref: str, cards: str, holder: str | None, to: str) -> Answer:
    return context.do(actions.MoveCards(ref, _spots(context, ref, cards, holder, to), to))


def _with_hidden(context: Context, report: Answer, ref: str, zones: Sequence[str], count: int) -> Answer:
    """With the cards' texts. For the GM, `cards` has the face-down ones too."""
    if context.gm:
        held = ((zone, decks.cards_for_gm(context.view, ref, zone)) for zone in zones)
        report.data["cards"] = [
            card for zone, cards in held for card in (cards[:count] if zone == TOP else cards[-count:])
        ]
    return report.add(decks.texts_of(context.view, ref, report.data["cards"]))


@deck.change("new")
def new(
    context: Context,
    name: NewName,
    kind: Annotated[
        str, Option(metavar="KIND", help="standard (52), jokers (54), tarot (78) or custom (empty).")
    ] = "standard",
) -> Answer:
    """Make a deck."""
    return context.do(actions.NewDeck(name, KIND_ALIASES.get(kind, kind)))


def _destination(view: View, typed: str) -> str:
    return DISCARDS if typed.lower() == DISCARDS and not bearer_of(view, typed, "pc") else _zone(view, typed)


@deck.change("add")
def add(
    context: Context,
    name: Deck,
    card: Annotated[
        str, Argument("CARD", help="One card: a new name, or another of one that it has.", joined=" ")
    ],
    count: Annotated[int, Option(metavar="N", help="How many copies.")] = 1,
    text: Annotated[str, Option(metavar="TEXT", help="What is written on it. Everyone may read it.")] = "",
    to: Annotated[
        str,
        Option(
            metavar="NAME",
            type=HOLDER._replace(read=_destination),
            help="A hand, `=table` or `=discards`. Default: it is shuffled in.",
        ),
    ] = STOCK,
) -> Answer:
    """Give a deck a card that it did not have."""
    reader = deck_pile(context.view, name).reader
    known = reader.read(" ".join(phrases(card)))
    return context.do(AddCard(name, known or " ".join(card.split()), count, to, text))


@deck.change("write")
def write(
    context: Context,
    name: Deck,
    card: Annotated[str, Argument("CARD")],
    text: Annotated[str, Argument("TEXT", help='Everyone may read it. "" rubs it out.', joined=" ")],
) -> Answer:
    """Say what is written on a card. It is shown when the card is drawn or turned up."""
    return context.do(WriteOnCard(name, deck_pile(context.view, name).reader.card(card), text.strip()))


@deck.change("draw", chance=True)
def draw(
    context: Context,
    name: Deck,
    count: Count = 1,
    to: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            type=HAND,
            help="Whose hand, or `=table`.",
        ),
    ] = None,
    face_down: Annotated[bool, Option(help="Keep them from all but their holder's player.")] = False,
    blind: Annotated[bool, Option(help="Face down, and kept from that player too.")] = False,
    purpose: Purpose = "",
) -> Answer:
    """Draw cards to a hand or to the table."""
    first, *others = hands = to or [TABLE]
    report = context.do(actions.Draw(name, count, first, face_down or blind, blind, tuple(others), purpose))
    return _with_hidden(context, report, name, hands, count)


@deck.change("peek", chance=True)
def peek(
    context: Context,
    name: Deck,
    count: Count = 1,
    openly: Annotated[bool, Option("--open", help="Everyone sees them.")] = False,
) -> Answer:
    """Look at the top cards (with --gm). They stay on top until drawn or shuffled."""
    return _with_hidden(context, context.do(actions.Peek(name, count, openly)), name, [TOP], count)


@deck.change("discard", players=_from_own_hand)
def discard(context: Context, name: Deck, cards: Cards = "", holder: Holder = None) -> Answer:
    """Put cards on the discards, face up."""
    return _move(context, name, cards, holder, DISCARDS)


@deck.change("return")
def return_(context: Context, name: Deck, cards: Cards = "", holder: Holder = None) -> Answer:
    """Show cards and shuffle them back in, even removed ones."""
    return _move(context, name, cards, holder, STOCK)


@deck.change("remove")
def remove(
    context: Context,
    name: Deck,
    cards: Cards = "",
    holder: Holder = None,
    for_good: Annotated[bool, Option(help="Out of the deck altogether, as if torn up.")] = False,
) -> Answer:
    """Take cards out of play, from anywhere. No shuffle brings them back."""
    return _move(context, name, cards, holder, GONE if for_good else REMOVED)


@deck.change("pass", players=_from_own_hand)
def pass_(
    context: Context, name: Deck, cards: Cards = "", holder: Holder = None, *, to: Annotated[str, TO]
) -> Answer:
    """Move cards to another hand. Face-down ones stay face down."""
    return _move(context, name, cards, holder, to)


@deck.change("reveal", players=_from_own_hand)
def reveal(context: Context, name: Deck, cards: Cards = "", holder: Holder = None) -> Answer:
    """Turn cards face up where they are."""
    report = context.do(actions.Reveal(name, _spots(context, name, cards, holder, None)))
    return report.add(decks.texts_of(context.view, name, report.data["cards"]))


@deck.change("shuffle")
def shuffle(
    context: Context,
    name: Deck,
    everything: Annotated[bool, Option("--all", help="Hands and the table too.")] = False,
) -> Answer:
    """Shuffle the discards back in."""
    return context.do(actions.Shuffle(name, everything))


add_rename(deck, "deck")


@deck.read("show", players=any_player)
def show(context: Context, name: Deck) -> Answer:
    """Where a deck's cards are."""
    return decks.deck(context.view, name, context.audience)


@deck.read("cards", players=any_player)
def cards_(context: Context, name: Deck) -> Answer:
    """Every card that a deck has, with its text."""
    return decks.cards(context.view, name)


@deck.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Each deck, and how many cards it has left."""
    return decks.decks(context.view)


REMEDIES: Remedies = {
    "deck.look": "Check what was typed. With --gm, the deck or the game shows what is face down.",
    "deck.name_cards": "Name some, or move all that someone holds with --from.",
    "deck.say_whose": "Say whose with --from.",
    "deck.show": "`deck show {deck}` shows where its face-up cards are.",
}
