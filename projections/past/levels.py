"""G18: which corrections can count at some moment, with nobody left below zero."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ledger.engine.view import View
from ledger.items.item import ITEM, Holders, Holding, held_by
from ledger.money.purse import BOTTOMLESS, Purse
from ledger.world.heirs import MONEY
from ledger.world.names import kind_of
from projections.past.corrections import Correction
from projections.past.recount import Recounts

Key = tuple[str, str]


class Levels:
    """What everyone had as the record stood, with some corrections on top."""

    def __init__(self, then: View, corrections: Sequence[Correction], recounts: Recounts) -> None:
        self.then, self.recounts = then, recounts
        # By holder, and by item or MONEY.
        self.gains = Counter[Key]()
        self._holders: dict[str, set[str]] = defaultdict(set)
        self._contents: dict[str, set[str]] = defaultdict(set)
        keys = {key for each in corrections for key in each.gains}
        self._things = sorted(key for key in keys if key[1] != MONEY)
        for holder, item in self._things:
            self._holders[item].add(holder)
            self._contents[holder].add(item)
        then.load_each(Purse, (holder for holder, what in keys if what == MONEY))
        then.load_each(Holding, map("/".join, self._things))
        then.load_each(Holders, self._holders)

    def choose(self, corrections: Sequence[Correction]) -> list[Correction]:
        """Count them all, and then take out the latest until nobody is short. Returns those that stay out."""
        for each in corrections:
            self._count(each, 1)
        out: set[Correction] = set()
        while True:
            before = len(out)
            for each in reversed(corrections):
                if each not in out and self._does_harm(each):
                    self._count(each, -1)
                    out.add(each)
            if len(out) == before:
                break
        # One may have gone only because of another, which then went too.
        while out:
            before = len(out)
            for each in filter(out.__contains__, corrections):
                self._count(each, 1)
                if self._does_harm(each):
                    self._count(each, -1)
                else:
                    out.remove(each)
            if len(out) == before:
                break
        return [each for each in corrections if each in out]

    def _count(self, correction: Correction, sign: int) -> None:
        for key, gain in correction.gains.items():
            self.gains[key] += sign * gain
        self.recounts.count(correction, counts=sign > 0)

    def of(self, holder: str, what: str) -> int:
        if what == MONEY:
            return self.then.load(Purse, holder).balance + self.gains[holder, what]
        return self.then.load(Holding, f"{holder}/{what}").count + self.gains[holder, what]

    def _does_harm(self, correction: Correction) -> bool:
        for (holder, what), gain in correction.gains.items():
            if what == MONEY:
                if gain < 0 and kind_of(holder) not in BOTTOMLESS and self.of(holder, what) < 0:
                    return True
            elif self._is_out_of_place(holder, what, gain):
                return True
        return self.recounts.is_short(correction)

    def _is_out_of_place(self, holder: str, item: str, gain: int) -> bool:
        is_impossible = self._is_short(holder, item) if gain < 0 else self._owner(holder) is None
        return is_impossible or (self._holds_anything(item) and self._is_misplaced(item))

    def _all_holders(self, item: str) -> list[str]:
        return list(dict.fromkeys([*self.then.load(Holders, item).ever, *sorted(self._holders[item])]))

    def _owner(self, holder: str) -> str | None:
        """None for a container that nobody has, that is one of several, or that is inside itself."""
        seen = set()
        while kind_of(holder) == ITEM:
            seen.add(holder)
            counts = {each: self.of(each, holder) for each in self._all_holders(holder)}
            outer = next((each for each, count in counts.items() if count > 0), None)
            if outer is None or outer in seen or sum(counts.values()) > 1:
                return None
            holder = outer
        return holder

    def _within_reach(self, holder: str, item: str) -> list[str]:
        """G12: what someone lacks in one place is made up from whatever else they carry."""
        owner = self._owner(holder)
        return [each for each in self._all_holders(item) if owner and self._owner(each) == owner] or [holder]

    def _is_short(self, holder: str, item: str) -> bool:
        if self.of(holder, item) >= 0:
            return False
        return sum(self.of(each, item) for each in self._within_reach(holder, item)) < 0

    def _holds_anything(self, item: str) -> bool:
        contents = {*self._contents[item], *(each.item for each in held_by(self.then, item))}
        return any(self.of(item, each) for each in contents)

    def _is_misplaced(self, container: str) -> bool:
        """It must be one of a kind that someone has, and take away nothing that another correction needs."""
        count = sum(self.of(each, container) for each in self._all_holders(container))
        return (
            count != 1 or self._owner(container) is None or any(self._is_short(*key) for key in self._things)
        )

    def holdings(self) -> Iterator[tuple[Key, int]]:
        """The count of each holding that may have changed."""
        counts = {key: self.of(*key) for key in self._things}
        for holder, item in [key for key, count in counts.items() if count < 0]:
            for other in self._within_reach(holder, item):
                there = counts.setdefault((other, item), self.of(other, item))
                taken = max(min(there, -counts[holder, item]), 0)
                counts[other, item] -= taken
                counts[holder, item] += taken
        return iter(counts.items())
