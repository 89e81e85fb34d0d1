"""The Facets, and the effects that levels buy."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from ledger.cards.playing import RED
from ledger.errors import BadInput, Remedy, choose
from ledger.packaged import packaged_toml

SUCCESS, FAILURE = "success", "failure"
KINDS = (SUCCESS, FAILURE)
PLURAL = {SUCCESS: "successes", FAILURE: "failures"}


class Facet(NamedTuple):
    name: str
    tao: str
    suit: str
    anti: str

    @property
    def is_red(self) -> bool:
        return self.suit in RED


class Effect(NamedTuple):
    name: str
    kind: str
    # A Facet's own effect has the Facet as its category, and takes any number of levels from its cost up.
    category: str
    cost: int
    texts: tuple[str, ...]
    of_facet: bool = False

    @property
    def id(self) -> str:
        """Stored in entries. A name alone is not enough, since some occur twice."""
        return f"{self.kind}/{self.category if self.of_facet else self.cost}/{self.name}"

    def text(self, levels: int) -> str:
        return self.texts[min(levels, len(self.texts)) - 1]


@cache
def _written(file: str) -> dict[str, Any]:
    return packaged_toml(__package__, file)


def facets() -> dict[str, Facet]:
    rows = _written("facets.toml").items()
    return {name: Facet(name, row["tao"], row["suit"], row["anti"]) for name, row in rows}


def facet_named(typed: str) -> Facet:
    return facets()[choose(typed, facets(), "Facet")]


def _each_effect() -> Iterator[Effect]:
    for facet, row in _written("facets.toml").items():
        for kind in KINDS:
            for name, texts in row[kind].items():
                yield Effect(name, kind, facet, 1, tuple(texts), of_facet=True)
    for kind, by_cost in _written("generic.toml").items():
        for cost, rows in by_cost.items():
            for name, row in rows.items():
                yield Effect(name, kind, row["category"], int(cost), (row["text"],))


@cache
def effects() -> dict[str, Effect]:
    return {effect.id: effect for effect in _each_effect()}


def effect_with_id(effect_id: str) -> Effect:
    if effect_id not in effects():
        raise BadInput(f'There is no effect "{effect_id}".', Remedy("levels.see_effects"))
    return effects()[effect_id]


def spelled(kind: str, count: int) -> str:
    """Such as "2 successes"."""
    return f"{count:,} {kind if count == 1 else PLURAL[kind]}"
