"""How a campaign came to be, if it was made from another and has not been changed since.

This is kept beside the journal, so that the entries and the seal are the other's. It goes wherever the file is copied.
"""

from ledger.store.store import Store

BACKUP, SALVAGE, IMPORT = "backup", "salvage", "import"
# Entries may have been lost on the way, and have shown the players what the seeds give next.
RESCUES = (SALVAGE, IMPORT)


def made_by(store: Store) -> str | None:
    """None once it has been changed, or if it was not made from another."""
    rows = store.connection.probe("SELECT made_by FROM provenance")
    return str(rows[0][0]) if rows else None


def mark(store: Store, how: str | None) -> None:
    """Say how a new campaign was made. A copy of a rescue is still a rescue."""
    with store.connection.transaction(commit=True):
        if how and made_by(store) not in RESCUES:
            store.connection.query("DROP TABLE IF EXISTS provenance")
            store.connection.query("CREATE TABLE provenance (made_by TEXT)")
            store.connection.query("INSERT INTO provenance VALUES (?)", how)


def unmark(store: Store) -> None:
    """In the transaction of its first change."""
    if made_by(store):
        store.connection.query("DELETE FROM provenance")
