"""Opening and creating campaigns, without ever touching a file that is something else."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from ledger.errors import Remedy, TooNew, Unusable
from ledger.registry import RULES
from ledger.store.location import Location
from ledger.store.memory import Memory, forget, latest_heads
from ledger.store.platforms import check_file_name, writable
from ledger.store.rollback import journal_of
from ledger.store.sqlite import SQLiteConnection, Unreadable
from ledger.store.store import Store

APPLICATION_ID = int.from_bytes(b"CLDG")
SUFFIX = ".campaign"
SHARED, PRIVATE = 0o666, 0o600


def open_store(location: Location) -> Store:
    return _open_file(location) if isinstance(location, Path) else location.server().open_store()


def glance_at(path: Path) -> Store:
    """A file that may be another command's, or half synced. Nothing is written or waited for, and nothing is sure."""
    if not path.is_file():
        raise Unusable(f"{path} is not a file.")
    return Store(SQLiteConnection(path, name=str(path), unlocked=True))


def new_store(location: Location, *, mode: int = SHARED) -> AbstractContextManager[Store]:
    """A store that appears at `location` only once the block has ended well."""
    making = _new_file(location, mode) if isinstance(location, Path) else location.server().new_store()
    return remembered(location, making)


@contextmanager
def remembered(location: Location, making: AbstractContextManager[Store]) -> Iterator[Store]:
    """Once `making` has put a campaign at `location`, this computer remembers that one alone."""
    with making as store:
        yield store
        founding, heads = store.head(1), latest_heads(store)
    forget(location)
    Memory(location, founding.hash).note(heads)


def mode_like(origin: Location) -> int:
    """For a file with the same secrets, which must be no easier to read. A server has no mode to hand on."""
    return origin.stat().st_mode & SHARED | PRIVATE if isinstance(origin, Path) else PRIVATE


def backup_folder(origin: Location) -> Path:
    """Where its automatic backups are."""
    name = f"{origin.name}.backups"
    return origin.with_name(name) if isinstance(origin, Path) else origin.server().data_folder(name)


def _open_file(path: Path) -> Store:
    if not path.exists():
        raise Unusable(f"There is no file {path}.", Remedy("file.start"))
    if not path.is_file():
        raise Unusable(f"{path} is not a file.")
    if path.stat().st_size == 0:
        raise Unreadable(str(path), "empty, so it is not a campaign file")
    read_only = not (writable(path) and writable(path.resolve().parent))
    connection = SQLiteConnection(path, name=str(path), read_only=read_only)
    try:
        with connection.transaction(commit=False):
            _check(connection, path)
    except BaseException:
        connection.close()
        raise
    return Store(connection)


def _check(connection: SQLiteConnection, path: Path) -> None:
    def pragma(name: str) -> int:
        return int(connection.query(f"PRAGMA {name}")[0][0])

    if pragma("application_id") != APPLICATION_ID:
        raise Unreadable(str(path), "not a campaign file")
    if not 1 <= (version := pragma("user_version")) <= RULES:
        raise TooNew(f"file format {version}")
    if path.stat().st_size % pragma("page_size"):
        raise Unreadable(str(path))


def blank_store(path: Path | None = None, *, name: str = "The campaign") -> Store:
    """An empty store in an existing empty file, or in memory."""
    connection = SQLiteConnection(path, name=name)
    store = Store(connection)
    with connection.transaction(commit=True) as cursor:
        cursor.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        cursor.execute(f"PRAGMA user_version = {RULES}")
        connection.create_journal()
        store.index.reset()
        store.snapshots.reset()
    return store


@contextmanager
def _new_file(path: Path, mode: int) -> Iterator[Store]:
    with drafted(path, mode=mode) as draft, closing(blank_store(draft, name=str(path))) as store:
        yield store


@contextmanager
def drafted(path: Path, *, replace: bool = False, mode: int = SHARED) -> Iterator[Path]:
    """An empty file, which becomes `path` in one step once the block has ended well."""
    check_file_name(path)
    taken = Unusable(
        f"{path} already exists, and was left as it is.", "Choose another name, or another folder."
    )
    if path.exists() and not replace:
        raise taken
    if not path.parent.is_dir():
        raise Unusable(f"There is no folder {path.parent}.")
    if not writable(path.parent):
        raise Unusable(f"The folder {path.parent.resolve()} is read-only.")
    if (journal := journal_of(path)).exists():
        # SQLite would take it for the new file's own, and roll the old file's pages into it.
        raise Unusable(
            f"{journal} was left by an interrupted command, and would damage a new {path.name}.",
            "Keep it with the file that had that name, or choose another name.",
        )
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        draft.touch(mode, exist_ok=False)
        yield draft
        try:
            if replace:
                move(draft, path)
            else:
                _claim(path, draft)
        except FileExistsError:
            raise taken from None
        sync_folder(path.parent)
        forget(path)
    finally:
        for leftover in (draft, journal_of(draft)):
            with suppress(OSError):
                leftover.unlink()


def move(source: Path, target: Path) -> None:
    """Rename a file, over any that has the name."""
    try:
        source.replace(target)
    except PermissionError:
        # Windows refuses if either file is open anywhere.
        raise Unusable(
            f"{target if target.exists() else source} is open in another program, or protected. Nothing was changed.",
            "Close whatever has it open, and try again.",
        ) from None


def _claim(path: Path, draft: Path) -> None:
    """Unlike a rename, this fails if another command has just taken the name."""
    try:
        os.link(draft, path)
    except OSError:
        # Some file systems, such as a memory stick's, have no links.
        path.touch(exist_ok=False)
        draft.replace(path)


def sync_folder(folder: Path) -> None:
    """Make a new name in it survive a power cut."""
    # Not every system can sync a folder, and the file is in place either way.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
