"""The built-in rules in plain words, from core.toml here and each game's rulebook."""

from functools import cache
from typing import NamedTuple

from ledger.packaged import packaged_toml
from projections.documents.answer import Answer
from projections.documents.blocks import titled
from projections.engine.views import subjects, views_of


class Rule(NamedTuple):
    id: str
    title: str
    text: str
    source: str
    # Whether it fills, in whole or in part, a gap that its source leaves.
    house_default: bool


@cache
def built_in_rules() -> dict[str, Rule]:
    """By id, the core's first. A file's `sources` gives the source of the ids that start with each letter."""
    rules = {}
    of_games = ((f"projections.{each}", file) for each in subjects() if (file := views_of(each).rulebook))
    for package, file in ((__name__, "core.toml"), *of_games):
        book = packaged_toml(package, file)
        sources = book.pop("sources")
        for id_, rule in book.items():
            text = " ".join(rule["text"].split())
            rules[id_] = Rule(id_, rule["title"], text, sources[id_[0]], rule.get("house_default", False))
    return rules


def rule_report(rule: Rule) -> Answer:
    """A rule, with where it comes from."""
    origin = f"Source: {rule.source}."
    if rule.house_default:
        origin += " It has a house default, where the source leaves a gap."
    return Answer(rule, titled("rule", f"{rule.id}: {rule.title}", rule.text, origin, flush=True))
