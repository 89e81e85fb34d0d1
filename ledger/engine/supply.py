"""The chance that an action is given: the table's cards and dice, and fresh salts and seeds."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from itertools import groupby
from os import urandom
from typing import NamedTuple, Protocol

from ledger.errors import Advice, BadInput, Refused, Remedy
from ledger.journal.secret import Secret

TABLE, LEDGER = "table", "ledger"
_FATE_FACES = {"+": 1, "-": -1, "−": -1}


class CardReader(Protocol):
    @property
    def names(self) -> Sequence[str]: ...

    def take_from(self, typed: deque[str]) -> str: ...


class Need(NamedTuple):
    """One card or die that an action is about to use."""

    what: str
    purpose: str
    position: int = 1
    of: int = 1
    secret: bool = False

    def __str__(self) -> str:
        which = f"{self.what} {self.position} of {self.of}" if self.of > 1 else f"the {self.what}"
        return f"{which} for {self.purpose}"

    @property
    def plural(self) -> str:
        return "cards" if self.what == "card" else "dice"


class Missing(BadInput):
    """The table has to supply another card or die."""

    def __init__(self, need: Need, used: list[Need], cards: Sequence[str] = ()) -> None:
        more = need.of - need.position + 1
        so_far = f"Those given made {_listed(used)}. " if used else ""
        super().__init__(
            f"Too few {need.plural}: {_counted(more, need)} still needed for {need.purpose}.",
            Remedy("chance.give_more", so_far=so_far, what=need.plural),
        )
        self.need = need
        # Every card of its kind of deck.
        self.cards = cards
        # The copies of each that are in the stock or face down, which everyone may know.
        self.unseen: Counter[str] = Counter(cards)
        # Secret: each of those that is face down, with the zone whose player sees it, if any does.
        self.face_down: list[tuple[str, str | None]] = []
        # Whether the settings leave this to the table, so that a front door may prompt for it.
        self.ask_the_table = False


class Impossible(Refused):
    """G5: a card that is not in its pile, or a face that the die does not have."""

    def __init__(self, message: str, hint: Advice = None) -> None:
        super().__init__("G5", message, hint)


class HiddenConflict(Refused):
    """G5, where only a face-down card stands in the way. The words never vary, so they do not say which."""

    def __init__(self) -> None:
        super().__init__(
            "G5", "Those cards do not agree with the ones that are face down.", Remedy("deck.look")
        )


def read_dice(text: str) -> list[int]:
    faces = []
    for word in re.split(r"[\s,|;]+", text.strip(" ,|;")):
        if word in _FATE_FACES:
            faces.append(_FATE_FACES[word])
        elif re.fullmatch(r"[+-]?[0-9]{1,9}", word):
            faces.append(int(word))
        elif word:
            raise BadInput(f'"{word}" is not the face of a die.', Remedy("chance.write_dice"))
    return faces


class Stir:
    """Fresh randomness from a player's phone, for the entries of one command.

    One that `is_made_up` serves a trial, which is thrown away if it deals. So no entry carries it.
    """

    def __init__(self, text: str, *, is_made_up: bool = False) -> None:
        self._text, self._is_made_up = text, is_made_up
        self._first_entry: int | None = None
        self._first_counters: dict[int, int] = {}

    def of(self, entry: int) -> str:
        """Each entry has one of its own, or two would be dealt the same."""
        self._first_entry = self._first_entry or entry
        return self._text if entry == self._first_entry else f"{self._text}:{entry - self._first_entry}"

    def carried_by(self, entry: int) -> str | None:
        return None if self._is_made_up else self.of(entry)

    def first_counter(self, entry: int, counter: int) -> int:
        """The counter that an entry began with, given the one that it has reached."""
        return self._first_counters.setdefault(entry, counter)


class Supply:
    """Cards or dice left as None come from the ledger if it may `deal`, and are otherwise missing."""

    def __init__(
        self, cards: Iterable[str] | None = None, dice: Iterable[int] | None = None, *, deal: bool = True
    ) -> None:
        self.cards = None if cards is None and deal else deque(cards or ())
        self.dice = None if dice is None and deal else deque(dice or ())
        self.dealt = False
        self.stir: Stir | None = None
        # A typed card is face down elsewhere. That is refused last, so that no other refusal depends on it.
        self.has_hidden_conflict = False
        self._cards_used: list[Need] = []
        self._dice_used: list[Need] = []

    def salted(self, value: str) -> Secret:
        return Secret(urandom(16).hex(), value)

    def new_seed(self) -> str:
        return urandom(32).hex()

    def recorded_picks(self, choices: Sequence[object]) -> list[int] | None:
        """The places among `choices` of the ledger's next draw or roll, if it is taken from the record."""
        return None

    def note_dealt(self, counter: int) -> None:
        """The ledger has used its own chance, up to this counter."""
        self.dealt = True

    def card(self, need: Need, reader: CardReader) -> str | None:
        if self.cards is None:
            return None
        if not self.cards:
            raise Missing(need, self._cards_used, reader.names)
        card = reader.take_from(self.cards)
        self._cards_used.append(need)
        return card

    def die(self, need: Need) -> int | None:
        if self.dice is None:
            return None
        if not self.dice:
            raise Missing(need, self._dice_used)
        self._dice_used.append(need)
        return self.dice.popleft()

    def check_all_used(self) -> None:
        for spare, used, noun in (
            (self.cards, self._cards_used, "cards"),
            (self.dice, self._dice_used, "dice"),
        ):
            if spare:
                raise BadInput(
                    f"Too many {noun}: this needed {_listed(used) if used else 'none'}.",
                    Remedy("chance.give_fewer" if used else "chance.give_none", what=noun),
                )
        if self.has_hidden_conflict:
            raise HiddenConflict


def _counted(count: int, need: Need) -> str:
    return f"{count} card{'s' * (count > 1)}" if need.what == "card" else f"{count}{need.what}"


def _listed(used: list[Need]) -> str:
    runs = (list(run) for _, run in groupby(used, lambda need: (need.what, need.purpose)))
    return ", then ".join(f"{_counted(len(run), run[0])} for {run[0].purpose}" for run in runs)
