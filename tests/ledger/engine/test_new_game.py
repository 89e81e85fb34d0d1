"""A game is its own folders and one line. It is added to a copy of the source, so nothing stays registered."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.docs.transcripts import ROOT
from tests.ledger.engine.toy_game import FILES
from tests.support.terminal import Terminal


def test_a_new_game_gets_undo_replay_reports_seats_moves_and_the_rest(tmp_path):
    source = tmp_path / "source"
    for package in ("ledger", "projections", "commands"):
        shutil.copytree(ROOT / package, source / package)
    for name, text in FILES.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text)
    with (source / "ledger" / "registry.py").open("a") as registry:
        registry.write('GAMES.append("highcard")\n')
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(source), str(ROOT)])}
    done = subprocess.run([sys.executable, "-m", __name__], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "played\n"), done.stderr


def play(campaign):
    campaign("init Test", "pc add Ada --player Kim --weapon rapier", "pc add Bo --player Ann")
    assert campaign("pc show Ada")["weapon"] == "rapier"
    assert "`campaign duel call PC`" in campaign.refused("duel fight ada", "D1")
    campaign.refused("duel call ada --as Kim", "G11")
    campaign("duel call ada")
    assert [each["example"] for each in campaign("moves --as Kim")["moves"]] == [["duel", "fight", "Ada"]]
    assert campaign("moves --as Ann")["moves"] == []
    campaign.refused("duel fight ada --as Ann", "G11")

    entry = campaign("duel fight ada --cards 'KH 2C'")["entry"]
    assert campaign("status")["duels_won"] == 1
    told = [each["text"] for each in campaign("log --kind duel --character Ada")["entries"]]
    assert told == ["Ada is called out.", "Ada cuts KH 2C."]
    assert campaign(f"replay {entry}")["matches"]
    assert campaign(f"whatif {entry} --cards '2C KH'")["alternative"]["wins"] == 0
    assert (
        campaign("report duels")["duels"]
        == campaign("sql 'select * from duels'")["rows"]
        == [{"duellist": "Ada"}]
    )
    campaign("chronicle page.html")
    assert "Blade to blade" in Path("page.html").read_text("utf-8")

    campaign("duel fight ada --overrule 'one more'", "undo", "undo")
    assert [campaign(f"status {at}")["duels_won"] for at in ("", f"--at {entry}")] == [0, 1]
    campaign("duel fight ada --as Kim")
    assert campaign("verify --deep")["ok"]


if __name__ == "__main__":
    play(Terminal(Path("test.campaign")))
    print("played")
