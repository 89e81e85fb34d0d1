import os
from pathlib import Path

import pytest
from freezegun import freeze_time

from commands.service.core.demo import examples
from tests.simulation.simulator import AREAS, Simulator
from tests.support.servers import meddle
from tests.support.terminal import Terminal, seeded_entropy

PASSWORD = "hunter2@x/y"


def test_random_play_goes_the_same_on_a_server_as_in_a_file(database, long):
    def play(location):
        with freeze_time("2026-03-14"), seeded_entropy(1):
            simulator = Simulator(location, 1, AREAS)
            outputs = [simulator.step() for _ in range(1000 if long else 25)]
            simulator.check()
            told = [{**output, "backup": None} for output in outputs if output]
            return told, simulator.reads(), simulator.campaign("verify --deep")

    in_a_file = play(Path("file.campaign"))
    assert len(in_a_file[0]) > 10
    assert play(database.terminal("random").path) == in_a_file


@pytest.mark.parametrize("example", examples())
def test_each_example_runs_on_a_server_and_is_copied_both_ways_to_the_same_head(database, terminal, example):
    server = database.terminal()
    assert server(f"demo {example}")["built"]
    seal = server("verify --deep")["seal"]
    assert terminal(f"copy '{database.address()}' home.campaign")["seal"] == seal
    assert terminal(f"copy home.campaign '{database.address('back')}'")["seal"] == seal
    back = database.terminal("back")
    assert back("verify --deep")["rebuilt"] == terminal("verify --deep")["rebuilt"] == []
    for read in ("status --gm", "log --all", "balance", "balance --at 9"):
        assert back(read) == terminal(read)


def test_campaigns_in_one_database_are_apart_and_named_as_files_are(database):
    anywhere = database.terminal()
    assert "There is no campaign in" in anywhere.not_understood("status")
    assert anywhere("init 'Old Keep'")["file"] == database.address("old-keep")
    anywhere("pc add Vane", "init 'Город'")
    assert "several campaigns: old-keep, город." in anywhere.not_understood("status")
    assert [database.terminal(name)("status")["entries"] for name in ("Old_Keep", "город")] == [2, 1]
    assert "Did you mean old-keep?" in database.terminal("oldkeep").not_understood("status")
    assert "already exists" in anywhere.not_understood("init 'old keep'")


def test_a_failed_command_file_leaves_no_campaign_behind(database):
    Path("start.txt").write_text("init Keep\npc add Vane\npay Vane world 1gp\n")
    database.terminal().refused("run start.txt", "G2")
    assert database.sql("SELECT 1 FROM pg_namespace WHERE nspname = 'campaign_keep'") == []


def test_a_schema_that_is_something_else_is_left_alone(database):
    database.sql("CREATE SCHEMA campaign_ads; CREATE TABLE campaign_ads.clicks AS SELECT 1 AS n")
    assert "There is no campaign" in database.terminal("ads").not_understood("roll d6")
    assert "already exists" in database.terminal("ads").not_understood("init Ads")
    assert database.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'campaign_ads'") == [("clicks",)]


def test_a_newer_format_is_refused(served):
    meddle(served, "UPDATE campaign_format SET format = 99")
    assert "format 99, which this release does not know" in served.not_understood("roll d6")


def test_gaps_in_the_notification_ids_do_not_matter(served):
    served("roll d6")
    meddle(served, "SELECT setval('stored_events_notification_id_seq', 100000)")
    assert served("roll d6")["entry"] == served("verify --deep")["entries"] == 3


def test_the_read_model_is_cached_locally_and_follows_other_gms(served, monkeypatch, tmp_path):
    served("pc add Vane", "pay world Vane 1gp", "balance")
    (cache,) = Path(os.environ["XDG_CACHE_HOME"]).rglob("test.cache")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("XDG_CACHE_HOME", str(tmp_path / "another machine"))
        served("pay world Vane 2gp", "balance")
    assert served("balance")["balances"]["Vane"] == 300
    served.database.empty()
    served("init Other", "pc add Mira", "pay world Mira 5gp", "roll d6")
    assert served("balance")["balances"] == {"Mira": 500, "world": -500}
    assert cache.exists()


@pytest.mark.parametrize("by", ["-c", "CAMPAIGN_FILE"])
def test_a_password_is_never_printed_or_stored(database, terminal, monkeypatch, by):
    role = database.role("ana", f"PASSWORD '{PASSWORD}'")
    database.sql(f"GRANT CREATE ON DATABASE {database.settings['dbname']} TO {role}")
    address = database.address("gelgelim", user=role, password=PASSWORD)
    monkeypatch.setenv("CAMPAIGN_FILE", address)
    campaign = Terminal(address if by == "-c" else None)
    commands = [
        "status",
        "init First",
        "init Again",
        "log",
        "session start",
        "session end",
        "backup out",
        "salvage new",
    ]
    results = [campaign.run(command) for command in commands]
    results += [terminal.run(["copy", address, "copied"]), terminal.run(["copy", "copied", address])]
    results += [Terminal(address.replace(role, "nobody")).run("status --json")]
    results += [Terminal(f"{address}&nonsense=1").run("status")]
    assert [result.code for result in results] == [2, 0, 2, 0, 0, 0, 0, 0, 0, 2, 2, 2]
    assert "hunter2" not in repr(results)
    for folder in (".", os.environ["XDG_CACHE_HOME"], os.environ["XDG_DATA_HOME"]):
        written = [path for path in Path(folder).rglob("*") if path.is_file()]
        assert written
        assert not [path for path in written if b"hunter2" in bytes(path) + path.read_bytes()]


def test_a_server_that_is_not_there_is_named(terminal, tmp_path):
    pytest.importorskip("psycopg")
    assert "could not be reached" in terminal.not_understood(f"-c postgresql:///games?host={tmp_path} status")


def test_gms_who_act_as_one_role_share_a_campaign_and_its_caches(database):
    gms = database.role("gms")
    database.sql(f"GRANT CREATE ON DATABASE {database.settings['dbname']} TO {gms}")
    ana, ben = (database.role(name, f"IN ROLE {gms}") for name in ("ana", "ben"))
    database.sql(f"ALTER ROLE {ana} SET role = {gms}; ALTER ROLE {ben} SET role = {gms}")
    database.terminal("keep", user=ana)("init Keep")
    database.sql("DELETE FROM campaign_keep.cache_touches")
    assert database.terminal("keep", user=ben)("pc add Vane")["entry"] == 2
    assert database.terminal("keep", user=ana)("verify")["rebuilt"] == []


def test_a_role_that_may_only_select_reads_and_verifies_but_cannot_write(served):
    database = served.database
    Path("play.txt").write_text("pc add Vane\n" + "pay world Vane 1gp\n" * 20)
    served("run play.txt")
    reader = database.terminal("test", user=(role := database.role("reader")))
    assert "may not use" in reader.not_understood("status")
    database.sql(
        f"GRANT USAGE ON SCHEMA campaign_test TO {role}; GRANT SELECT ON ALL TABLES IN SCHEMA campaign_test TO {role}"
    )
    meddle(served, "DELETE FROM cache_touches")
    assert reader("balance --at 4")["balances"]["Vane"] == 200
    assert reader("verify --deep")["entries"] == 23
    assert "read-only" in reader.not_understood("roll d6")
    assert "permission denied" in database.terminal("new", user=role).not_understood("init New")


@pytest.mark.parametrize("why", ["no TEMP right", "read-only transactions"])
def test_a_role_that_can_make_no_table_at_all_can_still_read_and_verify(served, why):
    database, role = served.database, served.database.role("reader")
    served("pc add Vane", "pay world Vane 1gp", "pay world Vane 1gp")
    database.sql(
        f"GRANT USAGE ON SCHEMA campaign_test TO {role}; GRANT SELECT ON ALL TABLES IN SCHEMA campaign_test TO {role}"
    )
    reader, name = database.terminal("test", user=role), database.settings["dbname"]
    try:
        if why == "no TEMP right":
            database.sql(f"REVOKE TEMP ON DATABASE {name} FROM PUBLIC")
        else:
            database.sql(f"ALTER ROLE {role} SET default_transaction_read_only = on")
        assert reader("verify --deep")["seal"] == reader("backup kept")["seal"] == served("seal")["seal"]
        meddle(served, "DELETE FROM cache_touches")
        assert reader("balance --at 3")["balances"]["Vane"] == 100
        assert "read-only for your database role" in reader.not_understood("roll d6")
        meddle(served, "UPDATE stored_events SET topic = 'x' WHERE originator_id = 'purse:pc:2'")
        assert "Entry 3" in reader.run("verify").out
    finally:
        database.sql(f"GRANT TEMP ON DATABASE {name} TO PUBLIC")
