"""A game is its own folders and one line. It is added to a copy of the source, so nothing stays registered."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.transcripts import ROOT
from tests.ledger.engine.toy_game import FILES
from tests.support.terminal import Terminal

LOAD_THE_GAME = """
from commands.service.examples import example_of
from commands.service.supplied import remedies_like, supplied_by
from ledger.history.claims import declared_claims
from ledger.registry import load_all_rules
from ledger.tables.table import house_default, house_tables
from projections.engine.views import cards_of, part_views, reports_of
from projections.rulebook import built_in_rules

load_all_rules(), declared_claims()
part_views("duel"), reports_of("games.highcard"), cards_of("games.highcard")
supplied_by("highcard").parts["duel"](), remedies_like("duel.call")
list(map(house_default, house_tables())), built_in_rules(), example_of("duel call")
"""
RULES, VIEWS, SERVICE = (
    f"{layer}/games/highcard/" for layer in ("ledger", "projections", "commands/service")
)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for package in ("ledger", "projections", "commands"):
        shutil.copytree(ROOT / package, source / package)
    for name, text in FILES.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text)
    with (source / "ledger" / "registry.py").open("a") as registry:
        registry.write('GAMES.append("highcard")\n')
    return source


def run(source, *arguments):
    """With no bytecode written, since a file that is changed within the second could pass for the old one."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(source), str(ROOT)])}
    words = [sys.executable, "-B", "-P", *arguments]
    return subprocess.run(words, env=environment, capture_output=True, text=True)


def test_a_new_game_gets_undo_replay_reports_seats_moves_and_the_rest(source):
    done = run(source, "-m", __name__)
    assert (done.returncode, done.stdout) == (0, "played\n"), done.stderr
    assert run(source, "-c", LOAD_THE_GAME).stderr == ""


@pytest.mark.parametrize(
    ("file", "right", "wrong", "named"),
    [
        (RULES + "__init__.py", "details=", "detials=", "detials"),
        (RULES + "__init__.py", 'actions=["rules"]', 'actions=["rulse"]', "duel.call"),
        (RULES + "__init__.py", "    details=", '    claims=["cliams.toml"], details=', "cliams"),
        (RULES + "__init__.py", "    details=", '    tables={"wounds": "wuonds.toml"}, details=', "wuonds"),
        (RULES + "rules.py", 'KIND = "duel"', 'KIND = "dule"', "dule"),
        (RULES + "rules.py", '@action("duel.fight")', '@action("dule.fight")', "dule"),
        (VIEWS + "__init__.py", "VIEWS =", "VEIWS =", "VIEWS"),
        (VIEWS + "__init__.py", '{"duel": _duel}', '{"dule": _duel}', "dule"),
        (VIEWS + "__init__.py", "layouts=", "layuots=", "layuots"),
        (VIEWS + "__init__.py", '"duel.fought"', '"duel.fough"', "duel.fough"),
        (VIEWS + "__init__.py", '"duel.called"', '"duel.claled"', "duel.claled"),
        (VIEWS + "__init__.py", "cards=_cards", 'cards=_cards, rulebook="rulse.toml"', "rulse"),
        (VIEWS + "duel.py", "PHRASES =", "PHARSES =", "PHRASES"),
        (VIEWS + "duel.py", '"duel.called":', '"dule.called":', "dule"),
        (SERVICE + "__init__.py", "status=status", "staus=status", "staus"),
        (SERVICE + "__init__.py", '{"duel": _duel}', '{"dule": _duel}', "dule"),
        (SERVICE + "__init__.py", '"duel.call":', '"dule.call":', "dule"),
        (SERVICE + "__init__.py", "Supplied(", 'Supplied(examples="exmaples.txt", ', "exmaples"),
        (SERVICE + "_moves.py", "def status", "def staus", "status"),
    ],
)
def test_misspelling_what_a_game_supplies_fails_as_it_is_loaded(source, file, right, wrong, named):
    assert FILES[file].count(right) == 1
    (source / file).write_text(FILES[file].replace(right, wrong))
    try:
        done = run(source, "-c", LOAD_THE_GAME)
    finally:
        (source / file).write_text(FILES[file])
    assert done.returncode == 1
    assert named in done.stderr.splitlines()[-1]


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
