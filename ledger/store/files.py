"""Opening and creating campaign files, without ever touching a file that is something else."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.errors import TooNew, Unusable
from ledger.store.connection import Connection, writable
from ledger.store.store import Store

APPLICATION_ID = int.from_bytes(b"CLDG")
FORMAT = 1


def open_store(path: Path) -> Store:
    if not path.exists():
        raise Unusable(f"There is no file {path}.", "Start a campaign with `campaign init NAME`.")
    if not path.is_file():
        raise Unusable(f"{path} is not a file.")
    if path.stat().st_size == 0:
        raise Unusable(f"{path} is empty, so it is not a campaign file.")
    read_only = not (writable(path) and writable(path.resolve().parent))
    connection = Connection(path, name=str(path), read_only=read_only)
    try:
        with connection.transaction(commit=False):
            _check(connection, path)
    except BaseException:
        connection.close()
        raise
    return Store(connection)


def _check(connection: Connection, path: Path) -> None:
    def pragma(name: str) -> int:
        return int(connection.query(f"PRAGMA {name}")[0][0])

    if pragma("application_id") != APPLICATION_ID:
        raise Unusable(f"{path} is not a campaign file.")
    if (version := pragma("user_version")) != FORMAT:
        raise TooNew(f"file format {version}")
    if path.stat().st_size % pragma("page_size"):
        raise Unusable(f"{path} is truncated or corrupt.", "Keep this file, and restore a copy.")


def blank_store(path: Path | None = None, *, name: str = "The campaign") -> Store:
    """An empty store in an existing empty file, or in memory."""
    store = Store(Connection(path, name=name))
    with store.connection.transaction(commit=True) as cursor:
        cursor.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        cursor.execute(f"PRAGMA user_version = {FORMAT}")
        store.events.create_table()
        store.index.reset()
        store.snapshots.reset()
    return store


@contextmanager
def new_store(path: Path) -> Iterator[Store]:
    """A store that appears at `path` only once the block has ended well."""
    taken = Unusable(
        f"{path} already exists, and was left as it is.", "Choose another name, or another folder."
    )
    if path.exists():
        raise taken
    if not path.parent.is_dir():
        raise Unusable(f"There is no folder {path.parent}.")
    if not writable(path.parent):
        raise Unusable(f"The folder {path.parent.resolve()} is read-only.")
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    draft.touch(exist_ok=False)
    try:
        store = blank_store(draft, name=str(path))
        try:
            yield store
        finally:
            store.close()
        try:
            # Claiming the name first keeps two commands at once from replacing each other's file.
            path.touch(exist_ok=False)
        except FileExistsError:
            raise taken from None
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
