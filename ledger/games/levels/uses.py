"""L7: what the ledger does with an effect that has been bought. uses.toml explains the fields of a `Use`."""

from functools import cache
from typing import NamedTuple

from ledger.counters.counter import CHARACTER, Counter, standing
from ledger.effects.applying import Applied, apply_effects
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.games.levels import rules
from ledger.games.levels.catalogue import FAILURE, Effect
from ledger.games.levels.result import Result
from ledger.packaged import packaged_toml
from ledger.play.attendance import present
from ledger.world.names import bearer_of
from ledger.world.settings import setting
from ledger.world.sheet import Sheet

ANYONE, ALLIES = "anyone", "allies"
# A Facet's own effect does nothing new past this many levels.
TOP_LEVEL = 3
# Score buys levels that buy Score, so it needs an end. Any JSON reader holds this exactly.
HIGHEST_SCORE = 10**15


class Use(NamedTuple):
    name: str = ""
    optional: bool = False
    levels: int | None = None
    add: int = 0
    times: int = 1
    divide: int = 1
    cancels: int = 0
    applies: str = ""
    most: int | None = None
    short_of: str = ""
    on: str = ""

    @property
    def takes_amount(self) -> bool:
        return " N " in self.applies

    @property
    def changes_score(self) -> bool:
        return (self.add, self.times, self.divide) != (0, 1, 1)

    def is_bought_by(self, levels: int) -> bool:
        return self.levels in (None, min(levels, TOP_LEVEL))

    def with_amount(self, amount: int | None) -> str:
        """Its effects. They are none if it takes an amount, and has none."""
        if not self.takes_amount:
            return self.applies
        return self.applies.replace(" N ", f" {amount} ") if amount else ""


@cache
def all_uses() -> dict[str, list[Use]]:
    """By the id of their effect."""
    written = packaged_toml(__package__, "uses.toml")
    return {effect: [Use(**use) for use in uses] for effect, uses in written.items()}


def uses_of(effect: Effect, levels: int) -> list[Use]:
    return [use for use in all_uses().get(effect.id, ()) if use.is_bought_by(levels)]


def rescore(decision: Decision, result: Result, use: Use) -> None:
    """The test is judged again under L1 and L2. Levels from any other rule stay as they are."""
    was = rules.by_score(result.score, result.difficulty, result.result)
    score = max(-HIGHEST_SCORE, min((was.score + use.add) * use.times // use.divide, HIGHEST_SCORE))
    now = rules.by_score(score, result.difficulty, setting(decision, "levels.borderline"))
    change = {"successes": now.successes - was.successes, "failures": now.failures - was.failures}
    result.rescore(score, now.result, **change)
    decision.explain(
        "levels.rescored",
        "L7",
        was=was.score,
        score=score,
        difficulty=result.difficulty,
        result=now.result,
        **change,
    )


def cancel_failures(decision: Decision, result: Result, most: int) -> int:
    """Returns how many there were to cancel."""
    failures = min(most, result.left(FAILURE))
    result.cancel(failures)
    decision.explain("levels.cancelled", "L7", failures=failures)
    return failures


def change_counters(decision: Decision, use: Use, who: str, amount: int | None, cause: str) -> list[Applied]:
    """`who` bought it, or was named as the one that it is for."""
    befallen = [who]
    if use.on == ALLIES and (party := decision.rely_on(Sheet, who).party):
        befallen += [pc for pc in present(decision, party) if pc != who]
    amount = amount or use.most
    if amount and use.short_of:
        amount = _short_of_full(decision, use.short_of, who, amount)
    effects = use.with_amount(amount)
    return [applied for each in befallen for applied in apply_effects(decision, effects, each, cause)]


def _short_of_full(view: View, name: str, who: str, amount: int) -> int:
    counter = bearer_of(view, name, "counter")
    if counter is None or view.load(Counter, counter).scope != CHARACTER:
        return amount
    has = standing(view, counter, who)
    return amount if has.high is None else max(0, min(amount, has.high - 1 - has.value))
