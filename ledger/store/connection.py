"""What the store needs of a database. Its SQL is what SQLite and PostgreSQL share, with ? for a value."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from eventsourcing.persistence import ApplicationRecorder


LOCK_SECONDS = 60


class Connection(ABC):
    """Every failure is raised as one of the ledger's own errors.

    Between transactions it holds no lock. Several threads may use it, one at a time.
    """

    # The column that puts the journal's rows in order.
    POSITION: str
    name: str
    read_only: bool
    # Its file, if it has one.
    path: Path | None = None

    @abstractmethod
    def transaction(self, *, commit: bool) -> AbstractContextManager[Any]:
        """Join the transaction in progress, or begin one. A writer takes the lock before it reads."""

    @contextmanager
    def rolled_back(self) -> Iterator[None]:
        """Take back what the block writes, and leave the transaction in progress open. An error must end that too."""
        self.query("SAVEPOINT rolled_back")
        yield
        self.query("ROLLBACK TO SAVEPOINT rolled_back")

    @abstractmethod
    def is_current(self) -> bool:
        """False once the campaign must be opened afresh. Ask between transactions: it is cheap, and never waits for a lock.

        A file may have been replaced, removed or written by anyone else. A server may have been lost,
        or its campaign dropped and made again.
        """

    @abstractmethod
    def query(self, sql: str, *parameters: object) -> list[Any]: ...

    @abstractmethod
    def probe(self, sql: str, *parameters: object) -> list[Any] | None:
        """Query a cache. None means that its table is missing or misshapen."""

    @abstractmethod
    def make_cache(self, table: str, columns: str, *, indexed: str | None = None) -> None:
        """Make a table afresh. When read-only it is a temporary one, which hides the one that is stored."""

    @abstractmethod
    def mark_rules(self) -> None:
        """Within a save: say that the campaign may hold today's rules, so that no earlier release opens it."""

    @abstractmethod
    def create_journal(self) -> None:
        """Make the journal's table, in a new campaign."""

    @abstractmethod
    def journal(self) -> "ApplicationRecorder": ...

    @abstractmethod
    def why_read_only(self) -> tuple[str, str]:
        """A message and a hint, for someone who tried to change it."""

    @abstractmethod
    def close(self) -> None: ...
