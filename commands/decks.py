"""The GM's own decks."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import NewName, names_of
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from commands.renaming import add_rename
from ledger.cards import decks as actions
from ledger.cards.decks import DISCARDS, REMOVED, TABLE, Spot, deck_pile, locate
from ledger.cards.pile import STOCK, TOP
from ledger.world.names import bearer_of
from projections import decks
from projections.report import Report

commands = Noun()
deck = commands.noun("deck", "Decks of your own, with hands, discards and face-down cards.", default="list")

DeckName = Annotated[str, Argument(metavar="DECK", autocompletion=names_of("deck"))]
Count = Annotated[int, Argument(metavar="COUNT")]
Cards = Annotated[list[str] | None, Argument(metavar="CARD", help="Default: all that --from holds.")]
Holder = Annotated[str | None, Option("--from", metavar="NAME", help="Whose cards they are, or `table`.")]
TO = Option(metavar="NAME", help="Whose hand they go to, or `table`.")
KIND_ALIASES = {"52": "standard", "54": "jokers", "78": "tarot"}


def _zone(desk: Desk, typed: str) -> str:
    return TABLE if typed.lower() == TABLE and not bearer_of(desk.view, typed, "pc") else desk.holder(typed)


def _spots(
    desk: Desk, ref: str, cards: list[str] | None, holder: str | None, to: str | None
) -> tuple[Spot, ...]:
    named = deck_pile(desk.view, ref).reader.cards(" ".join(cards or ()))
    return locate(desk.view, ref, named, None if holder is None else _zone(desk, holder), to)


def _move(desk: Desk, name: str, cards: list[str] | None, holder: str | None, to: str) -> Report:
    ref = desk.find(name, "deck")
    return desk.do(actions.Move(ref, _spots(desk, ref, cards, holder, to), to))


def _with_hidden(desk: Desk, report: Report, ref: str, zone: str, count: int) -> Report:
    """For the GM, `cards` has the face-down ones too."""
    if desk.gm:
        cards = decks.cards_for_gm(desk.view, ref, zone)
        report.data["cards"] = cards[:count] if zone == TOP else cards[-count:]
    return report


@deck.change("new")
def new(
    desk: Desk,
    name: NewName,
    kind: Annotated[
        str, Option("--kind", metavar="KIND", help="standard (52), jokers (54) or tarot (78).")
    ] = "standard",
) -> Report:
    """Make a deck."""
    return desk.do(actions.NewDeck(name, KIND_ALIASES.get(kind, kind)))


@deck.change("draw", chance=True)
def draw(
    desk: Desk,
    name: DeckName,
    count: Count = 1,
    to: Annotated[str, TO] = TABLE,
    face_down: Annotated[bool, Option("--face-down", help="Keep them secret.")] = False,
) -> Report:
    """Draw cards to a hand or to the table."""
    ref, zone = desk.find(name, "deck"), _zone(desk, to)
    return _with_hidden(desk, desk.do(actions.Draw(ref, count, zone, face_down)), ref, zone, count)


@deck.change("peek", chance=True)
def peek(
    desk: Desk,
    name: DeckName,
    count: Count = 1,
    openly: Annotated[bool, Option("--open", help="Everyone sees them.")] = False,
) -> Report:
    """Look at the top cards (with --gm). They stay on top until drawn or shuffled."""
    ref = desk.find(name, "deck")
    return _with_hidden(desk, desk.do(actions.Peek(ref, count, openly)), ref, TOP, count)


@deck.change("discard")
def discard(desk: Desk, name: DeckName, cards: Cards = None, holder: Holder = None) -> Report:
    """Put cards on the discards, face up."""
    return _move(desk, name, cards, holder, DISCARDS)


@deck.change("return")
def return_(desk: Desk, name: DeckName, cards: Cards = None, holder: Holder = None) -> Report:
    """Show cards and shuffle them back in, even removed ones."""
    return _move(desk, name, cards, holder, STOCK)


@deck.change("remove")
def remove(desk: Desk, name: DeckName, cards: Cards = None, holder: Holder = None) -> Report:
    """Take cards out of play, from anywhere. No shuffle brings them back."""
    return _move(desk, name, cards, holder, REMOVED)


@deck.change("pass")
def pass_(
    desk: Desk, name: DeckName, cards: Cards = None, holder: Holder = None, *, to: Annotated[str, TO]
) -> Report:
    """Move cards to another hand. Face-down ones stay face down."""
    return _move(desk, name, cards, holder, _zone(desk, to))


@deck.change("reveal")
def reveal(desk: Desk, name: DeckName, cards: Cards = None, holder: Holder = None) -> Report:
    """Turn cards face up where they are."""
    ref = desk.find(name, "deck")
    return desk.do(actions.Reveal(ref, _spots(desk, ref, cards, holder, None)))


@deck.change("shuffle")
def shuffle(
    desk: Desk,
    name: DeckName,
    everything: Annotated[bool, Option("--all", help="Hands and the table too.")] = False,
) -> Report:
    """Shuffle the discards back in."""
    return desk.do(actions.Shuffle(desk.find(name, "deck"), everything))


add_rename(deck, "deck")


@deck.read("show")
def show(desk: Desk, name: DeckName) -> Report:
    """Where a deck's cards are."""
    return decks.deck(desk.view, desk.find(name, "deck"), gm=desk.gm)


@deck.read("list")
def list_(desk: Desk) -> Report:
    """Each deck, and how many cards it has left."""
    return decks.decks(desk.view)
