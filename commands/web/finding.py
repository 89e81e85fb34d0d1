"""Find: the commands and the names that fit what someone types, in the ledger's words or in a GM's own."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from heapq import nsmallest
from typing import NamedTuple

from commands.service.catalogue import all_commands, topic_of
from commands.service.declaring import Topic
from commands.web.forms import has_form, help_of
from commands.web.name_links import KINDS
from ledger.engine.view import View
from ledger.play.resting import reset_words
from ledger.world.names import Name, fold, kind_of, name_of
from projections.documents.text import Words, plain

MOST_NAMES, MOST_COMMANDS = 10, 20
FILLER = frozenset(("a", "an", "the", "to", "of", "for", "my", "some"))
# What people call things at a table, and the commands that they mean by it, the likeliest first.
OWN_WORDS = {
    "rent wage salary upkeep tax tithe stipend lodging weekly monthly recurring": (
        "schedule add",
        "schedule list",
        "due",
    ),
    "gold silver copper coin money cash purse wealth treasure": (
        "pay",
        "balance",
        "split",
        "report statement",
    ),
    "gear inventory equipment belongings backpack stuff weapon armour armor potion": (
        "item list",
        "item add",
        "item give",
        "item use",
    ),
    "loot treasure reward": ("item add", "split"),
    "spreadsheet excel csv xlsx workbook": (
        "import money",
        "import characters",
        "import items",
        "export money",
    ),
    "shop purchase merchant trade": ("item buy", "item sell"),
    "loan lend borrow owe iou": ("debt add", "debt pay", "debt list"),
    "xp experience award": ("counter add", "counter list"),
    "hp health damage wound stress mana": ("counter spend", "counter add", "counter new"),
    "quest hook promise reminder todo": ("thread add", "thread list"),
    "mistake typo fix wrong edit": ("amend", "undo", "dispute open"),
    "ruling complaint": ("dispute rule", "dispute open", "dispute list"),
    "rest recover refresh": ("counter reset", "day next"),
    "time sleep downtime wait tomorrow": ("day next",),
    "travel town city location": ("place enter", "place add"),
    "dead death died kill": ("pc retire", "npc retire"),
    "character hero player": ("pc add", "pc set", "pc list"),
    "monster villain enemy": ("npc add", "npc list"),
    "summary": ("report recap",),
    "save": ("backup",),
}


class Listed(NamedTuple):
    name: str
    help: Words
    # What its form starts with.
    filled: Mapping[str, str] = {}


class Bearer(NamedTuple):
    ref: str
    name: str
    kind: str


class Found(NamedTuple):
    """In the order that they are shown."""

    # By its name, or by a GM's own word for it.
    meant: list[Listed]
    names: list[Bearer]
    # Only its help has the words.
    related: list[Listed]


@cache
def catalogue(*, for_players: bool) -> dict[str, list[Listed]]:
    """By topic."""
    found: dict[str, list[Listed]] = {topic.value: [] for topic in Topic}
    for name, command in all_commands():
        if has_form(name, for_players=for_players):
            found[topic_of(name.split()[0]).value].append(Listed(name, help_of(command)))
    return {topic: listed for topic, listed in found.items() if listed}


def search(view: View, typed: str, *, for_players: bool) -> Found:
    words = _words(typed)
    terms = [each for each in words if each not in FILLER] or words
    listed = [each for topic in catalogue(for_players=for_players).values() for each in topic]
    fits = {each.name: [_fit(term, each) for term in terms] for each in listed}
    fitting = [each for each in listed if terms and all(fits[each.name])]
    fitting.sort(key=lambda each: (each.name.split() != terms, -sum(fits[each.name]), len(each.name.split())))
    best = fitting[:MOST_COMMANDS]
    meant = [each for each in best if max(fits[each.name]) > 1]
    if fold(typed) in reset_words(view):
        # The campaign's own word for a rest.
        reset = [
            each._replace(filled={"what": fold(typed)}) for each in listed if each.name == "counter reset"
        ]
        meant = [*reset, *(each for each in meant if each.name != "counter reset")]
        best = [each for each in best if each.name != "counter reset"]
    return Found(meant, _names(view, fold(typed)), [each for each in best if each not in meant])


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def _starts(term: str, words: Iterable[str]) -> bool:
    """A plural finds its singular."""
    return any(word.startswith(term) or word == term.removesuffix("s") for word in words)


def _fit(term: str, command: Listed) -> int:
    """It is 1 if only the help has the term, and the more the likelier that this is the command meant."""
    if term in command.name.split():
        return 20
    for words, commands in OWN_WORDS.items():
        if command.name in commands and len(term) > 1 and _starts(term, words.split()):
            return (15 if term in words.split() else 8) - commands.index(command.name)
    return 10 if _starts(term, command.name.split()) else int(_starts(term, _words(plain(command.help))))


def _names(view: View, folded: str) -> list[Bearer]:
    """A name's id holds the name, so only the best are loaded."""
    terms = [f" {each}" for each in folded.split()]
    if not terms:
        return []
    near = (each.split(":", 2) for each in view.timeline.ids(f"{Name.KIND}:") if terms[0][1:] in each)
    fitting = (
        (name != folded, scope == "item", not name.startswith(folded), len(name), f"{scope}:{name}")
        for _, scope, name in near
        if all(term in f" {name}" for term in terms)
    )
    keys = [each[-1] for each in nsmallest(MOST_NAMES * 3, fitting)]
    refs = [
        each.bearer for each in view.load_each(Name, keys) if each.bearer and kind_of(each.bearer) in KINDS
    ]
    return [Bearer(ref, name_of(view, ref), KINDS[kind_of(ref)]) for ref in refs[:MOST_NAMES]]
