"""Performing an entry of the players' copy again, with a stand-in for each secret that the copy lacks.

A stand-in is a value that the secret could have. The entry must come out as recorded for some choice of them.
So a secret excuses only what it decides, and one that the action neither makes nor needs excuses nothing.
"""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from itertools import permutations
from random import Random
from typing import cast

from ledger.cards.pile import Pile
from ledger.cards.playing import JOKER, STANDARD, SUITS
from ledger.chance.seeds import COMMITTED, Chance
from ledger.engine.action import action_named
from ledger.engine.aggregate import Reverted
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.journal.encoding import decode
from ledger.journal.entry import Entry
from ledger.journal.secret import Secret, StandIn

# Rules ask of an unseen hand only which suits it holds, and that it has no Joker and starts with no high card.
_SUIT_ORDERS = list(permutations(SUITS))
_ANY_SEED = "0" * 64


class Excuse(StrEnum):
    """Why part of an entry is taken on trust."""

    NEW_SEED = "new_seed"
    SEED = "seed"
    CARD = "card"
    WORDS = "words"


class PlayersTimeline(Timeline):
    """A timeline of the past, in a copy that has only the secrets that were opened."""

    stand_ins: "StandIns | None" = None

    def secret(self, digest: str) -> Secret | None:
        return self._secrets.get(digest) or (self.stand_ins.secret(digest) if self.stand_ins else None)

    def on_trust(self, digests: list[str]) -> Entry | None:
        lacks_any = any(isinstance(self.secret(digest), StandIn) for digest in digests)
        return self.stand_ins.entry if self.stand_ins and lacks_any else None


class StandIns:
    """One choice of them, for the entry that follows the timeline. Each is made when it is first asked for."""

    def __init__(self, timeline: PlayersTimeline, entry: Entry, choice: int) -> None:
        self.entry = entry
        self.excuses: set[Excuse] = set()
        self._timeline, self._choice = timeline, choice
        self._cards: dict[str, str] | None = None
        self._real = cache(timeline.store.secret)
        self._made: dict[str, StandIn] = {}

    def secret(self, digest: str) -> Secret:
        """The real one, if the copy has it."""
        if not (found := self._made.get(digest) or self._real(digest)):
            excuse, value = self._guess(digest)
            self.excuses.add(excuse)
            found = self._made[digest] = StandIn(digest, value)
        return found

    def _guess(self, digest: str) -> tuple[Excuse, str]:
        if any(fields["secret"] == digest for _, fields in self.entry.facts(COMMITTED)):
            return Excuse.NEW_SEED, _ANY_SEED
        if any(seed["secret"] == digest for seed in View(self._timeline).load(Chance).unpublished.values()):
            return Excuse.SEED, _ANY_SEED
        if self._cards is None:
            touched = {*self.entry.header.reads, *(row.originator_id for row in self.entry.events)}
            piles = sorted(key for key in touched if key.startswith(f"{Pile.KIND}:"))
            self._cards = {slot: card for key in piles for slot, card in self._unopened_cards(key)}
        if digest in self._cards:
            return Excuse.CARD, self._cards[digest]
        texts = action_named(self.entry.header.action).STAND_INS or (_ANY_SEED,)
        return Excuse.WORDS, texts[self._choice % len(texts)]

    def _unopened_cards(self, key: str) -> Iterator[tuple[str, str]]:
        """A card for each slot of a pile that stays unopened: one that nothing else is, from its draw onwards."""
        pile = cast(Pile, self._timeline.loader.load(key))
        # The cards that each slot could be, in the order of their draws.
        could_be: dict[str, Counter[str]] = {}
        for _ in self._moments(pile):
            known = {slot: self._real(slot) for slot in pile.face_down}
            free = pile.unseen() - Counter(seen.value for slot in pile.face_down if (seen := known[slot]))
            could_be |= {slot: could_be.get(slot, free) & free for slot in pile.face_down if not known[slot]}
        taken = Counter[str]()
        for slot, cards in could_be.items():
            card = self._first_of(list(cards - taken))
            taken[card] += 1
            yield slot, card

    def _moments(self, pile: Pile) -> Iterator[None]:
        """Take a pile through the entry's events, up to any that takes them back."""
        yield
        for row in self.entry.events:
            if row.originator_id == pile.id:
                if row.topic == Reverted.TOPIC:
                    return
                pile.evolve_from(row, decode(row.state))
                yield

    def _first_of(self, cards: list[str]) -> str:
        if not set(cards) <= {*STANDARD, JOKER}:
            return Random(self._choice).choice(cards)
        suits = _SUIT_ORDERS[self._choice]
        plain = sorted(set(cards) - {JOKER}, key=lambda card: (suits.index(card[-1]), STANDARD.index(card)))
        return (plain or cards)[0]


def choices(timeline: PlayersTimeline, entry: Entry) -> Iterator[StandIns]:
    """Each choice of stand-ins in turn, as long as another could make a difference."""
    for choice in range(len(_SUIT_ORDERS)):
        timeline.stand_ins = stand_ins = StandIns(timeline, entry, choice)
        yield stand_ins
        has_other_texts = choice + 1 < len(action_named(entry.header.action).STAND_INS)
        if not (Excuse.CARD in stand_ins.excuses or has_other_texts):
            return
