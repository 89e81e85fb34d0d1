"""Saving the entries of a damaged campaign, as far as they verify."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ledger.errors import Damaged, Remedy, Unusable
from ledger.history.verify import verify
from ledger.journal.entry import CHAIN, Head, Progress
from ledger.money.importing import ImportRow
from ledger.preliminaries import AUTHOR
from ledger.safekeeping.carrying_over import carry_over, withheld_nearby
from ledger.safekeeping.copies import copy
from ledger.safekeeping.surviving_entries import SurvivingEntries, rows_as_stored
from ledger.store.files import blank_store, mode_like, open_store
from ledger.store.location import Location
from ledger.store.pages import Row, extent_of, rows_in_pages
from ledger.store.provenance import SALVAGE, mark
from ledger.store.sqlite import Unreadable
from ledger.store.store import Store


class Salvaged(NamedTuple):
    head: Head
    # The highest entry number of which any trace was found.
    seen: int
    problem: str | None
    # The entries whose redactions were not saved, and so are made again after `head`.
    redacted: list[int]
    seal: str


class _Reading(NamedTuple):
    store: Store
    # The last entry that verifies, and the last of which there is a trace.
    good: int
    seen: int
    # What stopped the reading of its rows, and that together with what verifying them found.
    trouble: str | None
    problem: str | None


def salvage(origin: Location, target: Location, progress: Progress, *, deep: bool = False) -> Salvaged:
    """A new campaign of the entries that verify. Of a save that was cut short, none is kept."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        withheld: set[str] = set()

        def read(name: str, rows: Iterable[Row]) -> _Reading:
            # Checking mends caches, so it is done on a copy: the damaged campaign is evidence.
            (folder / name).touch()
            store = stack.enter_context(closing(blank_store(folder / name, name="The temporary copy")))
            trouble = _take(store, rows)
            verdict = verify(store, deep=deep, progress=progress)
            traces = SurvivingEntries(((0, *row) for row in store.rows()), complete=False)
            withheld.update(traces.withheld)
            return _Reading(
                store, verdict.head.number, traces.last, trouble, _joined(trouble, verdict.problem)
            )

        best = read("asked", rows_as_stored(origin))
        if isinstance(origin, Path):
            # A file that is not as long as its header says was cut, or parted from its journal during a save.
            stated, actual = extent_of(origin)
            if best.problem or stated != actual:
                best = _better(best, read("scanned", rows_in_pages(origin)))
            if stated != actual:
                best = _whole_saves_only(best, origin)
        if not best.good:
            raise Unusable(f"Nothing in {origin} can be saved. {best.problem}", Remedy("file.list_backups"))
        mark(best.store, SALVAGE)
        head = copy(best.store, target, progress, best.good, mode=mode_like(origin))
        saved = stack.enter_context(closing(open_store(target)))
        redacted = carry_over(saved, withheld | withheld_nearby(origin, saved), AUTHOR)
        return Salvaged(head, max(best.seen, best.good), best.problem, redacted, saved.head().seal)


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


def _joined(*problems: str | None) -> str | None:
    return " ".join(dict.fromkeys(filter(None, problems))) or None


def _better(asked: _Reading, scanned: _Reading) -> _Reading:
    seen = max(asked.seen, scanned.seen)
    if scanned.good <= asked.good:
        return asked._replace(seen=seen)
    return scanned._replace(seen=seen, trouble=asked.trouble, problem=_joined(asked.trouble, scanned.problem))


def _whole_saves_only(reading: _Reading, path: Path) -> _Reading:
    positions, closings = set(), {}
    for position, key, version, _, _ in rows_in_pages(path):
        positions.add(position)
        if key == CHAIN and version <= reading.good:
            closings[version] = position
    ends = [number for number, position in closings.items() if position - 1 not in positions]
    good = max(ends) if ends else _last_saved_without_marks(reading.store, path, closings)
    if good == reading.good:
        return reading
    problem = f"The entries after {good} are part of a save that is not all there, so none of them is kept."
    return reading._replace(good=good, problem=_joined(reading.trouble, problem))


def _last_saved_without_marks(store: Store, path: Path, closings: dict[int, int]) -> int:
    """For a file that only earlier releases saved, which did not mark where a save ends."""
    # The header is not written until the commit, so the rows on pages past its count were never committed.
    unfinished = min((row[0] for row in rows_in_pages(path, after=extent_of(path).stated)), default=1)
    # Unless row 1 is among them: a table that outgrows its first page moves all of its rows.
    good = max((number for number, at in closings.items() if unfinished == 1 or at < unfinished), default=0)
    # The last page before those can hold the start of the save. An import shows by lacking its closing entry.
    while good and store.entry(good).header.action == ImportRow.NAME:
        good -= 1
    return good
