"""The built-in rules in plain words, from core.toml here and any rulebook.toml in a game's folder."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ledger.packaged import packaged_toml
from ledger.registry import GAMES
from projections.documents.report import Report
from projections.documents.text import heading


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
    books = [(__name__, "core.toml"), *((f"projections.games.{game}", "rulebook.toml") for game in GAMES)]
    for package, file in books:
        if not files(package).joinpath(file).is_file():
            continue
        book = packaged_toml(package, file)
        sources = book.pop("sources")
        for id_, rule in book.items():
            text = " ".join(rule["text"].split())
            rules[id_] = Rule(id_, rule["title"], text, sources[id_[0]], rule.get("house_default", False))
    return rules


def rule_report(rule: Rule) -> Report:
    """A rule, with where it comes from."""
    origin = f"Source: {rule.source}."
    if rule.house_default:
        origin += " It has a house default, where the source leaves a gap."
    return Report(rule, [heading(f"{rule.id}: {rule.title}"), rule.text, origin])
