"""Uploads and downloads: every command that handles a file, with no path ever named."""

import html
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from commands.service.catalogue import all_commands
from commands.web.forms import has_form
from projections.checker.page import checker_page
from tests.support.live_table import Client, Running, text_of
from tests.support.table import Table
from tests.support.terminal import Terminal

RULE_FILE = """
name = "cheer"
[moves.cheer]
takes = { words = "text" }
steps = [{ do = "note {words}" }]
"""


def send(client, command, upload=None, **fields):
    form = {"_command": command, "_key": "upload", **fields}
    return client.http.post("files", data=form, files=upload and {"_upload": upload})


def saved(client, command, file=None, **fields):
    """The file that the command wrote, in the test's folder."""
    answer = send(client, command, file, **fields)
    address = html.unescape(re.search('href="(download[^"]*)"', answer.text)[1])
    response = client.get(address)
    path = Path("saved", re.search('filename="(.*)"', response.headers["content-disposition"])[1])
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(response.content)
    return path


def test_only_what_chooses_the_campaign_or_is_a_players_own_has_no_form():
    assert {name for name, _ in all_commands() if not has_form(name)} == {
        "copy",
        "demo",
        "discord",
        "init",
        "request add",
        "request withdraw",
        "since",
        "serve",
    }


def test_a_spreadsheet_is_previewed_before_anything_is_recorded(live, party):
    gm, before = live.client("gm"), party.open.head()
    file = ("../people.csv", b"Name,Player\nOto,Lee\n")
    preview = text_of(send(gm, "import characters", file))
    assert "Oto" in preview and "people.csv" in preview and "/" not in preview
    assert party.open.head() == before
    send(gm, "import characters", file, _confirmed="yes")
    assert "Oto" in live.client("Lee").get().text


def test_a_command_file_is_previewed_and_then_run_once(live, party):
    gm, file = live.client("gm"), ("evening.txt", b"pay Vane Mira 1gp\nroll d6\n")
    assert 'name="--deal"' in gm.get("do", _command="run").text
    assert "Vane pays Mira 1gp" in text_of(send(gm, "run", file, **{"--deal": "on"}))
    assert party("pc show Vane")["balance"] == 1000
    for _ in range(2):
        assert send(gm, "run", file, _confirmed="yes", **{"--deal": "on"}).status_code == 200
    assert party("pc show Vane")["balance"] == 900


@pytest.mark.parametrize("line", ["import characters people.csv", "rules add cheer.toml", "backup out"])
def test_no_line_of_an_uploaded_command_file_can_name_a_file(live, party, line):
    Path("people.csv").write_text("Name\nOto\n")
    Path("cheer.toml").write_text(RULE_FILE)
    before = party.open.head()
    refused = send(live.client("gm"), "run", ("evening.txt", line.encode()), _confirmed="yes")
    assert refused.status_code == 400 and "evening.txt, line 1" in refused.text
    assert party.open.head() == before and not Path("out").exists()


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("rules add", {"file": "cheer.toml"}),
        ("rules check", {"file": "cheer.toml"}),
        ("import characters", {"file": "cheer.toml"}),
        ("restore", {"backup": "cheer.toml"}),
        ("backup", {"_ending": "/../out"}),
        ("rules new", {"name": "../out"}),
        ("copy", {"source": "cheer.toml", "dest": "out"}),
    ],
)
def test_no_form_can_name_a_file(live, command, fields):
    Path("cheer.toml").write_text(RULE_FILE)
    refused = send(live.client("gm"), command, _confirmed="yes", **fields)
    assert refused.status_code == 400 and "cheer.toml" not in refused.text


def test_only_the_latest_file_can_be_saved(live):
    gm = live.client("gm")
    first, second = saved(gm, "export checker"), saved(gm, "chronicle")
    assert first.read_text("utf-8") == checker_page() and "Vane" in second.read_text("utf-8")
    for name in (first.name, str(second.resolve())):
        assert "no longer kept" in gm.get("download", name=name).text


def test_an_uploaded_rule_files_moves_are_offered_with_their_own_labels(live):
    gm = live.client("gm")
    assert send(gm, "rules add", ("cheer.toml", RULE_FILE.encode())).status_code == 200
    page = gm.get().text
    assert "Cheer" in page and "<span>Words</span>" in page


@pytest.mark.parametrize("command", ["rules add", "rules check"])
def test_a_faulty_rule_file_is_refused_by_its_own_name(live, command):
    refused = send(live.client("gm"), command, ("cheer.toml", b"name = "))
    assert refused.status_code == 400 and "cheer.toml" in refused.text and "/cheer" not in refused.text


def test_a_new_rule_file_is_saved_and_then_checked(live):
    gm = live.client("gm")
    starter = saved(gm, "rules new", name="Old Gods")
    assert "old-gods.toml is sound" in send(gm, "rules check", (starter.name, starter.read_bytes())).text
    form = {"_command": "rules check", "file": "rests"}
    assert "rests is sound" in gm.http.post("files", data=form).text


@pytest.mark.parametrize("command", ["chronicle", "export journal", "export sqlite"])
def test_an_export_holds_secrets_only_if_its_form_asks_whatever_the_screen_shows(live, party, command):
    party('note --secret "the butler"')
    gm = live.client("gm")
    assert b"butler" in saved(gm, command, _secrets="on").read_bytes()
    gm.http.post("secrets", data={"show": "yes"})
    assert b"butler" not in saved(gm, command).read_bytes()


def test_money_and_reports_are_saved_for_other_programs(live, party):
    party("pay Vane Mira 1gp --for rope")
    gm = live.client("gm")
    assert '\t"rope"' in saved(gm, "export money", _ending=".tsv").read_text("utf-8")
    assert "rope" in saved(gm, "export money", _ending=".journal").read_text("utf-8")
    with closing(sqlite3.connect(saved(gm, "export sqlite"))) as database:
        assert database.execute("SELECT count(*) FROM entries").fetchone() == (6,)
    page = gm.get("do", _command="sql", query="select 6 * 7 as answer").text
    address = html.unescape(re.search('href="([^"]*)" download', page)[1])
    assert gm.get(address).content.decode("utf-8-sig") == "answer\n42\n"


def test_a_backup_is_whole_and_a_fork_goes_its_own_way(live, party):
    party('note --secret "the butler"', "pay Vane Mira 1gp")
    gm = live.client("gm")
    with closing(Table(saved(gm, "backup", _ending=".campaign"))) as copy:
        assert copy.open.head() == party.open.head() and "butler" in copy.text("log --gm")
    with closing(Table(saved(gm, "fork", name="What if", **{"--at": "6"}))) as fork:
        assert fork("status")["name"] == "What if" and fork("pc show Vane")["balance"] == 1000


def test_the_gms_journal_becomes_a_campaign_again(live, party):
    gm = live.client("gm")
    journal = saved(gm, "export journal", _secrets="on")
    with closing(Table(saved(gm, "import journal", (journal.name, journal.read_bytes())))) as again:
        assert again.open.head() == party.open.head()


@pytest.mark.parametrize("is_uploaded", [False, True])
def test_a_restore_says_what_it_would_lose_and_then_every_screen_goes_back(live, party, is_uploaded):
    party("session start", "session end")
    gm, kept = live.client("gm"), party.open.head()
    chosen = {"upload": ("mine.backup", saved(gm, "backup").read_bytes())} if is_uploaded else {"backup": "1"}
    latest = party("pay Vane Mira 1gp")["entry"]
    assert "After game session 1" in gm.get("do", _command="restore").text
    with live.client("Kim").updates() as updates:
        next(updates)
        assert f"Lost: entry {latest}." in text_of(send(gm, "restore", **chosen))
        assert party.open.head().number == latest
        assert "Restored" in send(gm, "restore", _confirmed="yes", **chosen).text
        assert next(updates)["seal"].startswith(f"{kept.number + 1}:")
    with party.open.reading(party.actor) as context:
        assert context.view.entry(kept.number).head == kept


def test_an_empty_folder_carries_on_from_a_backup(live, party, tmp_path, monkeypatch):
    file = ("march.backup", saved(live.client("gm"), "backup").read_bytes())
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    with closing(Running()) as empty:
        gm = empty.client("gm")
        assert 'type="file"' in gm.get("do", _command="restore").text
        assert send(gm, "restore", file, _confirmed="yes").status_code == 200
        assert "10gp" in empty.client("Kim").get().text
    assert Path("march.campaign").exists()


def test_a_damaged_campaign_is_salvaged_and_put_back_and_the_seats_keep_their_links(party):
    path, head = party.open.location, party.open.head()
    with closing(Running(path)) as live:
        link = live.link("Kim")
    party.open.close()
    with path.open("ab") as file:
        file.write(b"a torn page")
    with closing(Running(path, live.port)) as live:
        gm = live.client("gm")
        assert "The campaign is damaged" in gm.get().text
        assert Client(link).joined.status_code == 503
        salvaged = saved(gm, "salvage").name
        assert "What was just salvaged" in gm.get("do", _command="restore").text
        assert send(gm, "restore", backup=salvaged, _confirmed="yes").status_code == 200
        assert f'data-seal="{head.number + 1}:' in Client(link).get().text


@pytest.mark.parametrize(("choice", "purse"), [("keep", 900), ("test 2.campaign", 800)])
def test_a_parted_copy_shows_on_the_gms_screen_and_is_settled_there(live, party, choice, purse):
    path = party.open.location
    shutil.copy(path, "elsewhere")
    Terminal(Path("elsewhere"))("pay Vane Mira 2gp")
    party("pay Vane Mira 1gp")
    gm, kim = live.client("gm"), live.client("Kim")
    with gm.updates() as updates:
        assert not next(updates)["regions"]["parted"].strip()
        Path("elsewhere").rename("test 2.campaign")
        assert "Vane pays Mira 2gp" in re.sub("<[^>]*>", "", next(updates)["regions"]["parted"])
        refused = kim.do("roll", notation="d6")
        assert "until the GM chooses" in refused.text and "test 2" not in refused.text + kim.get().text
        form = gm.get("do", _command="restore").text
        value = next(
            each for each in re.findall('name="backup" value="([^"]*)"', form) if each.endswith(choice)
        )
        assert "Nothing has been changed" in send(gm, "restore", backup=value).text
        assert send(gm, "restore", backup=value, _confirmed="yes").status_code == 200
        assert not next(updates)["regions"]["parted"].strip()
    assert kim.do("roll", notation="d6").status_code == 200
    assert party("pc show Vane")["balance"] == purse


def test_no_file_of_an_uploaded_folder_is_written_outside_it(live, party):
    def sent(*names):
        files = [("_upload", (name, b"Rain.")) for name in names]
        return live.client("gm").http.post(
            "files", data={"_command": "import notes", "_key": "k"}, files=files
        )

    assert "Would add 1,200 secret notes" in sent(*(f"Vault/{each}.md" for each in range(1200))).text
    for name in ("Vault/../../out.md", "Vault//out.md", "alone.md"):
        assert "is not a file within a folder" in sent("Vault/a.md", name).text
