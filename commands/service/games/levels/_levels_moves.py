"""Spending the levels of each character's latest test."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from commands.service.context import Context
from commands.service.moves import Ask, Move, acts_for
from ledger.effects.applying import effects_are_applied
from ledger.engine.view import View
from ledger.games.levels.catalogue import FAILURE, PLURAL, Effect, effects, spelled
from ledger.games.levels.result import Latest, Result, unspent_results
from ledger.games.levels.uses import ANYONE, all_uses
from ledger.world.names import PEOPLE, Named, everyone, name_of
from projections.documents.answer import Answer
from projections.documents.spans import Blank
from projections.games.levels import levels

# A test can earn a million levels. Past this many, the number to spend has no list of choices.
MOST_LISTED = 100


def moves(context: Context) -> Iterator[Move]:
    for result in unspent_results(context.view):
        if not acts_for(context, result.who):
            continue
        yield from spending(context.view, result)
        name = name_of(context.view, result.who)
        example = {"name": name, "why": "the table agrees", "successes": 1}
        yield Move(
            "levels add",
            f"Add levels to {name}'s test",
            example,
            prompt=None,
            asks={
                "successes": Ask("Successes", optional=True),
                "failures": Ask("Failures", optional=True),
                "why": Ask("Why"),
            },
        )


def status(context: Context) -> Answer:
    return levels.status(context.view)


def naming(view: View, result: Result) -> dict[str, str | int]:
    """The arguments that pick out a test. A character's latest needs only their name."""
    name = name_of(view, result.who)
    is_latest = view.load(Latest, result.who).entry == result.entry
    return {"name": name} if is_latest else {"name": name, "test": result.entry}


def spending(view: View, result: Result) -> Iterator[Move]:
    """L6: a move for each of the Facet's own effects that a test can pay for, and for each price of the others."""
    if view.load(Named, result.who).retired:
        return
    test = naming(view, result)
    name, prompt = test["name"], test | {"effect": Blank("EFFECT")}
    affordable = [effect for effect in effects().values() if result.affords(effect)]
    own = {effect.name for effect in affordable if effect.of_facet}
    by_price = defaultdict(list)
    for effect in affordable:
        exact = test | {
            "effect": effect.name,
            effect.kind: True,
            "category": effect.category,
            "count": effect.cost,
        }
        if effect.of_facet:
            left = result.left(effect.kind)
            counts = {"count": list(range(1, left + 1))} if left <= MOST_LISTED else {}
            label = f"{name}: spend {PLURAL[effect.kind]} on {effect.name} ({effect.category})"
            yield Move(
                "levels spend",
                label,
                exact,
                counts,
                prompt,
                asks={"count": _how_many(effect, counts.get("count", ()))},
            )
        elif effect.name in own:
            # Only its category tells it from the Facet's effect of the same name.
            label = f"{name}: spend {spelled(effect.kind, effect.cost)} on {effect.name} ({effect.category})"
            yield Move("levels spend", label, exact, prompt=prompt, about=effect.text(effect.cost))
        else:
            by_price[effect.kind, effect.cost].append(effect)
    for (kind, cost), alike in by_price.items():
        names = [effect.name for effect in alike]
        meanings = Ask("On", {effect.name: effect.text(cost) for effect in alike})
        example = test | {"effect": names[0], kind: True, "count": cost}
        yield Move(
            "levels spend",
            f"{name}: spend {spelled(kind, cost)}",
            example,
            {"effect": names},
            prompt,
            asks={"effect": meanings},
        )
    if effects_are_applied(view):
        for effect in affordable:
            yield from _choosing(view, result, effect)


def _how_many(effect: Effect, counts: Sequence[int]) -> Ask:
    return Ask(
        f"How many {PLURAL[effect.kind]}",
        {str(count): effect.text(count) for count in counts},
        usual=len(counts) == 1,
    )


def _choosing(view: View, result: Result, effect: Effect) -> Iterator[Move]:
    """L7: the uses that are chosen by name. Those that the same levels buy share a move."""
    test, left = naming(view, result), result.left(effect.kind)
    named = (use for use in all_uses().get(effect.id, ()) if use.name)
    for _, alike in groupby(named, key=lambda use: use.levels):
        uses = list(alike)
        first, counts = uses[0], [effect.cost]
        if effect.of_facet:
            counts = list(filter(first.is_bought_by, range(1, min(left, MOST_LISTED) + 1)))
        if not counts or (first.cancels and not result.left(FAILURE)):
            continue
        names = [use.name for use in uses]
        example = {"effect": effect.name, effect.kind: True, "category": effect.category, "count": counts[0]}
        choices: dict[str, Sequence[str | int]] = {"use": names, "count": counts}
        if first.on == ANYONE:
            choices["on"] = [each.name for each in everyone(view, *PEOPLE) if not each.retired]
        label = f"{test['name']}: {effect.name} ({effect.category}), choosing {' or '.join(names)}"
        asks = {"use": Ask("Choosing", usual=len(names) == 1), "count": _how_many(effect, counts)}
        if "on" in choices:
            asks["on"] = Ask("For someone else", optional=True)
        yield Move("levels spend", label, test | example | {"use": names[0]}, choices, None, asks=asks)
