"""A separate campaign that shares another's past."""

from itertools import islice
from typing import NamedTuple

from ledger.chance.seeds import Chance, commit_seeds
from ledger.engine.action import Action, action
from ledger.engine.caches import rebuild_index
from ledger.engine.decision import Decision
from ledger.errors import Damaged
from ledger.journal.entry import Progress
from ledger.play.founding import CAMPAIGN, Charter
from ledger.store.store import Store
from ledger.world.names import give_name, name_of


def copy_past(source: Store, target: Store, last: int, progress: Progress) -> None:
    """Fill an empty store with the entries up to `last`, checking each one's hash."""
    entries, head = iter(progress(source.entries(1, last), last)), target.head()
    with target.connection.transaction(commit=True):
        while batch := list(islice(entries, 1000)):
            for entry in batch:
                if not entry.follows(head.hash):
                    raise Damaged(
                        f"Entry {entry.number} does not match its hash.", entry=entry.number, cited=True
                    )
                head = entry.head
            target.append(batch)
    rebuild_index(target)


class Origin(NamedTuple):
    name: str
    seal: str


class Forked(NamedTuple):
    name: str
    origin: Origin


@action("campaign.fork", permanent=True)
class Fork(Action):
    name: str

    def perform(self, decision: Decision) -> Forked:
        origin = name_of(decision, CAMPAIGN)
        decision.rely_on(Charter).fork(origin, decision.head.seal)
        give_name(decision, CAMPAIGN, self.name)
        # The other campaign may still be dealing from them.
        decision.load(Chance).disown()
        commit_seeds(decision)
        decision.announce("campaign.forked", campaign=CAMPAIGN, origin=origin, entry=decision.head.number)
        return Forked(name_of(decision, CAMPAIGN), Origin(origin, decision.head.seal))
