"""Types of value, and parameters, that many commands take."""

from typing import Annotated

from commands.service.parameters import Argument, Option, ValueType
from ledger.cards.card_parser import PLAYING, TAROT_CARDS, Reader
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.money.purse import coinage
from ledger.world.names import HOLDERS, OWNERS, PEOPLE, WORLD, everyone, find
from projections.documents.templates import say


def named(*kinds: str) -> ValueType:
    """A name of one of these kinds. The command is given its id."""
    return names_of(*kinds)._replace(read=lambda view, typed: find(view, typed, *kinds))


def names_of(*kinds: str) -> ValueType:
    """Any text, which the command reads itself. Names of these kinds are suggested."""

    def names(view: View) -> list[str]:
        found = [each.name for each in everyone(view, *kinds)]
        return [*found, WORLD] if WORLD in kinds else found

    return ValueType(" or ".join(kinds), choices=names, named=kinds)


def is_last(typed: str) -> bool:
    return typed.strip().lower() == "last"


def entry_number(view: View, typed: str) -> int:
    if is_last(typed):
        return view.last_seen
    try:
        return int(typed)
    except ValueError:
        raise BadInput(
            f'"{typed}" is not an entry.', say("Give its number, as `log` shows it, or `=last`.")
        ) from None


def one_card(reader: Reader) -> ValueType:
    return ValueType("card", lambda _, typed: reader.card(typed), lambda _: reader.names)


def some_cards(reader: Reader) -> ValueType:
    """The command is given a tuple. The parameter is usually `joined`, so that cards need no quotes."""
    return ValueType("cards", lambda _, typed: tuple(reader.cards(typed)), lambda _: reader.names)


PC, NPC, PERSON, HOLDER = named("pc"), named("npc"), named(*PEOPLE), named(*HOLDERS)
# Whatever an entry can be about.
SUBJECT = named(*OWNERS, "item", "counter", "clock", "deck")
ENTRY = ValueType("entry", entry_number)
MONEY = ValueType("money", lambda view, typed: coinage(view).parse(typed))
PLAYING_CARD, TAROT_CARD = one_card(PLAYING), one_card(TAROT_CARDS)

NewName = Annotated[str, Argument("NAME")]
Pc = Annotated[str, Argument("PC", PC)]
Payer = Annotated[str, Argument("FROM", HOLDER)]
Amount = Annotated[int, Argument("AMOUNT", MONEY, 'Such as "12gp 5sp". A bare number is the main coin.')]
EntryNumber = Annotated[int, Argument("ENTRY", ENTRY, "Its number, or `=last`.")]
Purpose = Annotated[str, Option("--for", metavar="TEXT", help="What it is for.")]
Why = Annotated[str, Option("--why", metavar="REASON", help="The reason, for the record.")]
Purse = Annotated[int, Option(metavar="AMOUNT", type=MONEY, help="Money to start with, from `=world`.")]
