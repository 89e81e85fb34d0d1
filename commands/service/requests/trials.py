"""What a request would do, found without dealing and without any secret.

A trial stops at the first card, die or secret that it needs. So all that it tells follows from the public record.
"""

from collections.abc import Iterable
from typing import NoReturn

from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.refusals import text_of
from commands.service.requests.granting import OnRequest, request_now
from ledger.engine.supply import CardReader, Need, Supply
from ledger.engine.view import View
from ledger.errors import LedgerError, Overrulable, Unusable
from ledger.journal.secret import Secret
from ledger.requests.requests import OPEN, Asked, requests_of
from ledger.requests.terms import Terms
from ledger.secrets.overlay import Overlay
from ledger.unit_of_work import Performed, UnitOfWork
from projections.documents.text import as_known_to, join
from projections.engine.formatting import Formatter
from projections.requests.requests import Prospect, RequestSummary, summary, terms_of

# A trial is never saved, so its author is never seen.
AUTHOR = "the GM"


class Unforeseeable(Exception):
    """Not a LedgerError, which a rule might catch and go on from."""


class _Blind(Overlay):
    def secret(self, digest: str) -> NoReturn:
        raise Unforeseeable

    def find_secrets(self, digests: Iterable[str]) -> dict[str, Secret]:
        if any(digests):
            raise Unforeseeable
        return {}


class _NoChance(Supply):
    def card(self, need: Need, reader: CardReader) -> NoReturn:
        raise Unforeseeable

    def die(self, need: Need) -> NoReturn:
        raise Unforeseeable


def blind_copy(view: View) -> UnitOfWork:
    return UnitOfWork(_Blind(view.timeline, prepared=False))


def try_out(context: Context, player: str, terms: Terms) -> list[Performed] | None:
    """The entries that granting it would make, or None if they cannot be known."""
    return _tried(context, blind_copy(context.view), player, terms)


def _tried(context: Context, work: UnitOfWork, player: str, terms: Terms) -> list[Performed] | None:
    request = request_now(context, work, terms)
    trial = OnRequest(context, work, AUTHOR, request.options, player, terms)
    trial.supply = _NoChance()
    try:
        carry_out(trial, request)
    except Unforeseeable:
        return None
    return trial.performed


def prospect_of(context: Context, asked: Asked) -> Prospect:
    terms, work = terms_of(context.view, asked), blind_copy(context.view)
    try:
        done = _tried(context, work, asked.player, terms) or []
    except Unusable:
        raise
    except LedgerError as error:
        return Prospect(None, text_of(error.words), error.rule, isinstance(error, Overrulable))
    would = join(" ", (Formatter.of(work).headline(each.entry.steps) for each in done))
    return Prospect(as_known_to(Formatter.of(context.view).name_of, would) or None, None)


def weighed(context: Context, asked: Asked) -> RequestSummary:
    """With its words, and if it is open, what it would do. The caller knows that its reader may see those."""
    found = summary(context.view, asked, may_read=True)
    return found._replace(prospect=prospect_of(context, asked)) if asked.status == OPEN else found


def requests_for(context: Context, *, closed: bool = False) -> list[RequestSummary]:
    """A player's own. The GM has everyone's, but their words only with the secrets in view."""
    found = requests_of(context.view, context.seat and context.seat.player, closed=closed)
    if context.seat or context.gm:
        return [weighed(context, each) for each in found]
    return [summary(context.view, each, may_read=False) for each in found]
