"""The ledger's verifier and those that stand alone, against a tamperer."""

import ast
import copy
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.transcripts import ROOT
from tests.support import forgery
from tests.support.terminal import Terminal, seeded_entropy
from tests.support.verifiers import standalone

VERIFIER = ROOT / "docs" / "verify_journal.py"
PLAY = [
    "session start",
    "pc add 'Ада' --purse 5gp",
    "cut 'соль'",
    "deck new main",
    "deck draw main 2 --face-down",
    "deck draw main",
    "undo",
    "deck shuffle main --all",
    "deck draw main",
    "roll 2d20",
    "note 'the mayor did it' --secret",
    "session end",
    "deck draw main --face-down --cards 7D",
]


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    campaign = Terminal(folder / "source.campaign")
    with seeded_entropy(1):
        campaign("init Source", *PLAY, f"export journal {folder}/player", f"export journal {folder}/gm --gm")
    return {
        "player": forgery.read(folder / "player"),
        "gm": forgery.read(folder / "gm"),
        "seal": campaign("seal")["seal"],
    }


@pytest.fixture(params=["player", "gm"])
def lines(exports, request):
    return copy.deepcopy(exports[request.param])


def verdicts(lines, *seals):
    forgery.write("journal", lines)
    result = Terminal().run(["verify", "journal", *(word for seal in seals for word in ("--seal", seal))])
    return result.code == 0, standalone("journal", seals)[0]


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def test_an_honest_copy_passes_both_with_the_same_counts(lines, exports):
    assert verdicts(lines, exports["seal"]) == (True, True)
    # The ledger dealt four cards and two dice before the game session ended, and the table one card after.
    assert Terminal()("verify journal --deep")["chance"] == {"recomputed": 6, "waiting": 0, "from_table": 1}
    assert "6 recomputed, 0 waiting, 1 from the table" in standalone("journal")[1]


def test_the_players_copy_has_the_same_head_and_only_opened_secrets(exports):
    assert exports["player"][0]["head"] == exports["gm"][0]["head"]
    player, gm = (json.dumps(exports[kind]) for kind in ("player", "gm"))
    assert [("mayor" in text, '"7D"' in text) for text in (player, gm)] == [(False, False), (True, True)]


def test_a_change_to_any_field_is_caught_by_both(lines):
    changed = 0
    for path, value in leaves(lines):
        holder = lines
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = (
            value + 1 if isinstance(value, int) else ("1" if value[0] == "0" else "0") + value[1:]
        )
        assert verdicts(lines) == (False, False), path
        holder[path[-1]] = value
        changed += 1
    assert changed > 250


def test_dropped_swapped_or_added_entries_are_caught_by_both(lines):
    for at in range(1, len(lines)):
        assert verdicts(lines[:at] + lines[at + 1 :]) == (False, False)
        assert verdicts(lines[: at + 1] + lines[at:]) == (False, False)
        assert verdicts([*lines[: at - 1], lines[at], lines[at - 1], *lines[at + 1 :]]) == (False, False)


def test_a_dropped_secret_or_a_relabelled_copy_is_caught_by_both(lines):
    for entry in lines[1:]:
        for at in range(len(entry["secrets"])):
            secret = entry["secrets"].pop(at)
            assert verdicts(lines) == (False, False)
            entry["secrets"].insert(at, secret)
    lines[0]["copy"] = {"gm": "player", "player": "gm"}[lines[0]["copy"]]
    assert verdicts(lines) == (False, False)


def test_a_cut_tail_passes_alone_and_is_caught_against_a_seal(lines, exports):
    shorter = forgery.rechain(lines[:-1])
    assert verdicts(shorter) == (True, True)
    assert verdicts(shorter, exports["seal"]) == (False, None)


def test_a_recomputed_chain_passes_alone_and_is_caught_against_a_seal(lines, exports):
    for topic in ("purse.debited", "purse.credited"):
        paid = forgery.edit(lines, topic, lambda data: {"amount": 900})
    assert verdicts(forgery.rechain(lines)) == (False, False)
    header = lines[paid]["events"][0]
    header["data"] = re.sub(r'"amount":[0-9]+', '"amount":900', header["data"])
    assert verdicts(forgery.rechain(lines)) == (True, True)
    assert verdicts(lines, exports["seal"]) == (False, False)


FORGERIES = {
    "a roll": (
        "chance.rolled",
        lambda data: {"faces": [data["faces"][0] % 20 + 1, data["faces"][1]]},
        lambda data: True,
    ),
    "an open draw": (
        "pile.drawn",
        lambda data: {"card": "AS" if data["card"] != "AS" else "KS"},
        lambda data: data.get("seed") == 1,
    ),
    "a draw beside hidden cards": (
        "pile.drawn",
        lambda data: {"card": "AS"},
        lambda data: data.get("seed") == 2 and "card" in data,
    ),
    "an opened card": ("pile.opened", lambda data: {"value": "JK"}, lambda data: True),
    "a skipped counter": (
        "chance.rolled",
        lambda data: {"counters": [n + 1 for n in data["counters"]]},
        lambda data: True,
    ),
    "a roll relabelled as the table's": (
        "chance.rolled",
        lambda data: {"source": "table"},
        lambda data: True,
    ),
    "the cut": ("chance.cut", lambda data: {"words": "other"}, lambda data: True),
    "one side of a payment": ("purse.credited", lambda data: {"amount": 900}, lambda data: True),
    "a commitment": ("chance.committed", lambda data: {"commitment": "0" * 64}, lambda data: True),
}


@pytest.mark.parametrize("what", FORGERIES)
def test_a_forgery_under_a_recomputed_chain_is_caught_with_no_seal(lines, what):
    forgery.edit(lines, *FORGERIES[what])
    assert verdicts(forgery.rechain(lines)) == (False, False)


def test_the_gms_copy_restores_to_the_same_head_and_plays_on(exports, terminal):
    forgery.write("saved.jsonl", exports["gm"])
    assert terminal("import journal saved.jsonl")["seal"] == exports["seal"]
    assert terminal("deck reveal main --from table")["cards"] == ["7D"]
    assert terminal("verify --deep")["rebuilt"] == []
    assert "already exists" in terminal.not_understood("import journal saved.jsonl")


def test_a_players_copy_or_a_damaged_one_restores_nothing(exports, terminal, tmp_path):
    forgery.write("player.jsonl", exports["player"])
    forgery.write("short.jsonl", exports["gm"][:5])
    assert "line 1" in terminal.not_understood("import journal player.jsonl")
    assert "line 6" in terminal.not_understood("import journal short.jsonl")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["player.jsonl", "short.jsonl"]


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda data: b"", "line 1: This is not a journal"),
        (lambda data: b"name,gold\nAda,5\n", "line 1: This is not a journal"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2', 1), "journal format 2"),
        (lambda data: data[:-40], f"line {len(PLAY) + 2}: It is not JSON"),
        (lambda data: data.replace(b'"entry": 3', b'"entry": "3"'), "line 4"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused_with_its_line(lines, terminal, spoil, told):
    forgery.write("journal", lines)
    Path("journal").write_bytes(spoil(Path("journal").read_bytes()))
    assert told in terminal.not_understood("verify journal")


def test_a_copy_that_passed_through_a_windows_editor_still_verifies(lines, terminal):
    forgery.write("journal", lines)
    Path("journal").write_bytes(
        b"\xef\xbb\xbf" + Path("journal").read_bytes().replace(b"\n", b"\r\n") + b"\r\n"
    )
    assert terminal("verify journal")["ok"]
    assert standalone("journal")[0]


def test_an_export_never_replaces_a_file_unasked_nor_a_campaign_at_all(campaign):
    Path("notes").write_text("mine")
    assert "--replace" in campaign.not_understood("export journal notes")
    campaign.not_understood("export journal test.campaign --replace")
    assert Path("notes").read_text() == "mine"


def test_the_one_file_verifier_runs_on_the_standard_library_alone(exports):
    nodes = list(ast.walk(ast.parse(VERIFIER.read_text("utf-8"))))
    imported = {
        node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert imported <= sys.stdlib_module_names
    forgery.write("journal", exports["player"])
    done = subprocess.run(
        [sys.executable, "-I", "-S", VERIFIER, "journal", exports["seal"]], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.split(".")[0]) == (0, "The record holds")
