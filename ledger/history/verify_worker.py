"""The second process of a long verification. It writes its findings as JSON, and only if all is in order."""

import sys
from importlib import import_module
from pathlib import Path

from ledger.history.checking import Check
from ledger.history.parallel import CHECK
from ledger.journal.encoding import Json, encode
from ledger.store.sqlite import SQLiteConnection
from ledger.store.store import Store


def findings(store: Store, job: str, after: int, last: int) -> Json | None:
    if job == CHECK:
        check = Check(store, after=after)
        for entry in store.entries(after + 1, last):
            check.take(entry)
        found = check.findings()
        return found._asdict() if found else None
    # A check need not wait for all that performs an entry to be imported.
    from ledger.history.verify import Verification, perform_again

    verification = Verification()
    perform_again(store, verification, after, last, lambda entries, _: entries)
    return {"ok": True} if verification.ok else None


if __name__ == "__main__":
    path, job, after, last, *providers = sys.argv[1:]
    for module in providers:
        import_module(module)
    # Read-only, so an attempt to mend a cache ends this process, as any fault does.
    opened = Store(SQLiteConnection(Path(path), name=path, read_only=True))
    sys.stdout.buffer.write(encode(findings(opened, job, int(after), int(last))) + b"\n")
    sys.stdout.flush()
