"""A case: what its cards stand for, and its triggers. Its cards are in the party's pile."""

from typing import NamedTuple, TypedDict

from eventsourcing.domain import event

from ledger.cards.pile import Pile
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import Refused, Remedy
from ledger.world.names import everyone
from ledger.world.parties import in_party

HORROR, PERSON, PLACE = ROLES = ("horror", "person", "place")


class Tie(NamedTuple):
    """What a card stands for. Its text is the value of a secret."""

    role: str
    name: str

    def __str__(self) -> str:
        return f"{self.role}: {self.name}"

    @classmethod
    def read(cls, text: str) -> "Tie":
        role, _, name = text.partition(": ")
        return cls(role, name)


class Trigger(TypedDict):
    """`secret` and `foe` are digests."""

    id: int
    cards: list[str]
    secret: str
    foe: str | None
    when: str
    once: bool
    private: bool


class LatestCase(Aggregate):
    """Keyed by party: its latest case."""

    KIND = "horror.docket"

    def __init__(self) -> None:
        self.case: str | None = None

    @event("Taken", topic="horror.taken_on")
    def take_on(self, case: str) -> None:
        self.case = case


class Case(Aggregate):
    """Keyed by the id of its name."""

    KIND = "horror.case"

    def __init__(self) -> None:
        self.party = ""
        self.opened: int | None = None
        self.closed: int | None = None
        # Each is a card, and the digest of what it stands for.
        self.ties: list[list[str]] = []
        self.revealed: dict[str, str] = {}
        # The NPC that each of its horrors and people became, by the name that the case knows them by.
        self.entered: dict[str, str] = {}
        self.triggers: list[Trigger] = []
        self.triggers_set = 0

    @event("Opened", topic="horror.opened")
    def open(self, party: str, entry: int) -> None:
        self.party, self.opened = party, entry

    @event("Tied", topic="horror.tied")
    def tie(self, card: str, secret: str) -> None:
        self.ties.append([card, secret])

    @event("Revealed", topic="horror.revealed")
    def reveal(self, secret: str, salt: str, value: str) -> None:
        self.revealed[secret] = value

    @event("Entered", topic="horror.entered")
    def enter(self, name: str, foe: str) -> None:
        self.entered[name] = foe

    @event("Armed", topic="horror.armed")
    def arm(
        self,
        number: int,
        cards: list[str],
        secret: str,
        foe: str | None = None,
        when: str = "any",
        once: bool = False,
        private: bool = False,
    ) -> None:
        self.triggers_set = number
        self.triggers.append(
            Trigger(id=number, cards=cards, secret=secret, foe=foe, when=when, once=once, private=private)
        )

    @event("Disarmed", topic="horror.disarmed")
    def disarm(self, number: int) -> None:
        self.triggers = [trigger for trigger in self.triggers if trigger["id"] != number]

    @event("Closed", topic="horror.closed")
    def close(self, entry: int) -> None:
        self.closed = entry

    @property
    def is_open(self) -> bool:
        return self.opened is not None and self.closed is None

    @property
    def hidden_ties(self) -> list[tuple[str, str]]:
        """The card and the digest of each tie that has not been revealed."""
        return [(card, secret) for card, secret in self.ties if secret not in self.revealed]

    def secrets_of(self, card: str) -> list[str]:
        """The digests of all that a card stands for."""
        return [secret for tied, secret in self.ties if tied == card]

    def known_of(self, card: str) -> list[str]:
        """The text of each of a card's ties that has been revealed."""
        return [self.revealed[secret] for secret in self.secrets_of(card) if secret in self.revealed]


def pile_key(party: str) -> str:
    return f"horror:{party}"


def deck_of(view: View, party: str) -> Pile:
    return view.rely_on(Pile, pile_key(party))


def latest_case(view: View, party: str) -> Case | None:
    ref = view.rely_on(LatestCase, party).case
    return view.rely_on(Case, ref) if ref else None


def open_case(view: View, party: str) -> Case:
    """H1: the case that the party is on. With none, it is refused."""
    case = latest_case(view, party)
    if case is None or not case.is_open:
        hint = in_party(view, party, Remedy("horror.open"))
        raise Refused("H1", "No case is open.", hint, entry=case.closed if case else None)
    return case


def open_cases(view: View) -> list[Case]:
    """The case of each party that is on one."""
    latest = (latest_case(view, party.key) for party in everyone(view, "party"))
    return [case for case in latest if case and case.is_open]


def make_public(decision: Decision, case: Case, secret: str) -> str:
    """Reveal one of a case's secrets, if it is not known yet, and return its text."""
    if secret not in case.revealed:
        case.reveal(secret, *decision.disclose(secret))
    return case.revealed[secret]
