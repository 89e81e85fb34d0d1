import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ledger.journal.entry import Entry, chain_hash
from ledger.journal.row import EventRow
from ledger.store.files import open_store
from tests.support.servers import meddle
from tests.support.terminal import Terminal

COMMANDS = ["status", "log", "roll d6", "verify", "backup out"]


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name TEXT)")


def newer(path):
    meddle(Terminal(path), "PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "There is no file"),
        (lambda path: path.unlink() or path.mkdir(), "is not a file"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("Session notes\n" * 500), "is not a campaign file"),
        (foreign, "is not a campaign file"),
        (lambda path: os.truncate(path, path.stat().st_size - 4096), "truncated or corrupt"),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "truncated or corrupt"),
        (lambda path: os.truncate(path, 200), "truncated or corrupt"),
        (newer, "file format 99, which this release does not know"),
    ],
    ids=["missing", "folder", "empty", "text", "foreign", "page cut", "byte cut", "stub", "newer"],
)
def test_a_bad_file_is_named_for_what_it_is_and_left_alone(fragile, spoil, cause):
    spoil(fragile.path)
    before = files()
    for command in COMMANDS:
        assert cause in fragile.not_understood(command), command
    assert files() == before


@pytest.mark.parametrize("locked", ["file", "folder"])
@pytest.mark.parametrize("caches", ["kept", "dropped"])
def test_a_read_only_campaign_can_be_read_and_verified_but_not_changed(
    fragile, locked, caches, tmp_path_factory
):
    fragile("pc add Vane", *["pay world Vane 1gp"] * 21)
    if caches == "dropped":
        for table in ("cache_touches", "cache_open", "cache_snapshots"):
            meddle(fragile, f"DROP TABLE {table}")
    before = files()
    (fragile.path if locked == "file" else fragile.path.parent).chmod(0o555)
    try:
        assert fragile("balance --at 4")["balances"]["Vane"] == 200
        assert fragile("verify --deep")["entries"] == 23
        assert "read-only" in fragile.not_understood("roll d6")
        copy = tmp_path_factory.mktemp("elsewhere") / "copy"
        fragile(f"backup {copy}")
        assert Terminal(copy)("roll d6")["entry"] == 24
        assert files() == before
    finally:
        fragile.path.parent.chmod(0o755)


def test_init_writes_over_nothing_and_needs_a_writable_folder(terminal):
    Path("notes").write_text("mine")
    Path("locked").mkdir(0o555)
    assert "already exists" in terminal.not_understood("-c notes init Test")
    assert "no folder" in terminal.not_understood("-c nowhere/new init Test")
    assert "read-only" in terminal.not_understood("-c locked/new init Test")
    assert files() == {Path("notes"): b"mine", Path("locked"): False}


def test_a_new_file_is_not_put_beside_the_journal_of_an_old_one(fragile):
    Path("restored-journal").write_bytes(b"pages of another file")
    assert "interrupted command" in fragile.not_understood("backup restored")


def test_a_new_file_can_be_made_where_there_are_no_links(terminal, monkeypatch):
    def no_links(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", no_links)
    terminal("init Stick", "verify")
    assert list(files()) == [Path("stick.campaign")]


def test_a_campaign_at_rest_is_whole_in_its_one_file(fragile):
    fragile("roll d6")
    with fragile.view():
        Path("copy").write_bytes(fragile.path.read_bytes())
    assert Terminal(Path("copy"))("verify")["entries"] == 2


def test_a_writer_that_waits_too_long_says_so(anywhere, monkeypatch):
    with closing(open_store(anywhere.path)) as store, store.connection.transaction(commit=True):
        monkeypatch.setattr(f"{type(store.connection).__module__}.LOCK_SECONDS", 0.05)
        assert "in use by another command" in anywhere.run("roll d6").err
    assert anywhere("roll d6")["entry"] == 2


@pytest.mark.parametrize("prefix", ["", "CAMPAIGN_", "APPLICATION_"])
def test_the_environment_variables_of_eventsourcing_have_no_effect(anywhere, monkeypatch, prefix):
    for name, value in {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "SQLITE_DBNAME": "elsewhere.db",
        "POSTGRES_SCHEMA": "elsewhere",
        "CIPHER_TOPIC": "eventsourcing.cipher:AESCipher",
        "CIPHER_KEY": "a" * 44,
        "COMPRESSOR_TOPIC": "eventsourcing.compressor:ZlibCompressor",
        "CREATE_TABLE": "no",
    }.items():
        monkeypatch.setenv(prefix + name, value)
    anywhere("pc add Vane")
    states = meddle(anywhere, "SELECT state FROM stored_events WHERE originator_id = 'named:pc:2'")
    assert b'"Vane"' in states[0][0]
    assert not Path("elsewhere.db").exists()


@pytest.mark.parametrize(
    ("aggregate", "topic", "state"),
    [
        ("calendar:", "planted:Event", b"{}"),
        ("planted:Aggregate", "planted:Aggregate.Created", b"{}"),
        ("calendar:", "reverted", b'{"to":0,"originator_topic":"planted:Aggregate"}'),
        ("calendar:", "reverted", b'{"to":{"_type_":"planted:Type","_data_":0}}'),
    ],
)
def test_a_stored_topic_never_causes_an_import(fragile, monkeypatch, aggregate, topic, state):
    Path("planted.py").write_text("")
    monkeypatch.syspath_prepend(Path.cwd())
    with closing(open_store(fragile.path)) as store:
        header = store.entry(1).header._replace(action="planted:Action", secrets=None).row(2)
        event = EventRow(aggregate, len(store.events.select_events(aggregate)) + 1, topic, state)
        store.append([Entry(header, [event], [], chain_hash(store.head().hash, [header, event]))])
    meddle(fragile, "INSERT INTO cache_snapshots VALUES ('purse:world', 1, 'planted:Snapshot', ?)", state)
    codes = {
        command: fragile.run(command).code for command in [*COMMANDS, "replay 2", "show 2", "salvage new"]
    }
    assert codes["verify"] != 0
    assert "planted" not in sys.modules


def run_apart(*words, **streams):
    code = "import sys; from commands.cli.main import main; code = main(); print(*sys.modules, file=sys.stderr); exit(code)"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    return subprocess.run(
        [sys.executable, "-c", code, *words], env=environment, stderr=subprocess.PIPE, text=True, **streams
    )


def test_an_everyday_command_imports_nothing_for_servers_or_backups(fragile):
    done = run_apart("roll", "d6", stdout=subprocess.DEVNULL)
    assert done.returncode == 0
    assert "ledger.store.sqlite" in done.stderr.split()
    assert not {"psycopg", "ledger.store.address", "ledger.safekeeping"} & set(done.stderr.split())


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full.")
def test_output_that_cannot_be_written_does_not_look_like_a_failed_entry(fragile):
    with Path("/dev/full").open("w") as full:
        change, read = run_apart("roll", "d6", stdout=full), run_apart("show", "2", stdout=full)
    assert (change.returncode, read.returncode) == (0, 2)
    assert change.stderr.startswith("Entry 2 is recorded. The output could not be written")
    assert read.stderr.startswith("The output could not be written")
