"""G19: a player asks for a change, and the GM grants or declines it.

What is asked, and why it is declined, are secret parts. No rule here reads them, so the players' copy replays in full.
A grant is no action of its own. It is the change itself, whose entry also closes the request.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, Hidden, action
from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.folding import fold
from ledger.world.tally import next_number

OPEN, GRANTED, DECLINED, WITHDRAWN = "open", "granted", "declined", "withdrawn"
MOST_OPEN = 20


class Asked(Aggregate):
    KIND = "request"

    def __init__(self) -> None:
        self.status = ""
        self.player = ""
        # These two are digests.
        self.terms = ""
        self.reason: str | None = None
        self.asked_in = 0
        self.closed_in: int | None = None

    @event("Made", topic="request.made")
    def make(self, player: str, terms: str, asked_in: int) -> None:
        self.status, self.player, self.terms, self.asked_in = OPEN, player, terms, asked_in

    @event("Closed", topic="request.closed")
    def close(self, status: str, closed_in: int, reason: str | None = None) -> None:
        self.status, self.closed_in, self.reason = status, closed_in, reason

    @property
    def number(self) -> int:
        return int(self.key)

    def is_from(self, player: str) -> bool:
        return fold(self.player) == fold(player)

    def open_until(self) -> int | None:
        return FOREVER if self.status == OPEN else None


class RequestState(NamedTuple):
    id: int
    player: str
    status: str


def requests_of(view: View, player: str | None = None, *, closed: bool = False) -> list[Asked]:
    """The open ones, oldest first: one player's, or everyone's. With `closed`, the others too."""
    if not view.has_played("request"):
        return []
    found = view.all(Asked) if closed else view.open(Asked, FOREVER)
    return sorted((it for it in found if player is None or it.is_from(player)), key=lambda it: it.number)


def request_numbered(view: View, number: int) -> Asked:
    asked = view.rely_on(Asked, str(number))
    if not asked.status:
        raise BadInput(f"There is no request {number}.", Remedy("request.list"))
    return asked


def still_open(view: View, number: int) -> Asked:
    asked = request_numbered(view, number)
    if asked.status != OPEN:
        raise Refused("G19", f"Request {number} has been {asked.status} already.", entry=asked.closed_in)
    return asked


@contextmanager
def granting(decision: Decision) -> Iterator[None]:
    """Around the action of an entry that grants a request.

    Of several entries, the first closes it. The others rest on that, so it is open again only when all are undone.
    """
    number = decision.call.grants or 0
    asked = request_numbered(decision, number)
    if asked.status != GRANTED or decision.entry(decision.head.number).header.grants != number:
        still_open(decision, number)
    record = decision.timeline.on_event
    yield
    # A rule file listens to the action's events, and this is none of them.
    decision.timeline.on_event = record
    asked = decision.rely_on(Asked, str(number))
    if asked.status == OPEN:
        asked.close(GRANTED, decision.number)
    decision.announce("request.granted", "G19", id=number, player=asked.player)


@action("request.add", permanent=True)
class AddRequest(Action):
    terms: Hidden

    def perform(self, decision: Decision) -> RequestState:
        player = decision.call.author
        if not decision.call.seat:
            raise BadInput("Only a player makes a request.", Remedy("request.as_player"))
        if len(requests_of(decision, player)) >= MOST_OPEN:
            message = f"{player} has {MOST_OPEN} open requests, which is the most."
            raise Refused("G19", message, Remedy("request.make_room"))
        number, terms = next_number(decision, "request"), decision.digest_of(self.terms)
        decision.rely_on(Asked, str(number)).make(player, terms, decision.number)
        decision.announce("request.made", id=number, player=player, terms=terms)
        return RequestState(number, player, OPEN)


@action("request.decline", permanent=True)
class DeclineRequest(Action):
    number: int
    # It is kept even if it is empty, so that nobody else can tell whether there was one.
    reason: Hidden

    def perform(self, decision: Decision) -> RequestState:
        asked, reason = still_open(decision, self.number), decision.digest_of(self.reason)
        asked.close(DECLINED, decision.number, reason)
        decision.announce("request.declined", "G19", id=self.number, player=asked.player, reason=reason)
        return RequestState(self.number, asked.player, DECLINED)


@action("request.withdraw", permanent=True)
class WithdrawRequest(Action):
    number: int

    def perform(self, decision: Decision) -> RequestState:
        asked = request_numbered(decision, self.number)
        if not (decision.call.seat and asked.is_from(decision.call.author)):
            hint = None if decision.call.seat else Remedy("request.decline", id=self.number)
            raise Refused("G19", f"Only {asked.player} can withdraw request {self.number}.", hint)
        still_open(decision, self.number).close(WITHDRAWN, decision.number)
        decision.announce("request.withdrawn", "G19", id=self.number, player=asked.player)
        return RequestState(self.number, asked.player, WITHDRAWN)
