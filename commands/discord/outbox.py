"""What the channel is owed, and which messages it has been sent. It holds no words, so a redaction leaves none here."""

import sqlite3
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from commands.kept import kept_database
from ledger.journal.entry import Head

TABLES = """
    CREATE TABLE IF NOT EXISTS told (seal);
    CREATE TABLE IF NOT EXISTS posts (
        id INTEGER PRIMARY KEY AUTOINCREMENT, kind, first, last, mark, channel, is_owed, is_new
    );
    CREATE INDEX IF NOT EXISTS owed ON posts (is_owed);
    CREATE INDEX IF NOT EXISTS kinds ON posts (kind);
    CREATE TABLE IF NOT EXISTS sent (post, part, message, digest, UNIQUE (post, part));
"""


class Post(NamedTuple):
    """One thing to tell, which may take several messages. Its words are made when it is sent."""

    kind: str
    # The entries that it tells of.
    first: int
    last: int
    # The hash of the last of them. A board has a digest of how it looks instead.
    mark: str
    channel: int
    id: int = 0
    # Whether it has yet to be sent in full.
    is_new: bool = True


class Sent(NamedTuple):
    # None from just before it is sent until Discord has answered.
    message: int | None
    digest: str


class Outbox:
    def __init__(self, file: Path) -> None:
        self._file = file

    def told(self) -> Head | None:
        """The last entry that has its posts."""
        found = self._rows("SELECT seal FROM told")
        return Head.from_seal(found[0][0]) if found else None

    def add(self, posts: Iterable[Post], told: Head, again: Iterable[Post] = ()) -> None:
        """In one step, so that no entry is passed over or owed twice. Those in `again` may have changed."""
        with self._kept() as database:
            database.executemany(
                "INSERT INTO posts VALUES (NULL, ?, ?, ?, ?, ?, 1, 1)", (it[:5] for it in posts)
            )
            database.executemany("UPDATE posts SET is_owed = 1 WHERE id = ?", ([each.id] for each in again))
            database.execute("DELETE FROM told")
            database.execute("INSERT INTO told VALUES (?)", [told.seal])

    def owed(self) -> list[Post]:
        return self._posts("is_owed = 1 ORDER BY id")

    def latest(self, kind: str) -> Post | None:
        return next(iter(self._posts("kind = ? ORDER BY id DESC LIMIT 1", kind)), None)

    def since(self, entry: int) -> list[Post]:
        """Those that tell of this entry or of a later one, the latest first."""
        return self._posts("last >= ? ORDER BY id DESC", entry)

    def redirect(self, channel: int) -> None:
        """What has not been begun goes to this channel."""
        self._rows(
            "UPDATE posts SET channel = ? WHERE is_new AND id NOT IN (SELECT post FROM sent WHERE message)",
            channel,
        )

    def settle(self, post: Post) -> None:
        self._rows("UPDATE posts SET is_owed = 0, is_new = 0 WHERE id = ?", post.id)

    def forget(self, posts: Iterable[Post]) -> None:
        with self._kept() as database:
            ids = [[each.id] for each in posts]
            database.executemany("DELETE FROM posts WHERE id = ?", ids)
            database.executemany("DELETE FROM sent WHERE post = ?", ids)

    def sent(self, post: Post) -> dict[int, Sent]:
        rows = self._rows("SELECT part, message, digest FROM sent WHERE post = ?", post.id)
        return {part: Sent(message, digest) for part, message, digest in rows}

    def last_message(self) -> int:
        return int(self._rows("SELECT max(message) FROM sent")[0][0] or 0)

    def note(self, post: Post, part: int, sent: Sent | None) -> None:
        if sent is None:
            self._rows("DELETE FROM sent WHERE post = ? AND part = ?", post.id, part)
        else:
            self._rows("REPLACE INTO sent VALUES (?, ?, ?, ?)", post.id, part, *sent)

    def _posts(self, chosen: str, *values: object) -> list[Post]:
        columns = "kind, first, last, mark, channel, id, is_new"
        return [Post(*row) for row in self._rows(f"SELECT {columns} FROM posts WHERE {chosen}", *values)]

    def _rows(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self._kept() as database:
            return database.execute(statement, values).fetchall()

    def _kept(self) -> AbstractContextManager[sqlite3.Connection]:
        return kept_database(self._file, TABLES)
