"""How far each player has followed a campaign. It is kept on this computer, and is no part of the record."""

from typing import NamedTuple

from commands.kept import kept_database, kept_folder
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.folding import fold
from ledger.store.lineage import identity_of

# They had the entry before their eyes. They said that they have read all that was for them, up to it.
SEEN, READ = "seen", "read"
TABLE = "CREATE TABLE IF NOT EXISTS bookmarks (campaign, player, kind, entry, hash, PRIMARY KEY (campaign, player, kind))"


class Place(NamedTuple):
    """Each is an entry, or 0 if there is none."""

    seen: int = 0
    read: int = 0


class Bookmark:
    """Every front door shares it. One that a restored backup has taken the entry from counts as none."""

    def __init__(self, view: View, player: str) -> None:
        self._view, self._store = view, view.timeline.store
        self._whose = identity_of(self._store), fold(player)
        self._file = kept_folder("table") / "bookmarks.sqlite"

    def place(self) -> Place:
        if not self._file.exists():
            return Place()
        with kept_database(self._file, TABLE) as database:
            sql = "SELECT kind, entry, hash FROM bookmarks WHERE campaign = ? AND player = ?"
            rows = database.execute(sql, self._whose).fetchall()
        last = self._store.head().number
        return Place(
            **{kind: at for kind, at, hash in rows if at <= last and self._store.head(at).hash == hash}
        )

    def move_to(self, entry: int, *kinds: str) -> None:
        """It never moves back, so a page that was left open on another device does no harm."""
        if not 1 <= entry <= self._view.head.number:
            raise BadInput(f"There is no entry {entry}.")
        now = self.place()._asdict()
        if rows := [(*self._whose, kind, *self._store.head(entry)) for kind in kinds if entry > now[kind]]:
            with kept_database(self._file, TABLE) as database:
                database.executemany("INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?)", rows)
