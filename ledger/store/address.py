"""A campaign on a server: postgresql://USER:PASSWORD@HOST:PORT/DATABASE/CAMPAIGN?OPTIONS.

The password is taken out as the address is read, so no message that quotes an address can hold it.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ledger.errors import BadInput, Unusable

if TYPE_CHECKING:
    from ledger.store.server import Server

# With "campaign_" before it, a name must fit PostgreSQL's 63 bytes.
LONGEST_NAME = 54
_HOST = r"(?:\[[0-9a-fA-F:.]+\]|[\w.%-]*)(?::[0-9]{1,5})?"
_PLACE = re.compile(rf"(?P<hosts>{_HOST}(?:,{_HOST})*)(?:/(?P<database>[^/]*)(?:/(?P<name>[^/]*)/?)?)?")


class Address:
    """With no `name`, it is the database as a whole."""

    def __init__(self, database: str, options: str, passwords: Mapping[str, str], name: str = "") -> None:
        self._database = database
        self._options = options
        self.passwords = passwords
        self.name = name

    @classmethod
    def read(cls, text: str) -> "Address":
        scheme, _, rest = text.strip().partition("://")
        rest, *query = re.split(r"\?(?=\w+=)", rest, maxsplit=1)
        # The last @ ends the password, so that one with an @ or a / in it is never taken for a host.
        login, _, rest = rest.rpartition("@")
        user, colon, password = login.partition(":")
        place = _PLACE.fullmatch(rest)
        if scheme.lower() not in ("postgresql", "postgres") or place is None or not text.isprintable():
            raise BadInput(
                "That is not the address of a PostgreSQL database.",
                "Write it like postgresql://USER@HOST/DATABASE/CAMPAIGN.",
            )
        passwords, options = {"password": unquote(password)} if colon else {}, []
        for option in query[0].split("&") if query else ():
            key, _, value = option.partition("=")
            if (key := unquote(key).lower()).endswith(("password", "secret")):
                passwords[key] = unquote(value)
            else:
                options.append(option)
        who = user.replace("@", "%40") + "@" if user else ""
        database = f"postgresql://{who}{place['hosts']}/{place['database'] or ''}"
        address = cls(database, "?" + "&".join(options) if options else "", passwords)
        return address.named(unquote(place["name"])) if place["name"] else address

    def named(self, name: str) -> "Address":
        """The campaign of that name in the same database."""
        name = name.lower().replace("_", "-")
        if not re.fullmatch(r"[\w-]+", name) or len(name.encode()) > LONGEST_NAME:
            raise BadInput(
                f"A campaign's name in an address is letters, digits and hyphens, in at most {LONGEST_NAME} bytes."
            )
        return Address(self._database, self._options, self.passwords, name)

    def named_after(self, title: str) -> "Address":
        """As `named`, with a name made from a campaign's title."""
        name = re.sub(r"[\W_]+", "-", title.lower()).encode()[:LONGEST_NAME].decode(errors="ignore")
        return self.named(name.strip("-") or "my")

    @property
    def url(self) -> str:
        """The database, as libpq reads it."""
        return self._database + self._options

    def __str__(self) -> str:
        return f"{self._database}/{self.name}{self._options}" if self.name else self.url

    __repr__ = __str__

    def server(self) -> "Server":
        """The campaigns of this address's database."""
        try:
            import_module("psycopg"), import_module("psycopg_pool")
        except ImportError:
            raise Unusable(
                "PostgreSQL needs an extra that is not installed.",
                'In the folder that you installed campaign-ledger from, run `pip install ".[postgres]"`.',
            ) from None
        # psycopg is an optional extra, and slow to import.
        from ledger.store.server import Server

        return Server(self)

    def exists(self) -> bool:
        return self.name in self.server().campaigns()

    def with_name(self, name: str) -> Path:
        """As `Path.with_name` gives a file beside a campaign, this gives one in the user's cache folder."""
        path = self.server().cache_file(name)
        # Whoever finds that the file cannot be written does without it.
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return path
