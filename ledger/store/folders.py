"""Where this computer keeps the caches and backups of a campaign that is on a server."""

import os
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path, user_data_path
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import Conninfo

from ledger.store.platforms import PROGRAM, not_a_device

# With any of these set, an address alone does not say which database it means.
_PLACE_VARIABLES = ("PGHOST", "PGHOSTADDR", "PGPORT", "PGDATABASE", "PGUSER", "PGSERVICE")


def cache_file(url: str, name: str) -> Path:
    """The one that an earlier release made, if that can only be of this database."""
    old = _old_folder(url, "XDG_CACHE_HOME", ".cache") / name
    if old.exists() and not any(map(os.environ.get, _PLACE_VARIABLES)):
        return old
    return user_cache_path(PROGRAM, appauthor=False) / _digest(_database(url)) / not_a_device(name)


def data_folders(url: str, name: str) -> list[Path]:
    """The folder to write in, then an earlier release's, which several databases may have shared."""
    return [
        user_data_path(PROGRAM, appauthor=False) / _digest(_database(url)) / not_a_device(name),
        _old_folder(url, "XDG_DATA_HOME", ".local/share") / name,
    ]


def _database(url: str) -> str:
    """The server and the database that libpq reaches, with what the environment adds to the address."""
    defaults = {option.keyword.decode(): os.fsdecode(option.val or b"") for option in Conninfo.get_defaults()}
    settings = defaults | conninfo_to_dict(url)
    server = [settings[key] for key in ("service", "host", "hostaddr", "port")]
    return repr([*server, settings["dbname"] or settings["user"]])


def _old_folder(url: str, variable: str, in_home: str) -> Path:
    home = os.environ.get(variable) or os.path.expanduser(f"~/{in_home}")  # noqa: PTH111 (it never raises)
    return Path(home, PROGRAM, _digest(url))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
