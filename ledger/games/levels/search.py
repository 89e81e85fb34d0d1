"""Finding the effect that someone means. Four names are shared by two effects each."""

from typing import NamedTuple

from ledger.errors import BadInput, Remedy, choose
from ledger.games.levels.catalogue import Effect, effects
from ledger.games.levels.result import Result
from ledger.world.names import fold


class Wanted(NamedTuple):
    kind: str | None = None
    category: str | None = None
    levels: int | None = None

    def among(self, found: list[Effect]) -> list[Effect]:
        """Those that are of the kind, category and cost that are wanted."""
        categories = dict.fromkeys(effect.category for effect in effects().values())
        category = None if self.category is None else choose(self.category, categories, "category or Facet")
        return [
            effect
            for effect in found
            if self.kind in (None, effect.kind)
            and category in (None, effect.category)
            and (effect.of_facet or self.levels in (None, effect.cost))
        ]


def _letters(name: str) -> str:
    return fold(name).replace("-", " ").replace("'", "")


def _named(typed: str) -> list[Effect]:
    everything = list(effects().values())
    found = [effect for effect in everything if _letters(effect.name) == _letters(typed)]
    if found:
        return found
    name = choose(typed, dict.fromkeys(effect.name for effect in everything), "effect")
    return [effect for effect in everything if effect.name == name]


def find_effect(typed: str, wanted: Wanted, result: Result) -> Effect:
    """Of two with one name, it is the one that the test can pay for, if only one can be."""
    named = _named(typed)
    fitting = wanted.among(named)
    if not fitting:
        raise BadInput(f"No effect called {named[0].name} fits those options.", _choices(named))
    offered = [effect for effect in fitting if result.offers(effect)] or fitting
    affordable = [effect for effect in offered if result.affords(effect)]
    if len(affordable) > 1:
        raise BadInput(f"Two effects are called {named[0].name}.", _choices(affordable))
    return (affordable or offered)[0]


def _choices(found: list[Effect]) -> list[Remedy]:
    return [
        Remedy(
            "levels.pick_effect",
            kind=each.kind,
            category=each.category,
            cost=each.cost,
            text=each.text(each.cost),
        )
        for each in found
    ]
