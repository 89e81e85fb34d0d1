"""What a guard or a limit has against a change, and the terms on which a file acts by itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import LedgerError, Overrulable


class Unmet(Overrulable):
    """A file's own refusal, in its own words."""


class Objection(NamedTuple):
    refusal: Overrulable
    # A guard's: the place, among the entry's events, of the one that it objects to.
    place: int | None = None
    # A limit's: how far its measure is above what it allows.
    excess: Callable[[View], float] = lambda _: 0


def why_stopped(error: LedgerError) -> str:
    """As an entry keeps it. The ledger's own words are never stored, since they may be improved."""
    if isinstance(error, Unmet):
        return f"stopped by rule {error.rule}: {error.message.removesuffix('.')}"
    return f"stopped by rule {error.rule}" if error.rule else "it could not be done"


@contextmanager
def of_its_own_accord(decision: Decision) -> Iterator[None]:
    """What a file does meanwhile has the GM's authority and no overrule, and leaves the entry's terms as they are."""
    call, terms = decision.call, (decision.declared, decision.within)
    decision.call = call._replace(party=decision.party, overrule=None, seat=False)
    try:
        yield
    finally:
        decision.call, (decision.declared, decision.within) = call, terms
