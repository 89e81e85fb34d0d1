"""The committed seeds, the cut and the counter.

The open seed serves dice, and open draws from piles with nothing hidden. The hidden seed serves the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.chance.stream import commitment_to, several_below, stirred
from ledger.engine.aggregate import Aggregate, OnUndo
from ledger.engine.decision import Decision
from ledger.journal.encoding import Json

OPEN, HIDDEN = "open", "hidden"
COMMITTED, PUBLISHED, ROLLED = "chance.committed", "chance.published", "chance.rolled"
# A secret entry takes the seed in reserve, and puts another there. A secret roll opens it when it is revealed.
RESERVED, KEPT, REVEALED, SEED_OPENED = "chance.reserved", "prep.kept", "prep.revealed", "prep.seed_opened"
# After a restore, another seed is put in reserve although no secret entry has taken the last.
RESERVE_REPLACED = "chance.reserve_replaced"
# The source of dice that were rolled in secret.
PREPARED = "prepared"


class Chance(Aggregate):
    KIND = "chance"
    # An undone draw must not come up again.
    ON_UNDO = OnUndo.KEEP
    # The digest of the next secret entry's seed. It is no part of the state until there has been one.
    reserve: str | None = None

    def __init__(self) -> None:
        self.counter = 0
        self.cut = ""
        self.seeds_made = 0
        self.live: dict[str, int] = {}
        self.unpublished: dict[str, Json] = {}

    @event("Committed", topic=COMMITTED)
    def commit(self, seed: int, role: str, commitment: str, secret: str) -> None:
        self.seeds_made = self.live[role] = seed
        self.unpublished[str(seed)] = {"commitment": commitment, "secret": secret, "piles": [], "guards": []}

    @event("Cut", topic="chance.cut")
    def take_cut(self, words: str) -> None:
        self.cut = words

    @event("Spent", topic="chance.spent")
    def spend(self, seed: int, counter: int, pile: str | None = None) -> None:
        self.counter = counter
        piles = self.unpublished[str(seed)]["piles"]
        if pile and pile not in piles:
            piles.append(pile)

    @event("Rolled", topic=ROLLED)
    def roll(
        self,
        die: str,
        faces: list[int],
        source: str,
        seed: int | None = None,
        counters: list[int] | None = None,
    ) -> None:
        pass

    @event("Retired", topic="chance.retired")
    def retire(self, seed: int, guards: list[str]) -> None:
        """`guards` are the face-down cards that publishing this seed could give away."""
        self.live = {role: number for role, number in self.live.items() if number != seed}
        self.unpublished[str(seed)]["guards"] = guards

    @event("Disowned", topic="chance.disowned")
    def disown(self) -> None:
        """No seed committed so far will be used again, or published."""
        self.live, self.unpublished = {}, {}
        if self.reserve:
            self.reserve = None

    @event("Reserved", topic=RESERVED)
    def put_in_reserve(self, secret: str) -> None:
        self.reserve = secret

    @event("ReserveReplaced", topic=RESERVE_REPLACED)
    def replace_reserve(self, secret: str) -> None:
        self.reserve = secret

    @event("Published", topic=PUBLISHED)
    def publish(self, seed: int, secret: str, salt: str, value: str) -> None:
        del self.unpublished[str(seed)]


class Picked(NamedTuple):
    values: list[int]
    seed: int
    counters: list[int]


def pick(decision: Decision, choices: Sequence[object], count: int, hidden_pile: str | None = None) -> Picked:
    chance = decision.load(Chance)
    seed, first = chance.live[HIDDEN if hidden_pile else OPEN], chance.counter
    secret = decision.secret(chance.unpublished[str(seed)]["secret"])
    if recorded := decision.supply.recorded_picks(choices):
        values, counter = recorded[:count], first + count
    elif stir := decision.supply.stir:
        # It counts from 0, so that no roll slipped in before the entry can change what it is dealt.
        own, start = (
            stirred(secret.value, stir.of(decision.number)),
            stir.first_counter(decision.number, first),
        )
        values, used = several_below(len(choices), count, own, first - start, chance.cut)
        counter = start + used
    else:
        values, counter = several_below(len(choices), count, secret.value, first, chance.cut)
    decision.supply.note_dealt(counter)
    chance.spend(seed, counter, hidden_pile)
    return Picked(values, seed, [first, counter - 1])


def commit_seeds(decision: Decision) -> None:
    chance = decision.load(Chance)
    for role in (OPEN, HIDDEN):
        seed = decision.supply.new_seed()
        chance.commit(chance.seeds_made + 1, role, commitment_to(seed), decision.conceal(seed))
