"""All that an expression can call. Each reads only what every player may know."""

import re
from functools import reduce
from typing import TYPE_CHECKING, Any

from ledger.cards.pile import Pile
from ledger.cards.playing import SUITS, WITH_JOKERS, suit_of, value_of
from ledger.counters.clocks import clock_face
from ledger.counters.counter import PARTY, SCOPES, Standing, counter_of, holders_of, standing
from ledger.engine.aggregate import FOREVER
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, within
from ledger.items.item import Holding, carried_by, count_carried, item_called
from ledger.journal.encoding import Json
from ledger.money.purse import Purse, coinage
from ledger.play.attendance import present
from ledger.rules.values import Money, add, as_list, as_number, as_text
from ledger.world.calendar import Almanac, today
from ledger.world.names import HOLDERS, OWNERS, PEOPLE, WORLD, Named, bearer_of, everyone, find, fold, name_of
from ledger.world.sheet import Sheet

if TYPE_CHECKING:
    from ledger.dues.debts import Debt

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
        if scope not in (PARTY, WORLD):
            raise BadInput(f"Each {scope} has their own {name}.", f"Say whose: counter('{name}', who).")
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

    def all_pcs(self) -> list[str]:
        """Those in play, present or not, of every party."""
        return [pc.name for pc in everyone(self._view, "pc") if not pc.retired]

    def field(self, who: Any, name: Any) -> str:
        sheet, key = self._view.rely_on(Sheet, self._find(who, *PEOPLE)), fold(as_text(name))
        return sheet.fields.get(key) or str(sheet.detail(key, ""))

    def conditions(self, who: Any) -> list[str]:
        # Few files read conditions.
        from ledger.effects.waiting import conditions_of

        return [fold(each) for each in conditions_of(self._view, self._owner(who))]

    def skill(self, who: Any, name: Any) -> int:
        return self._view.rely_on(Sheet, self._find(who, *PEOPLE)).skill(as_text(name))

    def purse(self, who: Any) -> Money:
        return Money(self._view.load(Purse, self._find(who, *HOLDERS)).balance)

    def money(self, amount: Any) -> Money:
        return Money(coinage(self._view).parse(as_text(amount)))

    def day(self) -> int:
        return today(self._view)

    def date(self) -> Json:
        dated = self._view.rely_on(Almanac).date_on(today(self._view))
        if dated is None:
            raise BadInput("The days have no dates yet.", Remedy("schedule.label_day"))
        return {"day": dated[1].day, "month": dated[1].month, "year": dated[1].year}

    def number(self, value: Any) -> int:
        """The first whole number in a text, or 0. Of money, how many of the smallest coin it is."""
        if isinstance(value, int):
            return int(value)
        found = re.search(r"-?[0-9]{1,15}", as_text(value).replace(",", ""))
        return int(found[0]) if found else 0

    def coins(self, count: Any) -> Money:
        return Money(as_number(count))

    # Items, debts and threads

    def _owner(self, who: Any) -> str:
        """A character comes before a place or an item of the same name."""
        exact = (bearer_of(self._view, as_text(who), kind) for kind in ("pc", "party", "place", "item"))
        return next(filter(None, exact), None) or self._find(who, *OWNERS, "item")

    def count(self, item: Any, who: Any) -> int:
        holder, ref = self._owner(who), item_called(self._view, as_text(item))
        return count_carried(self._view, holder, ref) if ref else 0

    def _carried(self, who: Any) -> list[Holding]:
        return carried_by(self._view, self._owner(who))

    def load(self, who: Any) -> int:
        return sum(each.count for each in self._carried(who))

    def items(self, who: Any) -> list[str]:
        refs = dict.fromkeys(each.item for each in self._carried(who))
        return [each.name for each in self._view.load_each(Named, refs)]

    def carried(self, name: Any, who: Any) -> int:
        """The sum of an items' counter, over those that someone carries and that have been given a value."""
        view, ref, holder = self._view, self._find(name, "counter"), self._owner(who)
        if counter_of(view, ref).scope != "item":
            raise BadInput(f"{name} is not a counter of items.", 'Declare it with of = "item".')
        return sum(
            standing(view, ref, item).value * count_carried(view, holder, item)
            for item in holders_of(view, ref)
        )

    def _debt(self, debt: "Debt") -> Json:
        return {
            "id": debt.number,
            "debtor": name_of(self._view, debt.debtor),
            "creditor": name_of(self._view, debt.creditor),
            "owed": Money(debt.owed),
            "purpose": debt.purpose,
            "day": debt.day,
            "due": debt.due or 0,
        }

    def debt(self, number: Any) -> Json:
        # Few files read debts.
        from ledger.dues.debts import debt_numbered

        return self._debt(debt_numbered(self._view, as_number(number)))

    def debts(self, who: Any = None) -> list[Json]:
        """Those that are open: all, or what one holder owes."""
        # Few files read debts.
        from ledger.dues.debts import Debt

        debtor = None if who is None else self._owner(who)
        found = sorted(self._view.open(Debt, FOREVER), key=lambda each: each.number)
        return [
            self._debt(self._view.rely_on(Debt, each.key)) for each in found if debtor in (None, each.debtor)
        ]

    def threads(self) -> list[Json]:
        # Few files read threads.
        from ledger.dues.threads import Thread

        found = sorted(self._view.open(Thread, FOREVER), key=lambda each: each.number)
        return [{"id": each.number, "text": each.text, "due": each.due or 0} for each in found]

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
