"""Every command that a step can give, in one entry."""

import runpy
import shutil
from pathlib import Path

from commands.service.house_rules.binding import STEP_COMMANDS, bound
from ledger.rules.book import RuleFile
from ledger.rules.expressions import blanks_in
from tests.docs.transcripts import ROOT
from tests.support.terminal import Terminal

FILE = Path(__file__).with_name("every_step.toml")


def test_steps_of_every_kind_in_one_entry_satisfy_both_verifiers(table, campaign):
    table("place add Quay", "place add Hill", "session start", ["rules", "add", str(FILE)])
    for who in ("Vane", "Mira") * 3:
        assert "error" not in table("place enter Hill", f"do all {who}")
        assert table("do fail")["error"]["rule"] == "G2"
    campaign(
        "session end", "export journal players.jsonl", "verify players.jsonl --deep", "chronicle all.html"
    )
    ok, message = runpy.run_path(str(ROOT / "docs" / "verify_journal.py"))["verify"]("players.jsonl")
    assert ok, message


def commands_in(name, file, folder):
    kept = Terminal(Path(shutil.copy(ROOT / "tests" / "released" / name, folder)))
    assert kept("verify --deep")["rule_changes"] == []
    with kept.view() as view:
        moves = view.load(RuleFile, file).document["moves"]
    steps = [*moves["all"]["steps"], *moves["tip"]["steps"]]
    return {bound(blanks_in(step["do"])[0]).command for step in steps if "do" in step}


def test_kept_moves_that_give_every_command_replay_as_they_were_played(tmp_path):
    """If this fails after a command has changed, old moves would no longer replay. Give the new behaviour a flag."""
    first = commands_in("rules.campaign", "every-step", tmp_path)
    assert first | commands_in("triggers.campaign", "more-steps", tmp_path) == set(STEP_COMMANDS)


def test_two_tables_that_show_the_same_face_verify(table, written, campaign):
    body = """tables = { a = { dice = "d4", rows = { 1-4 = "A" } }, b = { dice = "d6", rows = { 1-6 = "B" } } }
moves.both.steps = [{ do = "table roll a" }, { do = "table roll b" }, { do = "table roll a" }]"""
    table(f"rules add {written(body)}", "do both --dice '1 3 3'")
    campaign("export journal players.jsonl")
    assert runpy.run_path(str(ROOT / "docs" / "verify_journal.py"))["verify"]("players.jsonl")[0]
