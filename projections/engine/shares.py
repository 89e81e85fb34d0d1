"""What the parts' shares of the common views are made of."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.world.names import name_of
from ledger.world.parties import has_several_parties
from projections.documents.quoting import quote


class Correction(NamedTuple):
    """Something that an entry brought about, and the words after `campaign` that would take it back."""

    kind: str
    what: str
    command: str | None


def way_to_tie_up(view: View, command: str, party: str) -> str:
    """The command that deals with a party's loose end, written so that it cannot change another party."""
    whose = f" --party {quote(name_of(view, party))}" if has_several_parties(view) else ""
    return f"`campaign {command}{whose}`"
