"""One row of the journal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

if TYPE_CHECKING:
    from eventsourcing.persistence import StoredEvent


class EventRow(NamedTuple):
    """eventsourcing's `StoredEvent` as a tuple, which is many times quicker to make."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


def as_stored(rows: Sequence[EventRow]) -> Sequence["StoredEvent"]:
    """The library reads only the four fields that the two share."""
    return cast("Sequence[StoredEvent]", rows)
