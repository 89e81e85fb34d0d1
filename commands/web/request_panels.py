"""The requests that wait on the GM's screen, and a seat's own with their answers."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from commands.service.context import Context
from commands.service.requests.trials import weighed
from commands.web.html import render
from ledger.folding import fold
from ledger.requests.requests import OPEN, WITHDRAWN, Asked, requests_of
from projections.engine.failing import or_else
from projections.requests.requests import RequestSummary, outcome, summary

# Each is tried again after every entry. So only a player's oldest are, and the rest move up as those are answered.
MOST_WEIGHED = 5
MOST_ANSWERS = 3


class Waiting(NamedTuple):
    shown: list[Asked]
    # How many more each player has.
    behind: dict[str, int]


def _in_turn(requests: list[Asked]) -> Waiting:
    seen, waiting = Counter[str](), Waiting([], {})
    for each in requests:
        seen[fold(each.player)] += 1
        if seen[fold(each.player)] <= MOST_WEIGHED:
            waiting.shown.append(each)
        else:
            waiting.behind[each.player] = waiting.behind.get(each.player, 0) + 1
    return waiting


def own_requests(context: Context) -> tuple[list[Asked], list[RequestSummary]]:
    """A seat's open ones, and its latest answers, newest first."""
    found = requests_of(context.view, context.author, closed=True)
    answered = [each for each in found if each.status not in (OPEN, WITHDRAWN)]
    latest = sorted(answered, key=lambda each: -(each.closed_in or 0))[:MOST_ANSWERS]
    return [it for it in found if it.status == OPEN], [
        summary(context.view, it, may_read=True) for it in latest
    ]


class RequestPanels:
    """For one moment. The GM and a seat share what is found of each request."""

    def __init__(self) -> None:
        self._weighed: dict[int, RequestSummary] = {}
        self._drawn: dict[object, Markup] = {}

    def _weigh(self, public: Context, asked: Asked) -> RequestSummary:
        if asked.number not in self._weighed:
            self._weighed[asked.number] = or_else(
                f"request {asked.number}",
                lambda: weighed(public, asked),
                lambda _: summary(public.view, asked, may_read=False),
            )
        return self._weighed[asked.number]

    def for_the_gm(self, public: Context, *, shows_words: bool, has_switch: bool) -> Markup:
        if (key := (shows_words, has_switch)) not in self._drawn:
            requests = requests_of(public.view)
            shown, behind = _in_turn(requests)
            self._drawn[key] = render(
                "requests_waiting",
                counts=Counter(each.player for each in requests),
                requests=[self._weigh(public, each) for each in shown] if shows_words else [],
                behind=behind,
                shows_words=shows_words,
                has_switch=has_switch,
            )
        return self._drawn[key]

    def for_a_seat(
        self, public: Context, player: str, own: tuple[list[Asked], list[RequestSummary]]
    ) -> Markup:
        if player not in self._drawn:
            (shown, behind), answers = _in_turn(own[0]), own[1]
            self._drawn[player] = render(
                "requests_own",
                requests=[self._weigh(public, each) for each in shown],
                behind=sum(behind.values()),
                answers=[(each, outcome(each)) for each in answers],
            )
        return self._drawn[player]
