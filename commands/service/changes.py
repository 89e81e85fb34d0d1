"""What has happened since an entry that someone saw."""

from collections.abc import Iterable
from typing import NamedTuple

from commands.service.context import Context
from ledger.cards.pile import Pile
from ledger.errors import Refused, Unusable
from ledger.journal.entry import Head
from ledger.registry import game_of
from ledger.unit_of_work import Performed, UnitOfWork
from ledger.world.names import kind_of
from projections.documents.text import plain
from projections.engine.formatting import Formatter

PAGE = 200


class Change(NamedTuple):
    head: Head
    action: str
    author: str
    # Its line in the log.
    text: str


class HistoryReplaced(Unusable):
    def __init__(self, seen: Head) -> None:
        super().__init__(
            f"The campaign no longer holds entry {seen.number} as it was seen.",
            "It has been replaced, perhaps by a backup. Read it afresh.",
        )


class MovedOn(Refused):
    def __init__(self, entry: int) -> None:
        super().__init__("G6", "The game has moved on, so nothing was recorded.", "Look again.", entry=entry)


def changes_since(context: Context, seen: Head) -> list[Change]:
    """The next page of entries after the one that was seen."""
    view = context.view
    store, last = view.timeline.store, min(view.head.number, seen.number + PAGE)
    if seen == view.head:
        return []
    if store.head(seen.number) != seen:
        raise HistoryReplaced(seen)
    return [
        Change(
            entry.head,
            entry.header.action,
            entry.header.author,
            plain(Formatter.of(view.as_of(entry.number), gm=context.gm).headline(entry.steps)),
        )
        for entry in list(store.entries(seen.number + 1, last))
    ]


def check_still(work: UnitOfWork, performed: Iterable[Performed], seen: int) -> None:
    """Refuse what was decided on a game or a pile that has changed since entry `seen`."""
    index, latest = work.timeline.store.index, work.timeline.stored
    for each in performed:
        for key in (*each.header.reads, *(event.originator_id for event in each.entry.events)):
            is_in_play = kind_of(key) == Pile.KIND or game_of(kind_of(key)) is not None
            if is_in_play and index.version_at(key, seen) != index.version_at(key, latest):
                raise MovedOn(max(index.touching(key, seen, latest)))
