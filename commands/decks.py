"""The GM's own decks."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import NewName, names_of
from commands.framework.context import Context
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


def _zone(context: Context, typed: str) -> str:
    return (
        TABLE
        if typed.lower() == TABLE and not bearer_of(context.view, typed, "pc")
        else context.holder(typed)
    )


def _spots(
    context: Context, ref: str, cards: list[str] | None, holder: str | None, to: str | None
) -> tuple[Spot, ...]:
    named = deck_pile(context.view, ref).reader.cards(" ".join(cards or ()))
    return locate(context.view, ref, named, None if holder is None else _zone(context, holder), to)


def _move(context: Context, name: str, cards: list[str] | None, holder: str | None, to: str) -> Report:
    ref = context.find(name, "deck")
    return context.do(actions.MoveCards(ref, _spots(context, ref, cards, holder, to), to))


def _with_hidden(context: Context, report: Report, ref: str, zone: str, count: int) -> Report:
    """For the GM, `cards` has the face-down ones too."""
    if context.gm:
        cards = decks.cards_for_gm(context.view, ref, zone)
        report.data["cards"] = cards[:count] if zone == TOP else cards[-count:]
    return report


@deck.change("new")
def new(
    context: Context,
    name: NewName,
    kind: Annotated[
        str, Option("--kind", metavar="KIND", help="standard (52), jokers (54) or tarot (78).")
    ] = "standard",
) -> Report:
    """Make a deck."""
    return context.do(actions.NewDeck(name, KIND_ALIASES.get(kind, kind)))


@deck.change("draw", chance=True)
def draw(
    context: Context,
    name: DeckName,
    count: Count = 1,
    to: Annotated[str, TO] = TABLE,
    face_down: Annotated[bool, Option("--face-down", help="Keep them secret.")] = False,
) -> Report:
    """Draw cards to a hand or to the table."""
    ref, zone = context.find(name, "deck"), _zone(context, to)
    return _with_hidden(context, context.do(actions.Draw(ref, count, zone, face_down)), ref, zone, count)


@deck.change("peek", chance=True)
def peek(
    context: Context,
    name: DeckName,
    count: Count = 1,
    openly: Annotated[bool, Option("--open", help="Everyone sees them.")] = False,
) -> Report:
    """Look at the top cards (with --gm). They stay on top until drawn or shuffled."""
    ref = context.find(name, "deck")
    return _with_hidden(context, context.do(actions.Peek(ref, count, openly)), ref, TOP, count)


@deck.change("discard")
def discard(context: Context, name: DeckName, cards: Cards = None, holder: Holder = None) -> Report:
    """Put cards on the discards, face up."""
    return _move(context, name, cards, holder, DISCARDS)


@deck.change("return")
def return_(context: Context, name: DeckName, cards: Cards = None, holder: Holder = None) -> Report:
    """Show cards and shuffle them back in, even removed ones."""
    return _move(context, name, cards, holder, STOCK)


@deck.change("remove")
def remove(context: Context, name: DeckName, cards: Cards = None, holder: Holder = None) -> Report:
    """Take cards out of play, from anywhere. No shuffle brings them back."""
    return _move(context, name, cards, holder, REMOVED)


@deck.change("pass")
def pass_(
    context: Context, name: DeckName, cards: Cards = None, holder: Holder = None, *, to: Annotated[str, TO]
) -> Report:
    """Move cards to another hand. Face-down ones stay face down."""
    return _move(context, name, cards, holder, _zone(context, to))


@deck.change("reveal")
def reveal(context: Context, name: DeckName, cards: Cards = None, holder: Holder = None) -> Report:
    """Turn cards face up where they are."""
    ref = context.find(name, "deck")
    return context.do(actions.Reveal(ref, _spots(context, ref, cards, holder, None)))


@deck.change("shuffle")
def shuffle(
    context: Context,
    name: DeckName,
    everything: Annotated[bool, Option("--all", help="Hands and the table too.")] = False,
) -> Report:
    """Shuffle the discards back in."""
    return context.do(actions.Shuffle(context.find(name, "deck"), everything))


add_rename(deck, "deck")


@deck.read("show")
def show(context: Context, name: DeckName) -> Report:
    """Where a deck's cards are."""
    return decks.deck(context.view, context.find(name, "deck"), gm=context.gm)


@deck.read("list")
def list_(context: Context) -> Report:
    """Each deck, and how many cards it has left."""
    return decks.decks(context.view)
