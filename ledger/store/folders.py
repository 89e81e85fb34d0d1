"""Where this computer keeps the caches and backups of a campaign that is on a server."""

import os
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path, user_data_path
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Conninfo

from ledger.store.platforms import PROGRAM, not_a_device


def cache_file(url: str, name: str) -> Path:
    return user_cache_path(PROGRAM, appauthor=False) / _digest(_database(url)) / not_a_device(name)


def data_folder(url: str, name: str) -> Path:
    return user_data_path(PROGRAM, appauthor=False) / _digest(_database(url)) / not_a_device(name)


def _database(url: str) -> str:
    """The server and the database that libpq reaches, with what the environment adds to the address."""
    defaults = {option.keyword.decode(): os.fsdecode(option.val or b"") for option in Conninfo.get_defaults()}
    settings = defaults | conninfo_to_dict(url)
    server = [settings[key] for key in ("service", "host", "hostaddr", "port")]
    return repr([*server, settings["dbname"] or settings["user"]])


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
