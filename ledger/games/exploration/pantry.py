"""E3: each party's pantry, in portions by category."""

from collections.abc import Mapping
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy, choose
from ledger.games.exploration.portions import Portions, category_named, totalled
from ledger.world.names import name_of
from ledger.world.parties import has_several_parties, in_party


class Shelf(Aggregate):
    """Keyed "PARTY/CATEGORY", so that cooking one category does not stop an undo in another."""

    KIND = "pantry"

    def __init__(self) -> None:
        self.gained = 0
        self.used = 0

    @event("Gained", topic="pantry.gained")
    def gain(self, portions: int) -> None:
        self.gained += portions

    @event("Used", topic="pantry.used")
    def use(self, portions: int) -> None:
        self.used += portions

    @property
    def portions(self) -> int:
        return self.gained - self.used


class Added(NamedTuple):
    gained: dict[str, int]


class Used(NamedTuple):
    used: dict[str, int]


def shelves(view: View, party: str) -> dict[str, Shelf]:
    """By category, the empty ones too."""
    return {shelf.key.partition("/")[2]: shelf for shelf in view.all(Shelf, f"{party}/")}


def stock(view: View, party: str) -> dict[str, int]:
    return {category: shelf.portions for category, shelf in shelves(view, party).items() if shelf.portions}


def owner_to_name(view: View, party: str) -> str | None:
    """A pantry's party is named only if there is another."""
    return party if has_several_parties(view) else None


def pantry_name(view: View, party: str) -> str:
    return f"{name_of(view, party)}'s pantry" if has_several_parties(view) else "The pantry"


def stocked_category(view: View, party: str, typed: str) -> str:
    """The pantry's category that was meant."""
    known = shelves(view, party)
    if not known:
        raise Refused(
            "E3",
            f"{pantry_name(view, party)} is empty.",
            in_party(view, party, Remedy("pantry.fill")),
        )
    return choose(category_named(typed, known), known, "category in the pantry called")


def put_away(decision: Decision, portions: Mapping[str, int]) -> None:
    for category, count in portions.items():
        decision.rely_on(Shelf, f"{decision.party}/{category}").gain(count)


def _counted(portions: Portions) -> dict[str, int]:
    if not portions:
        raise BadInput("No portions were given.", "Write them like protein=3.")
    return totalled(portions)


@action("pantry.add")
class AddToPantry(Action):
    """G8: portions that no card gave."""

    portions: Portions
    why: str = ""

    def perform(self, decision: Decision) -> Added:
        decision.declared = True
        added = _counted(self.portions)
        put_away(decision, added)
        decision.announce(
            "pantry.added", "G8", party=owner_to_name(decision, decision.party), gained=added, why=self.why
        )
        return Added(added)


@action("pantry.use")
class UseFromPantry(Action):
    portions: Portions
    purpose: str = ""

    def perform(self, decision: Decision) -> Used:
        wanted = _counted(self.portions)
        for category, count in wanted.items():
            shelf = decision.rely_on(Shelf, f"{decision.party}/{category}")
            if count > shelf.portions:
                add = Remedy("pantry.add_missing", category=category, count=count - shelf.portions)
                decision.refuse(
                    "E3",
                    f"{pantry_name(decision, decision.party)} has {shelf.portions:,} {category}, so {count:,} cannot be used.",
                    in_party(decision, decision.party, add),
                )
                # G4: overruled, so what was lacking came from somewhere.
                shelf.gain(count - shelf.portions)
            shelf.use(count)
        decision.announce(
            "pantry.used",
            "E3",
            party=owner_to_name(decision, decision.party),
            used=wanted,
            purpose=self.purpose,
        )
        return Used(wanted)
