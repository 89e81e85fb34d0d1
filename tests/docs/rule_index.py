"""docs/rules.md, made from the rules' own words. `python -m tests.docs.reference` writes it."""

from itertools import groupby

from projections.rulebook import built_in_rules
from tests.docs.transcripts import ROOT

PAGE = ROOT / "docs" / "rules.md"
INTRODUCTION = """\
# Index of rules

A refusal or a step names its rule by an id, such as P12. This page has every built-in one, in this project's words.
A rule marked "house default" fills a gap that its source leaves. `campaign rules show P12` tells one rule.
The page is generated, by `python -m tests.docs.reference`.
"""
# The title and the page of the rules whose ids start with each letter.
GROUPS = {
    "G": ("Every campaign", "guide.md"),
    "P": ("Persuasion", "persuasion.md"),
    "S": ("Contests", "contests.md"),
    "T": ("Tarot characters", "tarot.md"),
    "C": ("The crawl", "crawl.md"),
    "H": ("Demon City", "demon-city.md"),
    "F": ("Factions", "factions.md"),
    "L": ("Success levels", "success-levels.md"),
    "E": ("Exploration", "exploration.md"),
}


def current():
    lines = [INTRODUCTION]
    for letter, group in groupby(built_in_rules().values(), key=lambda rule: rule.id[0]):
        rules = list(group)
        title, page = GROUPS.get(letter, (rules[0].source, None))
        link = f" [How to use them]({page})." if page else ""
        lines += [f"## {title}", "", f"Source: {rules[0].source}.{link}", ""]
        lines += ["| Id | Rule | It says |", "|---|---|---|", *map(_row, rules), ""]
    return "\n".join(lines)


def _row(rule):
    title = f"{rule.title} (house default)" if rule.house_default else rule.title
    return f"| {rule.id} | {title} | {rule.text} |"
