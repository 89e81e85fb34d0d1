"""The past, played another way. It never uses a seed, so it cannot be used to foresee or uncover a card."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from ledger.cards.pile import DRAWN
from ledger.chance.seeds import ROLLED
from ledger.engine.action import Action
from ledger.engine.decision import Call
from ledger.engine.supply import LEDGER, TABLE, Missing, Need, Supply
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.history.copies import opened_secrets, public_words
from ledger.journal.entry import Entry
from ledger.journal.secret import Secret
from ledger.unit_of_work import UnitOfWork, rehearse


class StillSecret(BadInput):
    def __init__(self) -> None:
        super().__init__("The answer rests on something that is still secret.", Remedy("journal.see_secrets"))


class _PlayersPast(Timeline):
    """A timeline of the past that has only the secrets that have been opened since."""

    def __init__(self, now: View, before: int) -> None:
        super().__init__(now.timeline.store, at=before - 1)
        self._known: set[str] = set()
        self._openings = self._public(before, now.head.number)

    def _public(self, first: int, last: int) -> Iterator[str]:
        yield from opened_secrets(self.store, first, last)
        yield from public_words(self.store, last)

    def remember(self, secret: Secret) -> None:
        self._known.add(secret.digest)
        super().remember(secret)

    def secret(self, digest: str) -> Secret | None:
        while digest not in self._known:
            opened = next(self._openings, None)
            if opened is None:
                raise StillSecret
            self._known.add(opened)
        return super().secret(digest)


class Leftovers(Supply):
    """The cards and dice that some entries used, unless others are given. Recorded ones may go unused."""

    def __init__(
        self, past: View, entries: Sequence[Entry], cards: Iterable[str] | None, dice: Iterable[int] | None
    ) -> None:
        draws = [
            draw for entry in entries for _, draw in entry.facts(DRAWN) if draw["source"] in (TABLE, LEDGER)
        ]
        rolls = [roll for entry in entries for _, roll in entry.facts(ROLLED)]
        self._given = cards is not None, dice is not None
        self._kinds = deque(roll["die"] for roll in rolls for _ in roll["faces"])
        super().__init__(
            [draw.get("card") or past.secret(draw["secret"]).value for draw in draws]
            if cards is None
            else cards,
            [face for roll in rolls for face in roll["faces"]] if dice is None else dice,
            deal=False,
        )

    def die(self, need: Need) -> int | None:
        # A d20's roll says nothing of what a d6 would have shown.
        if not self._given[1] and (not self._kinds or self._kinds.popleft() != need.what):
            raise Missing(need, [])
        return super().die(need)

    def check_all_used(self) -> None:
        """Later commands may use what is left, so the check waits for `finish`."""

    def finish(self) -> None:
        self.cards, self.dice = (
            (self.cards if self._given[0] else None),
            (self.dice if self._given[1] else None),
        )
        super().check_all_used()


def past_before(now: View, number: int, *, gm: bool) -> UnitOfWork:
    """Work on the state before an entry, which can never be saved."""
    return UnitOfWork(Timeline(now.timeline.store, at=number - 1) if gm else _PlayersPast(now, number))


def suppose(past: UnitOfWork, change: Action, call: Call) -> None:
    """Make a change that takes no entry, so that the entries after it keep their numbers."""
    rehearse(past.timeline, change, call, Supply(deal=False), time="")
