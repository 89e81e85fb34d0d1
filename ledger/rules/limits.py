"""A limit is a number for each holder of a kind, which no entry may raise above its `most`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache, partial
from math import inf
from typing import NamedTuple

from ledger.engine.view import View
from ledger.errors import BadInput, Overrulable, Unusable
from ledger.journal.encoding import Json
from ledger.journal.row import EventRow
from ledger.registry import part_of
from ledger.rules.book import EACH, RuleFile
from ledger.rules.objection import Objection, Unmet
from ledger.world.names import WORLD, everyone, kind_of, name_of

# For one limit and one holder.
MOST_OPERATIONS = 50_000
# The functions that read what one holder has, with the parts whose events can change that.
OF_A_HOLDER = {
    **dict.fromkeys(("count", "load", "items"), ("item",)),
    **dict.fromkeys(("counter", "maximum"), ("counter",)),
    **dict.fromkeys(("field", "skill"), ("sheet",)),
    "carried": ("item", "counter"),
    "purse": ("purse",),
}
# What may stand before a bracket, and reads nothing that an entry can change.
CONSTANT = {"len", "sum", "min", "max", "range", "number", "money", "if", "else", "and", "or", "not", "in"}
_CALL = re.compile(r"(\w+)\s*\((?=([^()]*\))?)")
_COUNTING = re.compile(r"\s*(?:load|count)\([^()]*\)\s*")
_OF_WHO = re.compile(r"(?:\s*'[^']*'\s*,)?\s*who\s*(?:,\s*'[^']*'\s*)?\)")


class Reach(NamedTuple):
    """What a measure reads, as far as its text shows. It spares most entries from working the measure out."""

    # None if it could be anything.
    parts: frozenset[str] | None
    # Whether it reads only what `who` has.
    is_own: bool
    # Whether it only counts things, so that their leaving cannot raise it.
    counts_things: bool = False


@lru_cache(maxsize=1000)
def reach_of(measure: str) -> Reach:
    calls = [(name, given) for name, given in _CALL.findall(measure) if name not in CONSTANT]
    if any(name not in OF_A_HOLDER for name, _ in calls):
        return Reach(None, is_own=False)
    parts = frozenset(part for name, _ in calls for part in OF_A_HOLDER[name])
    rebinds_who = re.search(r"\bfor\s+who\b", measure)
    return Reach(
        parts,
        not rebinds_who and all(_OF_WHO.fullmatch(given) for _, given in calls),
        bool(_COUNTING.fullmatch(measure)),
    )


def _changes_everyone(row: EventRow) -> bool:
    """A measure calls things by name, and a counter's terms are every holder's."""
    kind = kind_of(row.originator_id)
    return kind == "counter" or (kind == "named" and row.originator_version > 1)


class Limit(NamedTuple):
    file: RuleFile
    written: Json

    @property
    def rule(self) -> str:
        return str(self.written.get("rule", self.file.key))

    def holders(self, view: View) -> list[str]:
        kinds = EACH[self.written["each"]]
        return [WORLD] if kinds == (WORLD,) else [each.key for each in everyone(view, *kinds)]

    def _affected(self, view: View, events: Sequence[EventRow]) -> list[str]:
        """The holders whose measure these events may have changed."""
        reach = reach_of(self.written["measure"])
        if reach.parts is None or any(map(_changes_everyone, events)):
            return self.holders(view)
        if reach.counts_things:
            events = [row for row in events if row.topic != "item.left"]
        ids = [row.originator_id for row in events if part_of(kind_of(row.originator_id)) in reach.parts]
        if not ids:
            return []
        if not reach.is_own:
            return self.holders(view)
        refs = dict.fromkeys(ref for each in ids for ref in each.partition(":")[2].split("/"))
        if "item" in reach.parts:
            # Only a limit on things needs it.
            from ledger.items.item import around

            # A holding's key ends with the item that moved, and whoever else has some of that is not concerned.
            bags = (ref for each in ids for ref in re.findall(r"(?:holding:|count:.*/)(item:[0-9.]+)", each))
            refs |= dict.fromkeys(outer for bag in dict.fromkeys(bags) for outer in around(view, bag))
        return [ref for ref in refs if kind_of(ref) in EACH[self.written["each"]]]

    def number(self, view: View, party: str, who: str, field: str) -> int:
        """Its `measure` or its `most`, for one holder."""
        # Most entries leave every measure alone, and need no expression.
        from ledger.rules.expressions import Evaluator
        from ledger.rules.values import described

        evaluator = Evaluator(view, party, MOST_OPERATIONS, self.file.document)
        value = evaluator.value(str(self.written[field]), {"who": name_of(view, who)})
        if isinstance(value, bool) or not isinstance(value, int):
            raise BadInput(f"Its {field} must be a number, not {described(value)}.")
        return value

    def _measure(self, party: str, who: str, view: View, otherwise: float) -> float:
        try:
            return self.number(view, party, who, "measure")
        except Unusable:
            raise
        except BadInput:
            return otherwise

    def objections(
        self,
        view: View,
        party: str,
        events: Sequence[EventRow],
        before: Callable[[], AbstractContextManager[None]],
    ) -> Iterator[Objection]:
        """For each holder whose measure the events have raised too high. Within `before`, they have not happened."""
        for who in self._affected(view, events):
            if (objection := self._too_high(view, party, who, before)) is not None:
                yield objection

    def _too_high(
        self, view: View, party: str, who: str, before: Callable[[], AbstractContextManager[None]]
    ) -> Objection | None:
        # Most entries leave every measure alone, and need no expression.
        from ledger.rules.expressions import Evaluator

        measure, name = partial(self._measure, party, who), name_of(view, who)
        now = measure(view, inf)
        refusal: Overrulable
        try:
            most = self.number(view, party, who, "most")
            if now <= most:
                return None
            now = self.number(view, party, who, "measure")
            evaluator = Evaluator(view, party, MOST_OPERATIONS, self.file.document)
            words = self.written.get("else", "{who} would be over the limit: {measure}, with at most {most}.")
            refusal = Unmet(self.rule, evaluator.words(words, {"who": name, "measure": now, "most": most}))
        except Unusable:
            raise
        except BadInput as error:
            most = 0
            refusal = Overrulable(self.rule, f"A limit cannot be worked out for {name}. {error.message}")
        with before():
            was = measure(view, inf) if name_of(view, who) != who or who == WORLD else -inf
        if now <= was:
            return None
        return Objection(refusal, excess=lambda then: max(measure(then, inf) - most, 0))


def limits_in(file: RuleFile) -> list[Limit]:
    return [Limit(file, each) for each in file.each("limits")]
