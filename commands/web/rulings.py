"""A ruling waits on a player's screen until they have read it, on any of their devices."""

from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from commands.service.actors import Seat
from commands.service.since import rulings_on
from commands.web.links import Viewer, kept_file
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.names import fold
from projections.documents.portions import clipped
from projections.documents.text import Words


class Ruling(NamedTuple):
    number: int
    # The time comes first, so that a ruling is new even if a restore has made its number an old one.
    moment: str
    disputed: int
    status: str
    claim: Words
    reason: Words


def rulings_for(view: View, seat: Seat) -> list[Ruling]:
    """On the disputes that a player raised, in the order that they were given."""
    ruled = {each.ruled_in or 0: each for each in rulings_on(view, seat)}
    return [
        Ruling(
            entry.number, moment_of(entry), it.entry, it.status, clipped(it.claim), clipped(it.reason or "")
        )
        for entry in view.entries(sorted(ruled))
        for it in [ruled[entry.number]]
    ]


def moment_of(entry: Entry) -> str:
    return f"{entry.header.time} {entry.number:012}"


class ReadMark:
    """How far one seat has read its rulings, or the GM the whispers. It is kept beside the tokens, and is no part of the record."""

    def __init__(self, campaign: str, viewer: Viewer) -> None:
        self._name = sha256(f"{campaign} {fold(viewer.player or '')}".encode()).hexdigest()

    @property
    def _file(self) -> Path:
        return kept_file("rulings-read") / self._name

    def moment(self) -> str:
        return self._file.read_text() if self._file.exists() else ""

    def unread(self, rulings: list[Ruling]) -> list[Ruling]:
        read = self.moment() if rulings else ""
        return [each for each in rulings if each.moment > read]

    def move_to(self, entry: Entry) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_text(moment_of(entry))
