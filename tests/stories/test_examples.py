import json

import pytest

from commands.service.core.demo import examples

# Those that are suggested in order to show a rule at work.
REFUSED = {"campaign persuade start Mira Ferryman": "P12", "campaign fate claim Dov 4 of Swords": "H5"}


@pytest.mark.parametrize("name", examples())
def test_each_example_builds_verifies_and_suggests_commands_that_work(terminal, name):
    built = terminal(f"demo {name}")
    assert built["file"] == f"{name}.campaign"
    assert terminal("verify --deep")["ok"]
    assert built["try"]
    for command in built["try"]:
        result = terminal.run(command.removeprefix("campaign ") + " --json")
        rule = json.loads(result.out).get("error", {}).get("rule")
        assert (result.code, rule) == ((1, REFUSED[command]) if command in REFUSED else (0, None)), command


def test_the_demo_has_a_win_a_debt_an_undo_and_a_replayed_dispute(terminal):
    screen = terminal.text("demo")
    assert "9S neutralises 7H, so 5H is undefeated again." in screen
    assert screen.index("no difference") < screen.index("campaign status")
    log = terminal.text("log --all")
    assert "Vane persuades Warden." in log
    assert "[undone by" in log
    assert [each["kind"] for each in terminal("consequence list")["consequences"]] == ["debt", "grudge"]
    assert len(terminal("session list")["sessions"]) == 3


@pytest.mark.parametrize("name", examples())
def test_each_example_ends_by_saying_what_to_try(terminal, name):
    screen = terminal.text(f"demo {name}")
    assert "Try next" in screen
    assert screen.splitlines()[-1].strip() == terminal(f"demo {name}")["try"][-1]


def test_the_demo_has_cards_of_the_ledgers_to_prove_and_one_story_whatever_they_are(terminal):
    stories, fortunes = set(), set()
    for file in ("one", "two", "three"):
        terminal(f"-c {file} demo")
        # One die, three cards face up and one face down.
        assert "5 recomputed from published seeds, 0 waiting" in terminal.text(f"-c {file} verify")
        fortunes.add(terminal.text(f"-c {file} deck show fortunes"))
        stories.add(terminal.text(f"-c {file} consequence list") + terminal.text(f"-c {file} balance"))
    assert (len(fortunes), len(stories)) == (3, 1)


def test_a_second_demo_keeps_what_was_played_in_the_first(terminal):
    terminal("demo", "pay world Vane 1gp")
    entries = terminal("status")["entries"]
    assert terminal("demo")["built"] is False
    assert terminal("status")["entries"] == entries


def test_the_demo_keeps_out_of_the_way_of_a_real_campaign(terminal):
    terminal("init Mine")
    assert terminal("demo")["try"][0].startswith('campaign -c "demo/gelgelim.campaign"')
    assert terminal("status")["name"] == "Mine"
