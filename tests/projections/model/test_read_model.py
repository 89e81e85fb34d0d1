import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from ledger.world.redaction import Redact
from projections.model import batches
from projections.model.read_model import DETAILS, SEARCH, ReadModel, cache_path
from tests.docs.transcripts import ROOT
from tests.simulation.simulator import AREAS, Simulator
from tests.support.terminal import Terminal

READS = ("log --all", "balance", "report search rope", "report card 9S", "report statement Vane")
TABLES = ("progress", "entries", "mentions", "labels", "postings", "steps", "moves", "held")


def answers(campaign):
    return [campaign(command) for command in READS]


def tamper(campaign, sql):
    with closing(sqlite3.connect(cache_path(campaign.path))) as db, db:
        db.executescript(sql)


def contents(campaign, path):
    with campaign.view() as view, closing(ReadModel(view.timeline.store, path)) as model:
        model.include(DETAILS).include(SEARCH)
        model.db.execute("CREATE VIRTUAL TABLE temp.held USING fts5vocab(main, words, instance)")
        rows = {
            table: sorted(repr(tuple(row)) for row in model.query(f"SELECT * FROM {table}"))
            for table in TABLES
        }
        return rows, model.is_new


@pytest.mark.parametrize("seed", [1, 2])
def test_a_projection_built_entry_by_entry_equals_one_rebuilt_from_nothing(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(batches, "BATCH", 7)
    simulator = Simulator(tmp_path / "random.campaign", seed, AREAS)
    campaign, rng, path = simulator.campaign, simulator.rng, tmp_path / "followed.cache"
    campaign("session start")
    contents(campaign, path)
    for turn in range(120):
        late = f" --happened {rng.choice(['day', 'session'])}:{rng.randint(1, 3)}"
        command = rng.choices(
            [
                simulator.next_command() + late * (turn % 5 == 0),
                "undo",
                f"npc rename Stranger Stranger{turn}",
                "day next",
            ],
            # Early on, an undo could take away the set-up that the players rely on.
            [16, 3 * (turn > 30), 1, 1],
        )[0]
        if simulator.step(command):
            with campaign.view() as view, closing(ReadModel(view.timeline.store, path)) as model:
                for part in (DETAILS, SEARCH)[: rng.randint(0, 2)]:
                    model.include(part)
                # A redaction empties the cache.
                assert not model.is_new or view.entry(view.head.number).header.action == Redact.NAME
    assert simulator.accepted["undo"] > 2
    followed, was_rebuilt = contents(campaign, path)
    assert not was_rebuilt
    assert all(followed.values())
    assert followed == contents(campaign, None)[0]
    assert_reports_agree_with_the_aggregates(campaign)


def assert_reports_agree_with_the_aggregates(campaign):
    campaign("export sqlite all.db --gm", "chronicle all.html")
    for name, balance in campaign("balance")["balances"].items():
        assert (campaign(f"report statement '{name}'")["closing"] or 0) == balance
    held = {row["pc"]: row["card"] for row in campaign("report fates")["fates"] if row["status"] == "held"}
    assert held == {pc: card for pc, card in campaign("fate list")["fates"].items() if card}
    for row in campaign("report coffers")["coffers"]:
        assert row["dues"] - row["antes"] + row["other_income"] - row["other_spending"] == row["balance"]


def _cut_short(path):
    path.write_bytes(path.read_bytes()[:9000])


def _scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xa5" * (len(data) - 8192))


def _replace_with_folder(path):
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_text("not a database " * 100),
        _cut_short,
        _scribble,
        _replace_with_folder,
        "DROP TABLE steps",
        "DROP TABLE words",
        "DELETE FROM progress",
        "UPDATE progress SET edition = '0.0'; DELETE FROM postings",
    ],
)
def test_a_missing_damaged_or_outdated_cache_is_rebuilt_unasked(played, harm):
    before = answers(played)
    if isinstance(harm, str):
        tamper(played, harm)
    else:
        harm(cache_path(played.path))
    assert answers(played) == before
    shutil.rmtree(cache_path(played.path), ignore_errors=True)


def test_a_stale_cache_catches_up(played):
    answers(played)
    played("pay Vane world 1gp --for 'more rope'")
    assert played("report search rope")["entries"][-1]["entry"] == 19
    assert played("balance Vane")["balances"] == {"Vane": 600}


@pytest.mark.parametrize("length", [1, 18, 20])
def test_the_cache_of_another_campaign_is_not_believed(played, tmp_path, length):
    before, other = answers(played), Terminal(tmp_path / "other.campaign")
    other("init Other", *["day next"] * (length - 1), "log")
    shutil.copy(cache_path(other.path), cache_path(played.path))
    assert answers(played) == before


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE postings SET amount = 1",
        "UPDATE steps SET text = ''",
        "INSERT INTO words (rowid, search) VALUES (2, 'rope')",
    ],
)
def test_a_deep_verify_finds_wrong_rows_in_any_part(played, sql):
    before = answers(played)
    assert played("verify --deep")["rebuilt"] == []
    tamper(played, sql)
    assert played("verify --deep")["rebuilt"] == ["projection"]
    assert answers(played) == before


def test_a_plain_verify_finds_a_wrong_balance(played):
    before = answers(played)
    tamper(played, "UPDATE postings SET balance = 1")
    assert played("verify")["rebuilt"] == ["projection"]
    assert answers(played) == before


def test_report_rebuild_puts_wrong_rows_right(played):
    before = answers(played)
    tamper(played, "UPDATE postings SET balance = 1")
    assert played("report rebuild")["entries"] == 18
    assert answers(played) == before


def test_a_read_only_campaign_is_reported_without_a_cache(played):
    played.path.chmod(0o444)
    assert played("report rebuild")["file"] is None
    assert played("report statement Vane")["closing"] == 700
    assert not cache_path(played.path).exists()
    played.path.chmod(0o644)


def test_the_cache_holds_no_secret_even_after_the_gm_has_read(played):
    played("report search smuggler --gm", "log --gm", "chronicle gm.html --gm")
    assert b"smuggler" not in cache_path(played.path).read_bytes()


def test_catching_up_imports_no_heavy_library_and_builds_only_what_is_asked(played):
    played("log", "day next")
    code = "import sys; from commands.cli.main import run; run(['log']); print({'sqlite_utils', 'jinja2'} & set(sys.modules))"
    result = subprocess.run(
        [sys.executable, "-c", code], env={"PYTHONPATH": ROOT}, capture_output=True, text=True
    )
    assert result.stdout.endswith("Day 6 begins.\nset()\n")
    with closing(sqlite3.connect(cache_path(played.path))) as db:
        assert dict(db.execute("SELECT part, entry FROM progress")) == {
            "entries": 19,
            "details": 0,
            "search": 0,
        }


def test_reports_work_on_either_kind_of_store(anywhere):
    anywhere(
        "pc add Vane --purse 3gp", "pay Vane world 1gp --for rope", "chronicle c.html", "export sqlite c.db"
    )
    assert anywhere("report search rope")["matches"] == 1
    assert anywhere("sql 'select sum(amount) as n from payments'")["rows"] == [{"n": 400}]
