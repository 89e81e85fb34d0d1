"""The words of the remedies for tests and their levels."""

from ledger.errors import Remedies
from ledger.games.levels.catalogue import spelled
from projections.documents.templates import say, suggestion
from projections.documents.text import Text


def _see_affordable(name: str, test: int | None) -> Text:
    return say("{} shows what they can afford.", suggestion("levels list {}", name).given("--test", test))


def _grant_more(name: str, test: int | None) -> Text:
    return _see_affordable(name, test) + say(" The table can grant more with `levels add`.")


def _pick_effect(kind: str, category: str, cost: int, text: str) -> Text:
    told = "{:option} `--category {}` `--levels {}` spends {}: {}"
    return say(told, f"--{kind}", category, cost, spelled(kind, cost), text)


REMEDIES: Remedies = {
    "levels.give_both_facets": "Give --facet and --trump.",
    "levels.give_facet": "Name it with --facet.",
    "levels.give_levels": "Give `--successes N`, `--failures N`, or both.",
    "levels.give_reason": 'For example: `--why "a gun at her back"`.',
    "levels.give_roll": "Give a total, as in `--roll 14`, dice, as in `--roll 2d10`, or an unrolled `--value 22`.",
    "levels.grant_more": _grant_more,
    "levels.make_test": "Make one with `levels test {name} --difficulty N --roll N`.",
    "levels.pick_effect": _pick_effect,
    "levels.see_affordable": _see_affordable,
    "levels.see_effects": "`levels list` shows them.",
    "levels.use_latest": "Leave out --test for their latest.",
}
