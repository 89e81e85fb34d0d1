"""How one campaign's history stands to another's. All of it is read from the journal itself, with no cache."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from ledger.journal.encoding import Json, decode
from ledger.journal.entry import Head
from ledger.store.store import Store

FORKED, RECOVERED = "campaign.forked", "campaign.recovered"


def identity_of(store: Store) -> str:
    """The hash of the entry that founded it, or of its latest fork. Copies of one campaign have the same."""
    forks = (Head.from_seal(fork["seal"]).number + 1 for fork in _charter(store, FORKED))
    return store.head(max(forks, default=1)).hash


def last_shared(store: Store, other: Store) -> int:
    """The number of the last entry that both have."""
    numbers = range(1, min(store.head().number, other.head().number) + 1)
    return bisect_left(numbers, True, key=lambda number: not store.holds(other.head(number)))


def count_held(store: Store, heads: Sequence[Head]) -> int:
    """How many of one history's heads, oldest first, the store has."""
    return bisect_left(heads, True, key=lambda head: not store.holds(head))


def short(head: Head) -> str:
    """As an entry lists it among those that are given up."""
    return head.hash[:12]


def given_up_in(store: Store) -> set[str]:
    """Each entry that a restore has given up, in short."""
    numbers = [recovery["entry"] for recovery in _charter(store, RECOVERED)]
    recoveries = store.entries_numbered(numbers).values()
    return {each for entry in recoveries for each in entry.header.args.get("lost", ())}


def _charter(store: Store, topic: str) -> Iterator[Json]:
    rows = store.events_under("campaign:", store.head().number)
    return (decode(row.state) for row in rows if row.topic == topic)
