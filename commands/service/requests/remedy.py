"""Wherever G11 refuses a player a change, the remedy is to ask for it."""

from typing import cast

from commands.service.actors import ASK_THE_GM, Seat
from commands.service.context import Context
from commands.service.host import Request
from commands.service.refusals import text_of
from commands.service.requests.asking import terms_for
from commands.service.requests.limits import NotAskable, check_askable
from commands.service.requests.wording import line_of
from ledger.errors import BadInput, LedgerError, Refused, Remedy
from projections.documents.templates import say

ASK = "request.ask"


def offer_to_ask(error: LedgerError, context: Context, request: Request) -> None:
    """Give a player's refusal the command that asks for the same change, if a request could hold it."""
    # Whoever says who they are does so for the request, and not within it.
    player, request = (
        request.options.as_player,
        request._replace(options=request.options._replace(as_player=None)),
    )
    others = [each for each in error.advice if each != ASK_THE_GM]
    try:
        check_askable(context.view, request)
        terms_for(context, cast(Seat, context.seat), [line := line_of(request)])
    except NotAskable:
        return
    except (BadInput, Refused) as trouble:
        then = say("You can ask the GM for it, but not as it stands. {}", text_of(trouble.words))
        error.hint = [*others, then]
    else:
        error.hint = [*others, Remedy(ASK, line=line, player=player)]
        error.facts = {**error.facts, "ask": line}


def is_to_ask(advice: object) -> bool:
    return isinstance(advice, Remedy) and advice.key == ASK


def line_to_ask(error: LedgerError) -> str | None:
    """What `request add` would be given, if the refusal offers that."""
    return error.facts.get("ask")
