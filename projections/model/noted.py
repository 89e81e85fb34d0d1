"""The keys of the table `noted`. A link to a name that nothing had yet is kept by that name, for whatever gets it."""

import json
import sqlite3

from ledger.world.links import key_of, last_part, targets_in
from ledger.world.names import Named
from ledger.world.wording import Wording

# Every note has a row with this.
ANY_NOTE = "*"
_WAITING = "[["


def keys_of(wording: Wording) -> list[str]:
    """Of a note's links."""
    links = wording.links or dict.fromkeys(targets_in(wording.text))
    return [ref or _WAITING + name for key, ref in links.items() for name in {key, last_part(key)}]


def keys_for(db: sqlite3.Connection, ref: str) -> str:
    """A JSON list of those under which the notes about it may be."""
    sql = "SELECT value FROM labels WHERE subject = ? AND value IS NOT NULL"
    names = db.execute(sql, [f"{Named.KIND}:{ref}"])
    return json.dumps([ref, *(_WAITING + key_of(name) for (name,) in names)])
