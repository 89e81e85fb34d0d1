"""What people type for a case: its cards, its ties and its theme."""

import re
from collections.abc import Sequence
from typing import Annotated

from commands.service.arguments import some_cards
from commands.service.parameters import Option, ValueType
from ledger.cards.card_parser import TAROT_CARDS
from ledger.cards.tarot import SUIT_ALIASES, TAROT
from ledger.engine.action import Hidden
from ledger.errors import BadInput, choose
from ledger.games.demon_city.case import ROLES, Tie
from ledger.games.demon_city.rules import THEMES
from ledger.games.demon_city.triggers import SITUATIONS
from ledger.tables.table import table_names
from projections.documents.templates import say

Typed = list[str] | None
Horrors = Annotated[
    Typed,
    Option(
        "--horror",
        metavar="NAME=CARDS",
        help="A horror and its cards, such as `=Werewolf=The Moon, 8 of Cups`.",
    ),
]
People = Annotated[Typed, Option("--person", metavar="NAME=CARDS", help="Someone who matters to the case.")]
Places = Annotated[Typed, Option("--place", metavar="NAME=CARDS", help="Somewhere that matters to it.")]


def check_count(count: int, given: Sequence[str] | None, carried: Sequence[str] = ()) -> None:
    """More --cards than COUNT has room for is most often a COUNT that was left out."""
    drawn = [card for card in TAROT_CARDS.cards(*given or ()) if card not in carried]
    if drawn and (needed := len(carried) + len(drawn)) > count:
        counting = f", counting the carried {', '.join(carried)}" if carried else ""
        raise BadInput(
            f"Too many cards: COUNT is {count}, and these make {needed}{counting}.",
            say("Give {} as COUNT, or leave the rest out of --cards.", needed),
        )


def ties(horrors: Typed, people: Typed, places: Typed) -> tuple[tuple[str, Hidden], ...]:
    """In the tarot's order, since the order of the arguments is public."""
    found = []
    for role, typed in zip(ROLES, (horrors, people, places), strict=True):
        for text in typed or ():
            name, _, listed = text.rpartition("=")
            if not name.strip() or not (cards := TAROT_CARDS.cards(listed)):
                raise BadInput(
                    say("{:option} needs a name and at least one card.", f"--{role}"),
                    say("Write it like `=NAME=The Moon, 8 of Cups`."),
                )
            found += [(card, str(Tie(role, name.strip()))) for card in cards]
    ordered = sorted(dict.fromkeys(found), key=lambda tie: TAROT.index(tie[0]))
    return tuple((card, Hidden(text)) for card, text in ordered)


def _theme(typed: str) -> str:
    word = typed.strip().lower()
    suit = next((suit for suit, aliases in SUIT_ALIASES.items() if {word, f"{word}s"} & set(aliases)), None)
    return suit or choose(typed, THEMES, "theme")


def _values(typed: str) -> tuple[int, ...]:
    words = typed.replace(",", " ").split()
    if not words or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise BadInput(
            f'"{typed}" is not a list of values.', say('Write whole numbers, like `--values "2 7"`.')
        )
    return tuple(map(int, words))


VALUES = ValueType("values", lambda _, typed: _values(typed))
CARDS = some_cards(TAROT_CARDS)
THEME = ValueType("theme", lambda _, typed: _theme(typed), lambda _: THEMES)
SITUATION = ValueType(
    "situation", lambda _, typed: choose(typed, SITUATIONS, "situation"), lambda _: SITUATIONS
)
TABLE = ValueType(
    "table",
    lambda view, typed: choose(typed, table_names(view), "table"),
    lambda view: list(table_names(view)),
)
