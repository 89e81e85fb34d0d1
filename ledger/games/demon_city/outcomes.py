"""What the players may know of how each action came out. People and cases are given by name."""

from typing import NamedTuple

from ledger.effects.applying import Applied
from ledger.games.demon_city.case import Tie
from ledger.play.hearts import Stake
from ledger.values import Inline


class Opened(NamedTuple):
    case: str
    size: int
    # The fate card that each PC lost.
    lapsed: dict[str, str]


class CardsAdded(NamedTuple):
    cards: list[str]
    size: int


class CardsRemoved(NamedTuple):
    cards: list[str]
    size: int


class RevealedTie(NamedTuple):
    card: str
    role: str
    name: str


class Revealed(NamedTuple):
    case: str
    revealed: list[RevealedTie]


class Closed(NamedTuple):
    case: str


class Carrying(NamedTuple):
    foe: str
    carried: list[str]
    values: list[int]


class Fired(NamedTuple):
    id: int
    cards: list[str]
    # None while it is secret.
    text: str | None


class Thrown(NamedTuple):
    foe: str
    carried: list[str]
    values: list[int]
    cards: list[str]
    damage: bool
    round: int
    triggers: list[Fired]
    stakes: list[Stake]


class Clashed(NamedTuple):
    pc: str
    foe: str
    values: list[int]
    against: list[int]
    # None for a tie.
    winner: str | None
    bonus: int = 0


class Settled(NamedTuple):
    pc: str
    foe: str
    winner: str


class RoundBegun(NamedTuple):
    round: int
    foes: list[Carrying]


class CombatEnded(NamedTuple):
    rounds: int
    dropped: list[str]


class Defeated(NamedTuple):
    foe: str
    blow: str
    offered: list[str]


class Armed(NamedTuple):
    id: int
    cards: list[str]


class Disarmed(NamedTuple):
    id: int


class CardRead(NamedTuple):
    card: str
    text: str | None
    house_default: bool
    stands_for: list[Tie]


class DeckRead(NamedTuple):
    cards: list[str]
    readings: list[CardRead]


class FateCard(NamedTuple):
    pc: str
    card: str
    reward: str | None


class Claimed(NamedTuple):
    fate: Inline[FateCard]
    swapped: str | None
    offer: int | None


class PassedOn(NamedTuple):
    pc: str
    offer: int


class Passed(NamedTuple):
    passed: list[PassedOn]


class Used(NamedTuple):
    fate: Inline[FateCard]
    # The offers that this passed on (H6).
    forfeited: list[int]
    applied: tuple[Applied, ...] = ()


class Granted(NamedTuple):
    fate: Inline[FateCard]
    swapped: str | None


class Revoked(NamedTuple):
    pc: str
    card: str
