"""What a read costs, counted in statements and in SQLite's steps, never in time."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from ledger.history.verify import verify
from ledger.store import index
from ledger.store.files import open_store
from ledger.store.read_ahead import ReadAhead
from ledger.store.sqlite import SQLiteConnection
from ledger.store.store import Store
from projections.history import replays
from tests.benchmarks import decade
from tests.support.relay import relay_to
from tests.support.servers import meddle
from tests.support.terminal import Terminal

MOST_STATEMENTS = 30
EVERYDAY_READS = (
    *("status", "status --gm", "status --at 300", "status --at session:7", "moves", "due", "balance"),
    *("balance --at 300", "pc show Vane", "pc show Vane --gm", "npc show Warden", "npc list", "item list"),
    *("persuade show", "faction show", "fate list", "log --gm", "show 300", "replay 300", "replay session:7"),
    *("report recap", "report recap 7 --gm", "report prep", "report statement Vane", "report standing"),
)


@pytest.fixture(scope="module")
def evenings(tmp_path_factory):
    """Campaigns of two evenings and of eight."""
    paths = {count: tmp_path_factory.mktemp("evenings") / "decade.campaign" for count in (2, 8)}
    for count, path in paths.items():
        decade.build(path, count * len(decade.EVENING))
    return paths


@pytest.fixture
def long_campaign(evenings, tmp_path):
    return Terminal(shutil.copy(evenings[8], tmp_path / "long.campaign"))


def steps_taken(terminal, command, monkeypatch):
    """In hundreds of SQLite's own instructions, over the campaign and its read model."""
    terminal(command)
    connect, steps = sqlite3.connect, []

    def counting(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_progress_handler(lambda: steps.append(1), 100)
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", counting)
        terminal(command)
    return len(steps)


@pytest.mark.parametrize(
    "command",
    [
        "report recap",
        "report recap 2 --gm",
        "report contests --session 2",
        "report card 'The Sun'",
        "report statement Vane --session 2",
        "report turns --session 2",
        "replay session:2",
    ],
)
def test_a_small_answer_takes_no_more_work_in_a_longer_campaign(evenings, monkeypatch, command):
    short, long = (steps_taken(Terminal(path), command, monkeypatch) for path in evenings.values())
    assert 0 < long <= 1.5 * short


def test_the_status_of_the_past_loads_only_what_was_open(evenings, monkeypatch):
    loaded, fetch = [], Store.histories
    monkeypatch.setattr(
        Store,
        "histories",
        lambda store, ids, *rest, **more: loaded.extend(ids) or fetch(store, ids, *rest, **more),
    )
    counts = []
    for count, path in evenings.items():
        loaded.clear()
        Terminal(path)(f"status --at session:{count - 1}")
        counts.append(len(loaded))
    assert counts[1] == counts[0]


@pytest.fixture
def crowded(long_campaign, database):
    """With five players and many NPCs. The database has a copy, called "long"."""
    long_campaign(
        "pc add Pip", "pc add Ulf", *(f"npc add Guard{number}" for number in range(MOST_STATEMENTS))
    )
    long_campaign("persuade start Vane Guard29 --cards '9H | JH 7D 2C'")
    Terminal()(f"copy '{long_campaign.path}' '{database.address('long')}'")
    return long_campaign


def test_an_everyday_read_sends_few_statements_to_a_server(crowded, database):
    with relay_to(database) as relay:
        distant = database.terminal("long", **relay.options)
        distant("report recap")
        for command in EVERYDAY_READS:
            relay.cut(None)
            assert distant(command) == crowded(command)
            assert 0 < relay.statements <= MOST_STATEMENTS, command


@pytest.mark.parametrize("at", [1, 300, None])
def test_what_is_read_ahead_is_what_the_server_would_have_said(crowded, database, at):
    with database.terminal("long").view() as view:
        store, entry = view.timeline.store, at or view.head.number
        keys = [key for key in store.ids("") if ":" in key and not key.startswith("secret:")]
        ahead = ReadAhead(store, entry, recent=not at)
        for prefix in ("", "named:", "named:npc:", "named:pc:", "named:pc:4", "purse:", "secret:", "none:"):
            for limit in (-1, 1):
                assert ahead.ids(prefix, limit) == store.ids(prefix, limit)
        found = ahead.histories([*keys, "purse:pc:0", "named:npc:0"])
        assert store.is_distant and len(found) > 200
        for key, history in store.histories(found, entry, recent=not at).items():
            assert list(map(sorted, found[key])) == list(map(sorted, history)), key


def test_play_goes_on_while_a_long_campaign_is_verified(long_campaign, monkeypatch):
    monkeypatch.setattr(index, "TOUCHES_A_PAGE", 100)
    before = long_campaign("seal")["seal"]

    def playing_meanwhile(entries, length):
        for entry in entries:
            if entry.number % 100 == 0:
                long_campaign("pay world Vane 1gp", "undo", "consequence add debt Vane --amount 1gp")
            yield entry

    with closing(open_store(long_campaign.path)) as store:
        found = verify(store, progress=playing_meanwhile)
    assert (found.ok, found.rebuilt, found.head.seal) == (True, [], before)


@pytest.mark.parametrize(
    ("harm", "rebuilt"),
    [
        ("UPDATE cache_snapshots SET state = x'7b7d' WHERE originator_version = 40", "snapshots"),
        ("INSERT INTO cache_snapshots VALUES ('purse:nobody', 20, '', x'')", "snapshots"),
        ("DELETE FROM cache_touches WHERE entry = 700", "index"),
        ("INSERT INTO cache_open VALUES ('consequence:1', 99999)", "index"),
    ],
)
def test_verify_still_mends_the_caches_of_a_long_campaign(long_campaign, harm, rebuilt):
    meddle(long_campaign, harm)
    assert long_campaign("verify")["rebuilt"] == [rebuilt]
    assert long_campaign("verify")["rebuilt"] == []


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE stored_events SET state = x'7b7d' WHERE originator_id = 'purse:world' AND originator_version = 50",
        "INSERT INTO stored_events VALUES ('purse:nobody', 1, 'purse.credited', x'7b7d')",
    ],
)
def test_verify_still_finds_damage_in_a_long_campaign(long_campaign, harm):
    meddle(long_campaign, harm)
    assert long_campaign.run("verify").code == 1


def test_a_replay_is_the_same_however_it_is_cut_into_excerpts(long_campaign, monkeypatch):
    whole = long_campaign("replay 1-215 --gm")
    assert whole["matches"]
    monkeypatch.setattr(replays, "LONGEST_EXCERPT", 7)
    assert long_campaign("replay 1-215 --gm") == whole


@pytest.mark.parametrize(
    "command", ["chronicle out.html", "sql 'select count(*) from events'", "report rebuild"]
)
def test_a_read_holds_no_lock_between_its_statements(long_campaign, monkeypatch, command):
    query, taken = SQLiteConnection.query, []

    def then_take_the_lock(connection, sql, *parameters):
        rows = query(connection, sql, *parameters)
        if not sql.startswith("PRAGMA"):
            with closing(sqlite3.connect(long_campaign.path, timeout=0)) as writer:
                taken.append(writer.execute("BEGIN EXCLUSIVE"))
        return rows

    monkeypatch.setattr(SQLiteConnection, "query", then_take_the_lock)
    long_campaign(command)
    assert taken
