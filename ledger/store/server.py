"""Finding, opening and creating the campaigns of a PostgreSQL database. Each is a schema of its own."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.errors import Remedy, TooNew, Unusable, did_you_mean
from ledger.registry import RULES
from ledger.store import folders
from ledger.store.mirror import Mirror
from ledger.store.postgres import PREFIX, Place, PostgresConnection, schema_of
from ledger.store.store import Store

CAMPAIGNS = """
SELECT nspname::text FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relname = 'campaign_format' AND starts_with(nspname, ?) ORDER BY nspname
"""
FORMAT_AND_RIGHTS = """
SELECT max(format),
    has_table_privilege('stored_events', 'INSERT') AND current_setting('transaction_read_only') = 'off',
    has_database_privilege(current_database(), 'TEMP') AND current_setting('transaction_read_only') = 'off'
FROM campaign_format
"""


def _names(connection: PostgresConnection) -> list[str]:
    return [row[0].removeprefix(PREFIX).replace("_", "-") for row in connection.query(CAMPAIGNS, PREFIX)]


class Server:
    def __init__(self, address: Place) -> None:
        self.address = address

    def campaigns(self) -> list[str]:
        with closing(PostgresConnection(self.address)) as connection:
            return _names(connection)

    def cache_file(self, name: str) -> Path:
        return folders.cache_file(self.address.url, name)

    def data_folder(self, name: str) -> Path:
        return folders.data_folder(self.address.url, name)

    def open_store(self) -> Store:
        connection = PostgresConnection(self.address)
        try:
            self._check_access(connection)
            version, may_write, may_make_caches = connection.query(FORMAT_AND_RIGHTS)[0]
            if not 1 <= (version or 0) <= RULES:
                raise TooNew(f"format {version}")
            connection.read_only, connection.has_earlier_rules = not may_write, version < RULES
            if may_write or may_make_caches:
                return Store(connection, is_distant=True)
            return Store(Mirror(connection))
        except BaseException:
            connection.close()
            raise

    def _check_access(self, connection: PostgresConnection) -> None:
        if self.address.name not in (names := _names(connection)):
            raise Unusable(
                f"There is no campaign at {self.address}.",
                did_you_mean(self.address.name, names) or Remedy("campaign.start_or_copy"),
            )
        if not connection.query("SELECT has_schema_privilege(?, 'USAGE')", connection.schema)[0][0]:
            raise Unusable(
                f"Your database role may not use {self.address}.",
                f"Its owner can grant the use of the schema {connection.schema}.",
            )

    @contextmanager
    def new_store(self, *, aside: Place | None = None) -> Iterator[Store]:
        """A store that others see only once the block has ended well. The one there now is renamed `aside`."""
        with closing(PostgresConnection(self.address)) as connection, connection.transaction(commit=True):
            if aside:
                connection.query(f'ALTER SCHEMA "{connection.schema}" RENAME TO "{schema_of(aside)}"')
            if connection.query("SELECT 1 FROM pg_namespace WHERE nspname = ?", connection.schema):
                raise Unusable(
                    f"{self.address} already exists, and was left as it is.", "Choose another name."
                )
            if (encoding := connection.query("SHOW server_encoding")[0][0]) != "UTF8":
                raise Unusable(
                    f"That database keeps its text as {encoding}, which cannot hold every name.",
                    Remedy("file.utf8_database"),
                )
            connection.query(f'CREATE SCHEMA "{connection.schema}"')
            connection.query(f"CREATE TABLE campaign_format AS SELECT {RULES} AS format")
            connection.create_journal()
            store = Store(connection)
            store.index.reset()
            store.snapshots.reset()
            yield store
