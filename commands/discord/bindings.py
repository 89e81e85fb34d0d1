"""Which server, channel and accounts are a campaign's. They are kept as seats' links are, outside the journal."""

import sqlite3
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from commands.kept import kept_database
from commands.service.stays import Stay
from ledger.folding import fold

TABLES = """
    CREATE TABLE IF NOT EXISTS binding (server, channel, gm);
    CREATE TABLE IF NOT EXISTS seats (account UNIQUE, player UNIQUE, began);
"""


class Binding(NamedTuple):
    server: int
    channel: int
    gm: int


class Bindings:
    def __init__(self, file: Path) -> None:
        self._file = file

    def binding(self) -> Binding | None:
        with self._kept() as database:
            found = database.execute("SELECT server, channel, gm FROM binding").fetchone()
        return Binding(*found) if found else None

    def bind(self, binding: Binding) -> None:
        """The players keep their seats only in the same server."""
        with self._kept() as database:
            database.execute(
                "DELETE FROM seats WHERE account = ? OR (SELECT server FROM binding) != ?",
                [binding.gm, binding.server],
            )
            database.execute("DELETE FROM binding")
            database.execute("INSERT INTO binding VALUES (?, ?, ?)", binding)

    def has_sat(self, account: int) -> bool:
        with self._kept() as database:
            return bool(database.execute("SELECT 1 FROM seats WHERE account = ?", [account]).fetchone())

    def seated(self, stays: Iterable[Stay]) -> dict[int, str]:
        """Each account's player. A seat ends with the stay that it was given for."""
        players = {(fold(each.player), each.began): each.player for each in stays}
        with self._kept() as database:
            rows = database.execute("SELECT account, player, began FROM seats").fetchall()
        return {account: players[name, began] for account, name, began in rows if (name, began) in players}

    def seat(self, account: int, stay: Stay) -> None:
        """This takes the place of the account's other seat, and of the player's other account."""
        with self._kept() as database:
            database.execute("REPLACE INTO seats VALUES (?, ?, ?)", [account, fold(stay.player), stay.began])

    def unseat(self, account: int) -> None:
        with self._kept() as database:
            database.execute("DELETE FROM seats WHERE account = ?", [account])

    def _kept(self) -> AbstractContextManager[sqlite3.Connection]:
        return kept_database(self._file, TABLES)
