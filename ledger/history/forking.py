"""A separate campaign that shares another's past."""

from itertools import islice

from ledger.chance.seeds import Chance, commit_seeds
from ledger.engine.act import Act
from ledger.engine.action import Action, action
from ledger.engine.caches import rebuild_index
from ledger.errors import Damaged
from ledger.journal.encoding import Json
from ledger.journal.entry import Progress
from ledger.store.store import Store
from ledger.world.founding import CAMPAIGN, Charter
from ledger.world.names import give_name, name_of


def copy_past(source: Store, target: Store, last: int, progress: Progress) -> None:
    entries, head = iter(progress(source.entries(1, last), last)), target.head()
    with target.connection.transaction(commit=True):
        while batch := list(islice(entries, 1000)):
            for entry in batch:
                if not entry.follows(head.hash):
                    raise Damaged(f"Entry {entry.number} does not match its hash.", entry=entry.number)
                head = entry.head
            target.append(batch)
    rebuild_index(target)


@action("campaign.fork", permanent=True)
class Fork(Action):
    name: str

    def perform(self, act: Act) -> Json:
        origin = name_of(act, CAMPAIGN)
        act.get(Charter).fork(origin, act.head.seal)
        give_name(act, CAMPAIGN, self.name)
        # The other campaign may still be dealing from them.
        act.glance(Chance).disown()
        commit_seeds(act)
        act.announce("campaign.forked", campaign=CAMPAIGN, origin=origin, entry=act.head.number)
        return {"name": name_of(act, CAMPAIGN), "origin": {"name": origin, "seal": act.head.seal}}
