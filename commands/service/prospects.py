"""Whether a change could be made, so that a front door offers only what can work."""

from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.host import Request
from ledger.engine.timeline import Timeline
from ledger.errors import LedgerError, Unusable
from ledger.unit_of_work import UnitOfWork


def refusal_of(context: Context, request: Request) -> LedgerError | None:
    """Why this actor's change would fail now. It must take no chance and rest on no secret that is hidden from them."""
    view = context.view
    trial = UnitOfWork(Timeline(view.timeline.store, at=view.head.number, head=view.head))
    try:
        carry_out(Context(trial, context.actor, request.options, context.host, seat=context.seat), request)
    except Unusable:
        raise
    except LedgerError as error:
        return error
    return None
