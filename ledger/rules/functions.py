"""All that an expression can call. Each reads only what every player may know."""

import re
from functools import reduce
from typing import Any

from ledger.cards.pile import Pile
from ledger.cards.playing import SUITS, WITH_JOKERS, suit_of, value_of
from ledger.counters.clocks import clock_face
from ledger.counters.counter import CHARACTER, PARTY, SCOPES, Standing, counter_of, standing
from ledger.engine.view import View
from ledger.errors import BadInput, within
from ledger.journal.encoding import Json
from ledger.money.purse import Purse, coinage
from ledger.play.attendance import present
from ledger.rules.values import Money, add, as_list, as_number, as_text
from ledger.world.calendar import today
from ledger.world.names import HOLDERS, PEOPLE, WORLD, bearer_of, find, name_of
from ledger.world.sheet import Sheet

LONGEST_RANGE = 1000
# The zones of `ledger.cards.decks`, which is among the slowest imports that a move could need.
ZONES = ("table", "discards", "removed")


class Functions:
    """Each public method is a function of the file format, so its name and meaning never change."""

    def __init__(self, view: View, party: str) -> None:
        self._view = view
        self._party = party

    def _find(self, name: Any, *kinds: str) -> str:
        return find(self._view, as_text(name), *kinds)

    # Counters and clocks

    def _standing(self, name: Any, who: Any) -> Standing:
        ref = self._find(name, "counter")
        scope = counter_of(self._view, ref).scope
        if who is not None:
            return standing(self._view, ref, self._find(who, *SCOPES[scope]))
        if scope == CHARACTER:
            raise BadInput(f"Each character has their own {name}.", f"Say whose: counter('{name}', who).")
        return standing(self._view, ref, self._party if scope == PARTY else WORLD)

    def counter(self, name: Any, who: Any = None) -> int:
        return self._standing(name, who).value

    def maximum(self, name: Any, who: Any = None) -> int | None:
        return self._standing(name, who).high

    def clock(self, name: Any) -> Json:
        return clock_face(self._view, self._find(name, "clock"))._asdict()

    # People, money and time

    def pcs(self) -> list[str]:
        return [name_of(self._view, pc) for pc in present(self._view, self._party)]

    def skill(self, who: Any, name: Any) -> int:
        return self._view.rely_on(Sheet, self._find(who, *PEOPLE)).skill(as_text(name))

    def purse(self, who: Any) -> Money:
        return Money(self._view.load(Purse, self._find(who, *HOLDERS)).balance)

    def money(self, amount: Any) -> Money:
        return Money(coinage(self._view).parse(as_text(amount)))

    def day(self) -> int:
        return today(self._view)

    # Cards

    def _pile(self, deck: Any) -> Pile:
        return self._view.rely_on(Pile, self._find(deck, "deck"))

    def _zone(self, where: Any) -> str:
        if where in ZONES and not bearer_of(self._view, where, "pc"):
            return str(where)
        return self._find(where, *HOLDERS)

    def left(self, deck: Any) -> int:
        return self._pile(deck).left

    def cards(self, deck: Any, where: Any) -> list[str]:
        """Only those that are face up."""
        return self._pile(deck).face_up(self._zone(where))

    def held(self, deck: Any, where: Any) -> int:
        return len(self._pile(deck).zone(self._zone(where)))

    def value(self, card: Any) -> int:
        """G1 for a playing card. Any other is worth the first number in its name, or 0."""
        if as_text(card) in WITH_JOKERS:
            return value_of(card)
        number = re.search(r"-?[0-9]{1,9}", card)
        return int(number[0]) if number else 0

    def suit(self, card: Any) -> str:
        return SUITS.get(suit_of(card) or "", "") if as_text(card) in WITH_JOKERS else ""

    # Lists

    def len(self, items: Any) -> int:
        return len(as_list(items))

    def sum(self, items: Any) -> Any:
        return reduce(add, as_list(items), 0)

    def min(self, first: Any, *others: Any) -> int:
        return min(_numbers(first, others))

    def max(self, first: Any, *others: Any) -> int:
        return max(_numbers(first, others))

    def range(self, count: Any) -> list[int]:
        """From 0, as the places in a list are numbered."""
        return list(range(within(max(as_number(count), 0), 0, LONGEST_RANGE, "The length of a range")))

    def ranked(self, items: Any, scores: Any) -> list[Any]:
        """The items, highest score first. Ties keep their order."""
        if len(as_list(items)) != len(as_list(scores)):
            raise BadInput("`ranked` needs one score for each item.")
        pairs = sorted(zip(items, scores, strict=True), key=lambda pair: as_number(pair[1]), reverse=True)
        return [item for item, _ in pairs]


def _numbers(first: Any, others: tuple[Any, ...]) -> list[int]:
    numbers = [first, *others] if others else as_list(first)
    if not numbers:
        raise BadInput("An empty list has no least or greatest number.")
    return [as_number(each) for each in numbers]


FUNCTIONS = {name: each for name, each in vars(Functions).items() if not name.startswith("_")}
