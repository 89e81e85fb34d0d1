"""When each player sat down, read from the PCs' sheets as the record changed them."""

from collections import defaultdict
from typing import NamedTuple

from commands.service.actors import seats
from ledger.engine.view import View
from ledger.folding import fold
from ledger.journal.entry import Head
from ledger.world.sheet import Sheet


class Stay(NamedTuple):
    """One player's unbroken time at the table. Their link, or their Discord account, is good for one."""

    player: str
    # The hash of the entry that began it.
    began: str
    # Whether nobody had sat under that name before.
    is_first: bool


class Stays:
    """It follows one history, so each call reads only the new entries. Its caller holds the campaign's lock."""

    def __init__(self) -> None:
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._seen: Head | None = None
        self._sheets: dict[str, Sheet] = {}
        # By folded name: the hash of the entry that began each of their stays.
        self._beginnings: dict[str, list[str]] = defaultdict(list)
        self._now: list[Stay] = []

    def now(self, view: View) -> list[Stay]:
        if view.head != self._seen:
            if not (self._seen and view.timeline.store.holds(self._seen)):
                self._start_afresh()
            seen, self._seen = self._seen, None
            self._follow(view, after=seen.number if seen else 0)
            began = [(seat.player, self._beginnings[fold(seat.player)]) for seat in seats(view)]
            self._now = [Stay(player, each[-1], len(each) == 1) for player, each in began]
            self._seen = view.head
        return self._now

    def _follow(self, view: View, after: int) -> None:
        changed: dict[int, list[str]] = defaultdict(list)
        everyone = [each.partition(":")[2] for each in view.timeline.ids(f"{Sheet.KIND}:pc:")]
        for pc, sheet in zip(everyone, view.load_each(Sheet, everyone), strict=True):
            if pc not in self._sheets or self._sheets[pc].version != sheet.version:
                for number in view.timeline.touching(f"{Sheet.KIND}:{pc}", after):
                    changed[number].append(pc)
        for number, pcs in sorted(changed.items()):
            before, then = self._players(), view.as_of(number)
            self._sheets.update(zip(pcs, then.load_each(Sheet, pcs), strict=True))
            for player in self._players() - before:
                self._beginnings[player].append(then.head.hash)

    def _players(self) -> set[str]:
        return {fold(each.detail("player", "").strip()) for each in self._sheets.values()}
