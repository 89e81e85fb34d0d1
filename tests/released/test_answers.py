"""A program that was written against a release gets the keys and values that it got then. Wording may change."""

import json
import lzma
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from commands.api import Campaign
from tests.released.record_answers import KEPT, answer
from tests.support.terminal import Terminal

ANSWERS = {
    f"{file.parent.name}/{name}": answers
    for file in sorted(KEPT.glob("*/answers.json.xz"))
    for name, answers in json.loads(lzma.decompress(file.read_bytes())).items()
}


# The keys that may hold a sentence of the ledger's own.
SENTENCES = {
    *("text", "steps", "began", "latest", "amended", "terms", "pending"),
    *("until", "label", "message", "meaning", "theme", "prompt"),
}


def is_reworded(path, then, now, stored):
    """It still has its figures. What a user typed is among the `stored` bytes, and must stay as it is."""
    keys = [each for each in path if isinstance(each, str)]
    if not (SENTENCES & {*keys[-1:]} and isinstance(then, str) and isinstance(now, str)):
        return False
    old, new = (Counter(re.findall(r"[0-9]+", each)) for each in (then, now))
    return now != "(missing)" and old <= new and json.dumps(then, ensure_ascii=False).encode() not in stored


def differences(then, now, path=()):
    """Keys may have been added, more rule files may ship, and `next` may have lost moves that were never legal."""
    if path == ("shipped",):
        now = [each for each in now if each["name"] in {old["name"] for old in then}]
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(value, now.get(key, "(missing)"), (*path, key))
    elif path[-1:] == ("next",) and isinstance(now, list):
        if [each for each in then if each in now] != now:
            yield path, then, now
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, (*path, place))
    elif then != now or type(then) is not type(now):
        yield path, then, now


# `moves` has gained these.
NEWLY_OFFERED = ("deck ", "consequence ", "faction story")


def corrected(name, words, now):
    """That release's recap wrongly left out an undo of an entry from before its game session."""
    if name.startswith("0.1.0/") and words == ["report", "recap"] and "entries" in now:
        return now | {"entries": [each for each in now["entries"] if each["action"] != "journal.undo"]}
    if words == ["moves"] and "moves" in now:
        return {"moves": [each for each in now["moves"] if not each["command"].startswith(NEWLY_OFFERED)]}
    return now


def is_mended(name, words, path):
    """Where that release was wrong. It dated a wait's payments at its end, and left secret notes out of `notes`."""
    if name == "0.2.0/dues.campaign" and words[:2] == ["report", "statement"]:
        return path[-1] in ("day", "date")
    if name == "0.2.0/amending.campaign" and words[:2] == ["report", "statement"]:
        # G18: it listed an amendment where that was recorded, and against the heir of whoever had retired.
        return path[0] in ("postings", "income", "spending")
    if (name, words) == ("0.2.0/dues.campaign", ["pc", "show", "Mira"]):
        # Her wages came late in a wait, and their line was empty.
        return path == ("dealings", 2, "text")
    return name in ("0.2.0/lantern.campaign", "0.2.0/secrets.campaign") and (words[0], path) == (
        "npc",
        ("notes",),
    )


@pytest.fixture(params=ANSWERS)
def name(request):
    return request.param


@pytest.fixture
def kept(name, tmp_path):
    demo = KEPT / name
    return Path(shutil.copy(demo if demo.exists() else KEPT / demo.name, tmp_path))


def test_its_campaigns_replay_with_no_rule_change(kept):
    found = Terminal(kept)("verify --deep")
    assert (found["ok"], found["rule_changes"], found["not_performed"]) == (True, [], 0)


def test_every_read_gives_what_it_gave(name, kept):
    campaign, stored = Campaign.open(kept), kept.read_bytes()
    found = [
        (words, gm, *difference)
        for words, gm, then in ANSWERS[name]
        for difference in differences(then, corrected(name, words, answer(campaign, words, gm)))
        if not (is_mended(name, words, difference[0]) or is_reworded(*difference, stored))
    ]
    assert found[:5] == []


@pytest.mark.parametrize(
    ("key", "then", "now", "passes"),
    [
        ("text", "Vane pays 5sp.", "Vane hands over 5sp.", True),
        ("text", "Vane pays 5sp.", "Vane pays 6sp.", False),
        ("text", "Vane pays.", "(missing)", False),
        ("text", "Ask the miller", "Ask a miller", False),
        ("name", "The Heron", "A Heron", False),
    ],
)
def test_only_the_ledgers_own_wording_may_change(key, then, now, passes):
    assert is_reworded(("entries", 0, key), then, now, b'{"text":"Ask the miller"}') is passes
