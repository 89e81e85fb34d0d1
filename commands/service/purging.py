"""After a redaction: the cache must not keep the words, even in its free pages."""

from contextlib import suppress

from ledger.store.location import Location
from ledger.unit_of_work import UnitOfWork
from ledger.world.wording import REDACT


def redacts(work: UnitOfWork) -> bool:
    """Of a unit of work that is not yet saved."""
    return REDACT in work.timeline.last_unsaved


def purge_cache(location: Location) -> None:
    """The next read makes a new one. It would do that with this one too, if it cannot be deleted now."""
    # No other change needs the read model.
    from projections.model.read_model import cache_path

    with suppress(OSError):
        cache_path(location).unlink(missing_ok=True)
