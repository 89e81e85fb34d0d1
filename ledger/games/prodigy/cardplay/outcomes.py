"""What the players learn from each action of an attempt."""

from typing import NamedTuple

from ledger.consequences.consequence import Arisen
from ledger.effects.applying import Applied
from ledger.play.hearts import Stake
from ledger.values import Inline


class Visible(NamedTuple):
    """The cards that the players can see."""

    revealed: list[str]
    face_down: int
    trump: str | None
    hand: list[str]


class Failure(NamedTuple):
    """S2: what an undefeated card means in a contest. `rolled` is the total of the first dice in its text."""

    card: str
    text: str
    intensity: int | None
    rolled: int | None
    consequence: int | None = None
    applied: tuple[Applied, ...] = ()


class Ended(NamedTuple):
    status: str
    undefeated: list[str]
    consequences: list[Arisen]
    failures: list[Failure] | None = None


class Dealt(NamedTuple):
    """The last three fields are there only if the deal itself ended the attempt."""

    status: str
    visible: Inline[Visible]
    stakes: list[Stake]
    against: list[str] | None = None
    paid: int | None = None
    ended: Inline[Ended | None] = None


class Played(NamedTuple):
    """The last two fields are there only if a heart card ended the attempt (T5)."""

    status: str
    played: list[str]
    against: list[str]
    trump: str | None
    stakes: list[Stake]
    paid: int | None = None
    ended: Inline[Ended | None] = None


class Improved(NamedTuple):
    """A played card after a change, or after a raise, which also has a `price`."""

    status: str
    card: str
    suit: str
    value: int
    price: int | None = None


class Pair(NamedTuple):
    card: str
    against: str


class Resolved(NamedTuple):
    ended: Inline[Ended]
    paid: int
    set: list[Pair]
    neutralised: list[str] | None = None


class Declared(NamedTuple):
    ended: Inline[Ended]
    paid: int
    stakes: list[Stake]
