"""Saving the entries of a damaged campaign, as far as they verify."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ledger.errors import Damaged, Unusable
from ledger.history.verify import Verdict, verify
from ledger.journal.entry import CHAIN, JOURNAL, Head, Progress
from ledger.safekeeping.copies import copy
from ledger.store.files import blank_store, mode_like, open_store
from ledger.store.location import Location
from ledger.store.pages import Row, rows_in_pages
from ledger.store.sqlite import Unreadable
from ledger.store.store import Store


class Salvaged(NamedTuple):
    head: Head
    # The highest entry number of which any trace was found.
    seen: int
    problem: str | None


class _Reading(NamedTuple):
    store: Store
    verdict: Verdict


def salvage(origin: Location, target: Location, progress: Progress, *, deep: bool = False) -> Salvaged:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))

        def read(name: str, rows: Iterable[Row]) -> tuple[_Reading, str | None]:
            # Checking mends caches, so it is done on a copy: the damaged campaign is evidence.
            (folder / name).touch()
            store = stack.enter_context(closing(blank_store(folder / name, name="The temporary copy")))
            trouble = _take(store, rows)
            return _Reading(store, verify(store, deep=deep, progress=progress)), trouble

        best, trouble = read("asked", _rows_as_stored(origin))
        seen = _last_seen(best.store)
        if isinstance(origin, Path) and (trouble or not best.verdict.ok):
            scanned, _ = read("scanned", rows_in_pages(origin))
            seen = max(seen, _last_seen(scanned.store))
            best = scanned if scanned.verdict.head.number > best.verdict.head.number else best
        if not (good := best.verdict.head.number):
            why = trouble or best.verdict.problem
            raise Unusable(f"Nothing in {origin} can be saved. {why}", "Restore a backup.")
        problem = " ".join(filter(None, [trouble, best.verdict.problem])) or None
        return Salvaged(
            copy(best.store, target, progress, good, mode=mode_like(origin)), max(seen, good), problem
        )


def _rows_as_stored(origin: Location) -> Iterator[Row]:
    with closing(open_store(origin)) as store, store.connection.transaction(commit=False):
        for position, row in enumerate(store.rows(), 1):
            yield position, *row


def _take(store: Store, rows: Iterable[Row]) -> str | None:
    """Store as many rows as can be read, and say what stopped the reading."""
    with store.connection.transaction(commit=True) as cursor:
        try:
            cursor.executemany(
                "INSERT OR IGNORE INTO stored_events (rowid, originator_id, originator_version, topic, state)"
                " VALUES (?, ?, ?, ?, ?)",
                rows,
            )
        except (Damaged, Unreadable) as error:
            return error.message
    return None


def _last_seen(store: Store) -> int:
    """A number counts only if its header and its hash agree on it, since either could be garbled."""
    rows = store.connection.query(
        "SELECT max(originator_version) FROM stored_events WHERE originator_id = ?"
        " AND typeof(originator_version) = 'integer'"
        " AND originator_version IN (SELECT originator_version FROM stored_events WHERE originator_id = ?)",
        JOURNAL,
        CHAIN,
    )
    return int(rows[0][0] or 0)
