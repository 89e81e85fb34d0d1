"""Requests, and how they were answered. Their words are for their player, and for a GM who asks for secrets."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from ledger.engine.view import View
from ledger.requests.requests import OPEN, WITHDRAWN, Asked, requests_of
from ledger.requests.terms import Terms
from ledger.world.names import name_of
from projections.documents.answer import Answer
from projections.documents.blocks import Block, section, under
from projections.documents.templates import button, say
from projections.documents.text import Words, counted, join, listed
from projections.requests.phrases import asked_for


class Prospect(NamedTuple):
    """What granting a request would do now. With neither, that rests on dice, cards or a secret."""

    would: Words | None
    refusal: Words | None
    rule: str | None = None
    may_overrule: bool = False

    @property
    def told(self) -> Words:
        if self.refusal:
            return say("It cannot be granted as things stand. {}[ (rule {:rule})]", self.refusal, self.rule)
        if self.would:
            return say("If it is granted now: {}", self.would)
        return "What it does rests on dice, cards or a secret, so that shows only once it is granted."


class RequestSummary(NamedTuple):
    id: int
    player: str
    status: str
    asked_in: int
    closed_in: int | None
    # The rest is only for those who may read it.
    words: Words | None = None
    reason: str | None = None
    prospect: Prospect | None = None


def terms_of(view: View, asked: Asked) -> Terms:
    return Terms.from_stored(view.secret(asked.terms).value)


def summary(view: View, asked: Asked, *, may_read: bool) -> RequestSummary:
    public = RequestSummary(asked.number, asked.player, asked.status, asked.asked_in, asked.closed_in)
    if not may_read:
        return public
    return public._replace(
        words=asked_for(terms_of(view, asked), partial(name_of, view)),
        reason=(asked.reason and view.secret(asked.reason).value) or None,
    )


def answers_since(view: View, player: str, entry: int) -> list[RequestSummary]:
    """For a player's own eyes: their requests that the GM has granted or declined after an entry, in that order."""
    later = (it for it in requests_of(view, player, closed=True) if (it.closed_in or 0) > entry)
    found = [summary(view, each, may_read=True) for each in later if each.status != WITHDRAWN]
    return sorted(found, key=lambda each: each.closed_in or 0)


def outcome(request: RequestSummary) -> Words:
    if request.status == OPEN:
        return request.prospect.told if request.prospect else ""
    how = request.status.capitalize()
    return say('{} in entry {:entry}.[ "{:said}"]', how, request.closed_in, request.reason)


def told(request: RequestSummary, *buttons: Words) -> Block:
    lead = say("Request {}, from {}[. {}]", request.id, request.player, request.words)
    return under(join("", (outcome(request), *buttons)), lead=lead)


def _buttons(request: RequestSummary, *, for_the_gm: bool) -> list[Words]:
    if request.status != OPEN or not request.words:
        return []
    if not for_the_gm:
        return [button("Withdraw", "request withdraw {}", request.id)]
    return [
        button("Grant", "request grant {}", request.id),
        button("Decline", "request decline {}", request.id),
    ]


def listing(requests: Iterable[RequestSummary], *, for_the_gm: bool) -> Answer:
    found = list(requests)
    return Answer({"requests": found}, *(told(it, *_buttons(it, for_the_gm=for_the_gm)) for it in found))


def status(view: View, party: str | None) -> Answer:
    waiting = requests_of(view)
    if not waiting:
        return Answer()
    players = listed(dict.fromkeys(each.player for each in waiting))
    line = say("{} from {} (`request list`)", counted(len(waiting), "request"), players)
    return Answer({"open_requests": len(waiting)}, section("requests", "Waiting for the GM", line))
