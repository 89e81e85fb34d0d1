"""L6: levels belong to their test, and each character has a latest one."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.levels.catalogue import FAILURE, KINDS, SUCCESS, Effect
from ledger.world.names import Named, creation_order, name_of


class Tally(NamedTuple):
    successes: int
    failures: int


class Result(Aggregate):
    """Keyed by the test's entry."""

    KIND = "levels.result"

    def __init__(self) -> None:
        self.who = ""
        self.score = 0
        self.difficulty = 0
        self.result = ""
        self.facet: str | None = None
        self.purpose = ""
        self.earned = dict.fromkeys(KINDS, 0)
        self.spent = dict.fromkeys(KINDS, 0)
        # The levels spent on each effect, by its id.
        self.bought: dict[str, int] = {}
        self.cancelled = 0
        # L7: levels that a new score took away after they were spent. A later score must make them up first.
        self.overdrawn = dict.fromkeys(KINDS, 0)

    @event("Tested", topic="levels.tested")
    def record(
        self, who: str, score: int, difficulty: int, result: str, facet: str | None = None, purpose: str = ""
    ) -> None:
        self.who, self.score, self.difficulty, self.result = who, score, difficulty, result
        self.facet, self.purpose = facet, purpose

    @event("Earned", topic="levels.earned")
    def earn(self, successes: int = 0, failures: int = 0) -> None:
        self.earned[SUCCESS] += successes
        self.earned[FAILURE] += failures

    @event("Spent", topic="levels.spent")
    def spend(self, effect: str, kind: str, levels: int) -> None:
        self.spent[kind] += levels
        self.bought[effect] = self.bought.get(effect, 0) + levels

    @event("Rescored", topic="levels.rescored")
    def rescore(self, score: int, result: str, successes: int, failures: int) -> None:
        self.score, self.result = score, result
        for kind, change in zip(KINDS, (successes, failures), strict=True):
            left = self.left(kind) + change - self.overdrawn[kind]
            self.earned[kind] += max(left, 0) - self.left(kind)
            self.overdrawn[kind] = max(-left, 0)

    @event("Cancelled", topic="levels.cancelled")
    def cancel(self, failures: int) -> None:
        self.cancelled += failures

    @property
    def entry(self) -> int:
        return int(self.key)

    def left(self, kind: str) -> int:
        return self.earned[kind] - self.spent[kind] - (self.cancelled if kind == FAILURE else 0)

    @property
    def unspent(self) -> Tally:
        return Tally(self.left(SUCCESS), self.left(FAILURE))

    @property
    def has_unspent(self) -> bool:
        return any(self.unspent)

    def offers(self, effect: Effect) -> bool:
        """A Facet's own effects are for tests made with that Facet."""
        return not effect.of_facet or effect.category == self.facet

    def affords(self, effect: Effect) -> bool:
        return self.offers(effect) and effect.cost <= self.left(effect.kind)


class Latest(Aggregate):
    """Keyed by character."""

    KIND = "levels.latest"

    def __init__(self) -> None:
        self.entry: int | None = None

    @event("Moved", topic="levels.moved")
    def move_to(self, entry: int) -> None:
        self.entry = entry


def latest_result(view: View, who: str) -> Result | None:
    entry = view.rely_on(Latest, who).entry
    return None if entry is None else view.rely_on(Result, str(entry))


def result_of(view: View, who: str, entry: int | None = None) -> Result:
    """The character's test at this entry, or else their latest."""
    result = latest_result(view, who) if entry is None else view.rely_on(Result, str(entry))
    name = name_of(view, who)
    if result is None:
        hint = Remedy("levels.make_test", name=name)
        raise Refused("L6", f"{name} has made no test, and levels belong to a test.", hint)
    if result.who != who:
        raise BadInput(f"Entry {entry} is not a test by {name}.", Remedy("levels.use_latest"))
    return result


def unspent_results(view: View) -> list[Result]:
    """The latest test of each character in play, where it has levels left."""
    tested = sorted((latest.key for latest in view.all(Latest)), key=creation_order)
    results = (latest_result(view, who) for who in tested if not view.load(Named, who).retired)
    return [result for result in results if result and result.has_unspent]
