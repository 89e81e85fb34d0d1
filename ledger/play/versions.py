"""How one aggregate has changed, found without reading the entries between."""

from bisect import bisect_left
from collections.abc import Iterator
from copy import deepcopy

from ledger.engine.aggregate import Reverted
from ledger.engine.view import A, View
from ledger.journal.encoding import decode
from ledger.journal.row import EventRow


def versions_of(view: View, kind: type[A], key: str = "") -> Iterator[A]:
    """One aggregate, as it was after each of its events in turn."""
    then, latest, timeline = kind.blank(key), view.load(kind, key).version, view.timeline
    found = timeline.store.events.select_events(then.id, lte=latest)
    stored = (EventRow(then.id, row.originator_version, row.topic, row.state) for row in found)
    unsaved = (row for entry in timeline.unsaved for row in entry.events if row.originator_id == then.id)
    states = {0: deepcopy(then.state())}
    for version, row in {row.originator_version: row for row in (*stored, *unsaved)}.items():
        if row.topic == Reverted.TOPIC:
            then.restore(deepcopy(states[decode(row.state)["to"]]), version)
        else:
            then.evolve_from(row, decode(row.state))
        states[version] = deepcopy(then.state())
        yield then


def entry_that_made(view: View, kind: type[A], key: str, version: int) -> int:
    """One past the last entry, if there is no such version yet."""
    numbers = range(1, view.head.number + 1)
    return 1 + bisect_left(numbers, version, key=lambda it: view.as_of(it).load(kind, key).version)
