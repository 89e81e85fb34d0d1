import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from commands import api
from commands.api import BadInput, Campaign, Refused, Unusable, split
from commands.service.catalogue import all_commands
from tests.docs.transcripts import ROOT

PAGE = (ROOT / "docs" / "api.md").read_text("utf-8")


@pytest.fixture
def bot(campaign, capfd):
    campaign("pc add Vane", "note --secret The butler did it")
    yield Campaign.open(campaign.path)
    assert capfd.readouterr() == ("", "")


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.suffix != ".cache"}


def test_the_example_prints_what_its_page_says(terminal, capsys):
    terminal("demo")
    code, printed = re.findall(r"^```(?:python|text)\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_the_promise_is_what_the_page_names_and_is_typed():
    assert set(re.findall(r"^\| `([A-Z]\w+|split)", PAGE, re.MULTILINE)) == set(api.__all__)
    assert {name for name in vars(Campaign) if name[0] != "_"} == {"open", "do", "read", "seat"}
    assert {name for name in vars(api.Seat) if name[0] != "_"} == {"do", "read"}
    assert all((ROOT / package / "py.typed").exists() for package in ("commands", "ledger", "projections"))


def test_it_gives_what_the_command_line_gives(anywhere):
    bot = Campaign.open(str(anywhere.path))
    assert bot.do("pc", "add", "Vane", author="ana").data["entry"] == 2
    bot.do("pay", "world", "Vane", "10gp", author="ben")
    assert bot.read("balance").data["balances"] == {"Vane": 1000, "world": -1000}
    assert [each["entry"] for each in anywhere("log --author ben")["entries"]] == [3]
    for command in ("status", "log", "replay 3", "pc show Vane --at 2", "report statement Vane"):
        result = bot.read(*split(command))
        assert (result.data, result.text, result.ok) == (
            anywhere(command),
            anywhere.text(command).strip(),
            True,
        )


def test_it_raises_the_ledgers_errors(bot):
    with pytest.raises(Refused) as refused:
        bot.do("pay", "Vane", "world", "1gp", author="ana")
    assert refused.value.rule == "G2"
    for words in (["pay", "world", "Vane", "lots"], ["dance"], [], ["note", "a\0b"], ["note", "\ud800"]):
        with pytest.raises(BadInput):
            bot.do(*words, author="ana")
    with pytest.raises(BadInput, match="only reading"):
        bot.read("roll", "d6")
    with pytest.raises(Unusable, match="no file"):
        Campaign.open("absent.campaign")


def test_only_the_program_can_show_secrets(bot):
    assert "butler" in bot.read("show", "3", gm=True).text
    assert "butler" not in repr(bot.read("show", "3"))


@pytest.mark.parametrize(
    "line",
    [
        "show 3 --gm",
        "--gm show 3",
        "roll d6 --gm",
        "roll d6 --author=ana",
        "roll d6 --ask",
        "status --as Kim",
        "-c other.campaign status",
        "-cother.campaign status",
        "-- -c other.campaign status",
        "status -c other.campaign",
        "--version",
        "-h --show-completion",
        "init New",
        "demo",
        "run notes.txt",
        "BACKUP out",
        "copy test.campaign out",
        "salvage out",
        "import table notes.txt",
        "Export journal out.jsonl",
        "chronicle out.html",
        "sql 'select 1'",
        "fork out",
        "verify",
        "Report -- REBUILD",
        "whatif 2 'roll d6 --gm'",
        "whatif 2 --gm 'roll d6'",
        "whatif 2 -- pc add Mira --author ana",
        "whatif 2 'Import table notes.txt'",
    ],
)
def test_words_from_a_chat_cannot_show_secrets_change_campaign_or_touch_files(bot, terminal, line):
    terminal("-c other.campaign init Other")
    Path("notes.txt").write_text("pc add Mira\n")
    before = files()
    with pytest.raises(BadInput):
        bot.do(*split(line), author="ben")
    assert files() == before


def test_every_command_that_takes_a_file_is_only_for_the_command_line():
    for name, command in all_commands():
        if any(each.declared.metavar in ("FILE", "FOLDER", "DIR", "PATH") for each in command.parameters):
            assert command.local or command.read_files or name == "rules add", name


def test_a_rule_file_can_be_named_only_among_those_that_ship(bot):
    Path("mine.toml").write_text('name = "mine"\n')
    with pytest.raises(BadInput, match="ships"):
        bot.do("rules", "add", "mine.toml", author="ana")


def test_neither_the_environment_nor_the_folder_moves_it(campaign, terminal, monkeypatch):
    bot = Campaign.open("test.campaign")
    Path("sub").mkdir()
    monkeypatch.chdir("sub")
    terminal("-c test.campaign init Other")
    monkeypatch.setenv("CAMPAIGN_FILE", "test.campaign")
    assert bot.read("status").data["name"] == "Test"


def test_it_never_prompts(bot):
    bot.do("house", "set", "chance", "table", author="ana")
    with pytest.raises(BadInput, match="Too few dice"):
        bot.do("roll", "d6", author="ana")


@pytest.mark.parametrize("line", ["--help", "pc -h", "pay --help", "log -hn 3"])
def test_help_is_returned_and_not_printed(bot, line):
    assert bot.read(*split(line)).text.startswith("Usage: campaign")


def test_the_command_line_is_as_before_after_a_call(bot, campaign):
    with pytest.raises(BadInput):
        bot.read("show", "3", "--gm")
    assert "butler" in json.dumps(campaign("show 3 --gm"))


def test_threads_lose_and_double_nothing(bot):
    def pay(_):
        bot.read("balance")
        return bot.do("pay", "world", "Vane", "1cp", author="ana").data["entry"]

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(pay, range(24))) == list(range(4, 28))
    assert bot.read("balance").data["balances"]["Vane"] == 24
