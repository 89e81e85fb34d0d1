"""A PC's reading, and the people in it."""

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.errors import Refused, Remedy
from ledger.games.prodigy.tarot.rules import ROLES
from ledger.world.names import name_of


class Reading(Aggregate):
    """Keyed by PC. `cards` are cards 1 to 15, in order. `house_defaults` names what rested on one."""

    KIND = "tarot"

    def __init__(self) -> None:
        self.entry = 0
        self.heart = ""
        self.cards: list[str] = []
        self.sums: list[int] = []
        self.attributes: list[int] = []
        self.month: int | None = None
        self.month_name: str | None = None
        self.circle = 0
        self.house_defaults: list[str] = []
        self.people: dict[str, str] = {}

    @event("Laid", topic="tarot.laid")
    def lay(
        self,
        entry: int,
        heart: str,
        cards: list[str],
        sums: list[int],
        attributes: list[int],
        month: int | None,
        month_name: str | None,
        circle: int,
        house_defaults: list[str],
    ) -> None:
        self.entry, self.heart, self.cards, self.sums, self.attributes = entry, heart, cards, sums, attributes
        self.month, self.month_name, self.circle, self.house_defaults = (
            month,
            month_name,
            circle,
            house_defaults,
        )
        self.people = {}

    @event("Cast", topic="tarot.cast")
    def name_person(self, role: str, person: str) -> None:
        self.people[role] = person

    @property
    def unnamed(self) -> list[str]:
        """The roles that nobody has yet."""
        return [role for role in ROLES if role not in self.people]


def reading_of(view: View, pc: str) -> Reading:
    reading, name = view.rely_on(Reading, pc), name_of(view, pc)
    if not reading.cards:
        raise Refused("T1", f"{name} has had no reading.", Remedy("tarot.read", pc=name))
    return reading
