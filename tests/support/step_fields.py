"""The fields of each kind of step, as its writers, its phrase, its claims and the kept campaigns have them."""

import ast
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import cache
from itertools import chain, repeat
from typing import NamedTuple

from ledger.history.claims import DEEP
from ledger.history.step_check import StepCheck
from ledger.journal.encoding import decode
from ledger.journal.entry import HEADER
from ledger.journal.secret import Secret
from ledger.money.coins import Coinage
from ledger.world.wording import Wording, Wordings
from projections.documents.templates import _fields_in, compiled
from projections.engine.formatting import Formatter
from projections.engine.views import part_views, subjects, views_of
from tests.docs.transcripts import ROOT


class Writer(NamedTuple):
    place: str
    # Empty if the key is worked out as it runs.
    keys: list[str]
    fields: set[str]
    # It passes `**values` too, whose names only a stored step shows.
    is_open: bool


class Read(NamedTuple):
    fields: set[str]
    # Those that it cannot do without.
    needed: set[str]


def writers_in(path, tree):
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args):
        called = getattr(call.func, "id", None) or "." + getattr(call.func, "attr", "")
        if called in (".announce", ".explain", "._tell", "step"):
            key, named = call.args[0], {each.arg for each in call.keywords}
            options = (key.body, key.orelse) if isinstance(key, ast.IfExp) else [key]
            keys = [each.value for each in options if isinstance(each, ast.Constant)]
            spread = (node for each in call.keywords if not each.arg for node in ast.walk(each))
            named |= {name.value for node in spread if isinstance(node, ast.Dict) for name in node.keys}
            yield Writer(f"{path}:{call.lineno}", keys, named - {None}, None in named)


def phrases():
    parts = (part for subject in subjects() for part in views_of(subject).parts)
    return {key: phrase for part in parts for key, phrase in part_views(part).phrases.items()}


@cache
def stored_steps():
    """The values of every step in the kept campaigns, by key."""
    found = defaultdict(list)
    for path in sorted((ROOT / "tests" / "released").rglob("*.campaign")):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as file:
            for (state,) in file.execute("SELECT state FROM stored_events WHERE topic = ?", [HEADER]):
                for step in decode(state).get("steps", ()):
                    found[step["step"]].append(step["values"])
    return dict(found)


def read_by_phrase(phrase, samples):
    """A template names its fields. A function is watched as it tells the samples."""
    if isinstance(phrase, str):
        parts = compiled(phrase)
        fields = [{field.key for piece in part.pieces for field in _fields_in(piece)} for part in parts]
        needed = (each for each, part in zip(fields, parts, strict=True) if not part.needed)
        return Read(set().union(*fields), set().union(*needed))
    reads = [_watched(phrase, values) for values in samples] or [Read(set(), set())]
    return Read(
        set().union(*(each.fields for each in reads)), set.intersection(*(each.needed for each in reads))
    )


def _watched(phrase, values):
    read = Read(set(), set())

    class Values(dict):
        def __getitem__(self, name):
            read.fields.add(name)
            read.needed.add(name)
            return values[name]

        def __contains__(self, name):
            read.fields.add(name)
            return name in values

        def get(self, name, default=None):
            return values[name] if name in self else default

    class Watcher(Formatter):
        def fill(self, template, given, **more):
            # A copy of the step's values may have more, which the phrase has put in.
            if given.keys() >= values.keys():
                for seen, named in zip(read, read_by_phrase(template, ()), strict=True):
                    seen |= named - more.keys() - (given.keys() - values.keys())
            return super().fill(template, dict(given.items()), **more)

    wordings = Wordings(lambda digest: Secret("", Wording("Some words").stored()), tuple)
    phrase(Watcher(str, Coinage.read("standard"), wordings=wordings), Values(values))
    return read


def read_by_claim(claim):
    """Its check's docstring says which of its words are the step's values. Any word may hold {one}."""
    usage = "VALUE..." if claim.check == DEEP else getattr(StepCheck, claim.check).__doc__.split("`")[1]
    kinds = [word.strip("[.]") for word in usage.split() if word.isupper()]
    fields = set(re.findall(r"\{(\w+)}", str(claim)))
    for word, kind in zip(claim.words, chain(kinds, *map(repeat, kinds[-1:])), strict=False):
        if kind in ("VALUE", "CARDS", "NAME", "PAID"):
            fields.update(path.split(".")[0] for path in word.split("|"))
    return Read(fields, set() if claim.check == DEEP else fields)
