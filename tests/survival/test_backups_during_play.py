import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.store.files import blank_store, open_store
from tests.support.terminal import Terminal


@pytest.mark.parametrize(("rolls", "saved"), [(1, 1), (100, 5)], ids=["one save", "a save at every step"])
def test_writers_go_between_the_steps_of_a_backup_which_still_ends(fragile, monkeypatch, rolls, saved):
    waiting = iter(range(rolls))

    class Interrupted(sqlite3.Connection):
        def backup(self, target, progress=None, **options):
            def write_then(*state):
                if next(waiting, None) is not None:
                    fragile("roll d6")
                progress(*state)

            super().backup(target, progress=progress and write_then, **options)

    monkeypatch.setattr("ledger.store.sqlite._PAGES_A_STEP", 1)
    Path("kept").touch()
    with closing(open_store(fragile.path)) as source, closing(blank_store(Path("kept"))) as target:
        source.connection.db.close()
        source.connection.db = sqlite3.connect(fragile.path, isolation_level=None, factory=Interrupted)
        target.connection.fill_from(source.connection)
    assert Terminal(Path("kept"))("verify")["entries"] == fragile("verify")["entries"] == 1 + saved
