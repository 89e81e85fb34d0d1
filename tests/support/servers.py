"""A throwaway database on the tests' PostgreSQL, and SQL run behind the ledger's back in either store."""

import os
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote, urlencode

import pytest

from ledger.store.location import locate
from tests.support.terminal import Terminal

VARIABLE = "CAMPAIGN_TEST_POSTGRES"
ABSENT = f"{VARIABLE} names no server. `bash .ci/postgres start` makes one and prints its address."


def cannot_run(why):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


def _connect(**settings):
    import psycopg

    return psycopg.connect(autocommit=True, **settings)


class ServerTerminal(Terminal):
    def __init__(self, database, address):
        super().__init__(locate(address))
        self.database = database
        self.schema = f"campaign_{self.path.name}"

    def _contents(self):
        if self.database.sql("SELECT to_regclass(%s)", f"{self.schema}.stored_events")[0][0]:
            return self.database.sql(f"SELECT * FROM {self.schema}.stored_events ORDER BY notification_id")
        return None


class Database:
    def __init__(self, settings):
        self.settings = settings
        self.password = settings.get("password")
        self.roles = []

    def address(self, campaign="", *, user=None, password=None, **options):
        settings = {**self.settings, **options}
        name, own_user = settings.pop("dbname"), settings.pop("user", "")
        settings.pop("password", None)
        login = (user or quote(own_user)) + (f":{password}" if password else "")
        return f"postgresql://{login}@/{name}{'/' * bool(campaign)}{campaign}?{urlencode(settings)}"

    def terminal(self, campaign="", **options):
        return ServerTerminal(self, self.address(campaign, **options))

    def sql(self, statement, *values, **settings):
        with _connect(**self.settings | settings) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else []

    def role(self, name, terms=""):
        """A new role, with the same password unless the terms give one."""
        role = f"{self.settings['dbname']}_{name}"
        password = f"PASSWORD '{self.password}'" if self.password and "PASSWORD" not in terms else ""
        self.sql(f"CREATE ROLE {role} LOGIN {password} {terms}")
        self.roles.append(role)
        return role

    def empty(self):
        for (schema,) in self.sql("SELECT nspname FROM pg_namespace WHERE starts_with(nspname, 'campaign_')"):
            self.sql(f'DROP SCHEMA "{schema}" CASCADE')
        while self.roles:
            role = self.roles.pop()
            self.sql(f"DROP OWNED BY {role}; DROP ROLE {role}")


@contextmanager
def scratch_database():
    if not os.environ.get(VARIABLE):
        cannot_run(ABSENT)
    from psycopg.conninfo import conninfo_to_dict

    server = Database(conninfo_to_dict(os.environ[VARIABLE]))
    name = f"ledger_test_{os.urandom(4).hex()}"
    # A language's collation, as most real databases have, sorts ids otherwise than SQLite does.
    has_icu = int(server.sql("SHOW server_version_num")[0][0]) >= 150000
    locale = "LOCALE_PROVIDER icu ICU_LOCALE 'en-US'" * has_icu
    server.sql(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8' {locale}")
    try:
        yield Database(server.settings | {"dbname": name})
    finally:
        server.sql(f"DROP DATABASE {name} WITH (FORCE)")


def meddle(terminal, statement, *values):
    """Run SQL, with ? for a value, in the campaign's own tables."""
    if isinstance(terminal.path, Path):
        with closing(sqlite3.connect(terminal.path)) as connection, connection:
            return connection.execute(statement, values).fetchall()
    options = f"-c search_path={terminal.schema}"
    return terminal.database.sql(statement.replace("?", "%s"), *values, options=options)
