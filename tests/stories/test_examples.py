import pytest

from commands.running import examples


@pytest.mark.parametrize("name", examples())
def test_each_example_builds_verifies_and_suggests_commands_that_work(terminal, name):
    built = terminal(f"demo {name}")
    assert built["file"] == f"{name}.campaign"
    assert terminal("verify --deep")["ok"]
    assert built["try"]
    for command in built["try"]:
        assert terminal.run(command.removeprefix("campaign ")).code in (0, 1), command


def test_the_demo_has_a_win_a_debt_an_undo_and_a_replayed_dispute(terminal):
    screen = terminal.text("demo")
    assert "9S neutralises 7H, so 5H is undefeated again." in screen
    assert screen.index("no difference") < screen.index("campaign status")
    log = terminal.text("log --all")
    assert "Vane persuades Warden." in log
    assert "[undone by" in log
    assert [each["kind"] for each in terminal("consequence list")["consequences"]] == ["debt", "grudge"]
    assert len(terminal("session list")["sessions"]) == 3


def test_a_second_demo_keeps_what_was_played_in_the_first(terminal):
    terminal("demo", "pay world Vane 1gp")
    entries = terminal("status")["entries"]
    assert terminal("demo")["built"] is False
    assert terminal("status")["entries"] == entries


def test_the_demo_keeps_out_of_the_way_of_a_real_campaign(terminal):
    terminal("init Mine")
    assert terminal("demo")["try"][0].startswith('campaign -c "demo/gelgelim.campaign"')
    assert terminal("status")["name"] == "Mine"
