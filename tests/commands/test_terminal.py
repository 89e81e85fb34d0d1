"""What a person at a terminal sees."""

import json
import os
import pty
import select
import shlex
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.docs.transcripts import ROOT

NASTY = "\x1b[2J\x07\x9b\u202e[bold red]Zoë 勇者[/]\rX"
COMMAND = [sys.executable, "-c", "import sys; from commands.launch import launch; sys.exit(launch())"]


def environment(**more):
    kept = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    return {**kept, "PYTHONPATH": str(ROOT), "TERM": "xterm", **more}


class Screen:
    def __init__(self, descriptor):
        self.descriptor = descriptor
        self.text = b""

    def wait_for(self, words):
        while words.encode() not in self.text:
            assert select.select([self.descriptor], [], [], 60)[0], self.text
            self.text += os.read(self.descriptor, 4096)

    def type(self, line):
        os.write(self.descriptor, f"{line}\n".encode())


@contextmanager
def on_a_terminal(command, **more):
    master, slave = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
    process = subprocess.Popen(
        [*COMMAND, *shlex.split(command)], **streams, env=environment(**more), start_new_session=True
    )
    try:
        yield Screen(master)
        assert process.wait(60) == 0
    finally:
        process.kill()
        process.wait()
        os.close(master)
        os.close(slave)


def test_names_and_notes_are_kept_as_typed_and_never_act_on_the_terminal(campaign):
    campaign(f"pc add {shlex.quote(NASTY)}", f"note {shlex.quote(NASTY + chr(10) + 'Entry 9. Forged')}")
    assert campaign("pc list")["pcs"][0]["name"] == NASTY
    for command in (
        "pc list",
        "log",
        "status",
        "show 2 --events",
        "balance",
        "log --json",
        "pay world nobody 1",
    ):
        result = campaign.run(command)
        printed = result.out + result.err
        assert "[bold red]Zoë 勇者[/]" in printed
        assert not set(printed) & set("\x1b\x07\x9b\u202e\r")
        assert "\nEntry 9" not in printed


def test_text_that_is_not_unicode_is_refused(campaign):
    assert "not valid Unicode" in campaign.not_understood("note bad\udcff")
    campaign.not_understood("pc add bad\udcff")
    campaign.not_understood("pay world bad\udcff 1")


@pytest.mark.parametrize(
    "command", ["", "pay", "pay world", "pay --nope", "pc", "pc ad Ada", "day next soon", "show x"]
)
def test_a_call_that_cannot_be_parsed_is_one_json_error_or_a_default(campaign, command):
    result = campaign.run(f"{command} --json")
    assert (result.code, "error" in json.loads(result.out)) == ((0, False) if command == "pc" else (2, True))


def test_a_number_too_large_to_store_is_not_understood(campaign):
    campaign("pc add Ada")
    for command in (
        "show {}",
        "undo {}",
        "day next {}",
        "day next --corrects {}",
        "consequence pay {}",
        "session start --number {}",
    ):
        campaign.not_understood(command.format(10**30))


def test_the_campaign_is_the_option_or_the_variable_or_the_only_one_here(terminal, monkeypatch):
    assert "campaign init" in terminal.not_understood("status")
    assert terminal("init 'The Long Road'")["file"] == "the-long-road.campaign"
    assert "already exists" in terminal.not_understood("init 'the long road'")
    assert "-c" in terminal.text("init 長い道")
    assert "長い道.campaign" in terminal.not_understood("status")
    monkeypatch.setenv("CAMPAIGN_FILE", "長い道.campaign")
    assert terminal("status")["name"] == "長い道"
    assert terminal("-c the-long-road.campaign status")["name"] == "The Long Road"


def test_with_chance_from_the_table_missing_dice_are_asked_for(campaign):
    campaign("house set chance table")
    result = campaign.run("roll 3d6 --dice 1 --json", stdin="2\n3\n")
    assert (json.loads(result.out)["dice"], "D6 3 of 3 for 3d6" in result.err) == ([1, 2, 3], True)
    assert "1d6 still needed" in campaign.not_understood("roll d6")
    campaign("roll d6 --deal")


def test_asking_holds_no_lock_hides_face_down_cards_and_asks_again_after_a_slip(campaign):
    campaign("deck new main", "deck draw main --cards 2C")
    with on_a_terminal("deck draw main --face-down --ask") as screen:
        screen.wait_for("not shown): ")
        campaign("day next")
        screen.text = b""
        screen.type("2C")
        screen.wait_for("not shown): ")
        screen.type("queen of spades")
        screen.wait_for("1 card face down")
    assert b"not in the pile" in screen.text
    assert b"queen" not in screen.text
    assert b"2C" not in screen.text
    assert campaign("deck show main --gm")["table"]["hidden"] == ["QS"]


@pytest.mark.parametrize(("variables", "colourful"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_and_suit_symbols_unless_asked_not_to(campaign, variables, colourful):
    campaign("deck new main")
    with on_a_terminal("deck draw main --cards KH", **variables) as screen:
        screen.wait_for("to the table")
    assert ("K♥".encode() in screen.text, b"\x1b[" in screen.text, b"KH" in screen.text) == (
        colourful,
        colourful,
        not colourful,
    )


def test_the_shell_completes_commands_and_names(campaign):
    campaign("pc add Vane")

    def completions(line):
        words = {
            "COMP_WORDS": line,
            "COMP_CWORD": str(line.count(" ")),
            "_CAMPAIGN_COMPLETE": "complete_bash",
        }
        return subprocess.run(
            COMMAND, env=environment(**words), capture_output=True, text=True
        ).stdout.split()

    assert completions("campaign persuade res") == ["resolve"]
    assert completions("campaign pay V") == ["Vane"]


def test_an_everyday_command_imports_no_game_and_no_heavy_library(campaign):
    campaign("pc add Ada", "balance")
    probe = (
        "import sys; from commands.cli.main import run; run(['pay', 'world', 'Ada', '1']); run(['balance']);"
        "print(*sys.modules, file=sys.stderr)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", probe], env=environment(), capture_output=True, text=True
    ).stderr.split()
    assert "ledger.money.purse" in modules
    assert not {"sqlite_utils", "rich", "jinja2", "openpyxl", "psycopg"} & set(modules)
    assert [name for name in modules if name.partition(".games.")[2].count(".")] == []


def test_a_read_imports_nothing_that_only_a_change_needs(campaign):
    campaign("pc add Ada", "balance")
    probe = (
        "import sys; from commands.cli.main import run; run(['balance', '--at', '1']); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", probe], env=environment(), capture_output=True, text=True)
    assert "projections.money.balances" in done.stdout.split()
    assert not {"eventsourcing.persistence", "platformdirs"} & set(done.stdout.split())
