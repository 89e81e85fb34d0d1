"""What can still be read of a campaign that may be damaged, and what going back to an earlier entry would lose."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ledger.errors import Damaged
from ledger.journal.entry import CHAIN, JOURNAL, hash_in
from ledger.journal.row import EventRow
from ledger.store.files import open_store
from ledger.store.location import Location
from ledger.store.pages import Row, rows_in_pages
from ledger.store.sqlite import Unreadable
from ledger.store.store import Store
from ledger.world.wording import REDACTIONS


class Loss(NamedTuple):
    # The last entry that both have, and the last of which the campaign has any trace.
    shared: int
    last: int
    # Whether the campaign could be read to its end. If not, more may be lost.
    known: bool


class SurvivingEntries:
    def __init__(self, rows: Iterable[Row], *, complete: bool) -> None:
        self.complete = complete
        self.hashes: dict[int, str] = {}
        # A number counts only if its header and its hash agree on it, since either could be garbled.
        self.last = 0
        # The digests and the marks of the words that it redacts.
        self.withheld: set[str] = set()
        number = 0
        for _, key, version, topic, state in rows:
            if key == JOURNAL and type(version) is int:
                number = version
            elif key == CHAIN and version == number:
                self.last = max(self.last, number)
                with suppress(Damaged):
                    self.hashes[number] = hash_in(EventRow(key, version, topic, state))
            elif type(key) is str and key.startswith(REDACTIONS):
                self.withheld.add(key.removeprefix(REDACTIONS))

    def loss_for(self, backup: Store) -> Loss | None:
        """If the backup took this campaign's place. None if it is of another campaign."""
        shared = backup.head().number
        # The two part ways if play went on in both.
        for number in sorted((number for number in self.hashes if number <= shared), reverse=True):
            if backup.head(number).hash == self.hashes[number]:
                break
            shared = number - 1
        # One hash that differs could be the damage itself.
        if shared == 0 and (len(self.hashes) > 1 or self.complete):
            return None
        return Loss(shared, max(self.last, shared), self.complete)


def surviving_entries(origin: Location) -> SurvivingEntries:
    """Nothing here is verified. A campaign that is gone has none."""
    if not origin.exists():
        return SurvivingEntries((), complete=False)
    try:
        return SurvivingEntries(rows_as_stored(origin), complete=True)
    except (Damaged, Unreadable):
        return SurvivingEntries(
            sorted(rows_in_pages(origin)) if isinstance(origin, Path) else (), complete=False
        )


def rows_as_stored(origin: Location) -> Iterator[Row]:
    """The journal's rows as the database gives them, numbered from 1."""
    with closing(open_store(origin)) as store:
        for position, row in enumerate(store.rows(), 1):
            yield position, *row
