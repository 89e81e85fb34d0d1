import shutil
from pathlib import Path

import pytest

from ledger.history.checking import Check
from tests.support.servers import meddle
from tests.support.terminal import Terminal


def alter_entry(campaign, number):
    where = f"WHERE originator_id = 'journal' AND originator_version = {number}"
    ((state,),) = meddle(campaign, f"SELECT state FROM stored_events {where}")
    meddle(campaign, f"UPDATE stored_events SET state = ? {where}", state.replace(b'"gm"', b'"me"'))


def evening(campaign):
    return campaign("session start", "roll d6", "session end")


def backups():
    return sorted(path.name for path in Path().glob("*.backups/*"))


def test_a_backup_is_a_whole_campaign_with_the_same_seal_and_secrets(anywhere):
    seal = anywhere("pc add Vane", "seal")["seal"]
    assert anywhere("backup kept") == {"file": "kept", "entries": 2, "seal": seal}
    kept = Terminal(Path("kept"))
    assert kept("verify --deep")["rebuilt"] == []
    assert kept("roll 20d100") == anywhere("roll 20d100")


@pytest.mark.parametrize(
    "command",
    [
        "backup kept.x",
        "copy '{}' kept.x",
        "fork kept.x",
        "salvage kept.x",
        "export journal kept.x --gm",
        "export sqlite kept.x --gm",
        "chronicle kept.x --gm",
    ],
)
def test_a_file_with_the_secrets_is_no_easier_to_read_than_the_campaign(anywhere, command):
    if isinstance(anywhere.path, Path):
        anywhere.path.chmod(0o600)
    Terminal(None if command.startswith("copy") else anywhere.path)(command.format(anywhere.path))
    assert Path("kept.x").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("command", ["backup kept", "copy '{}' kept"])
def test_a_campaign_that_does_not_verify_is_not_copied(anywhere, terminal, command):
    anywhere("roll d6", "roll d6")
    alter_entry(anywhere, 2)
    error = (terminal if "copy" in command else anywhere).not_understood(command.format(anywhere.path))
    assert "Entry 2 does not match its hash" in error and "salvage" in error
    assert set(Path().iterdir()) <= {Path("test.campaign")}


def test_a_file_whose_key_is_garbled_is_not_backed_up_though_its_rows_are_whole(fragile):
    data = fragile.path.read_bytes()
    key = data.index(b"calendar:", 2 * 4096, 3 * 4096)
    fragile.path.write_bytes(data[:key] + b"calendas:" + data[key + 9 :])
    assert "test.campaign is truncated or corrupt" in fragile.not_understood("backup kept")
    assert fragile("salvage saved")["entries"] == 1


def test_replace_writes_over_an_earlier_backup_and_nothing_else(fragile):
    fragile("backup kept", "backup ahead", "roll d6")
    assert "add --replace" in fragile.not_understood("backup kept")
    assert fragile("backup kept --replace")["entries"] == Terminal(Path("kept"))("verify")["entries"] == 2
    Terminal(Path("ahead"))("roll d8", "roll d8")
    Terminal(Path("other"))("init Other")
    Path("notes").write_text("mine")
    for name in ("ahead", "other", "notes"):
        before = Path(name).read_bytes()
        assert "not an earlier backup" in fragile.not_understood(f"backup {name} --replace")
        assert Path(name).read_bytes() == before
    assert "the campaign itself" in fragile.not_understood("backup test.campaign --replace")
    assert "is a folder" in fragile.not_understood("backup . --replace")


def test_a_backup_that_makes_the_folder_ambiguous_says_so(fragile):
    assert "several campaigns" not in fragile.text("backup kept.backup")
    assert "several campaigns" in fragile.text("backup kept.campaign")


def test_copy_writes_over_nothing(fragile, terminal):
    Path("notes").write_text("mine")
    assert "already exists" in terminal.not_understood("copy test.campaign notes")
    assert "does not take -c" in fragile.not_understood("copy test.campaign new")
    assert Path("notes").read_text() == "mine"


def test_the_end_of_a_game_session_makes_a_backup_that_holds_it(anywhere):
    ended = evening(anywhere)
    assert Terminal(Path(ended["backup"]))("verify --deep")["seal"] == ended["seal"]


def test_the_latest_five_are_kept_and_none_is_found_as_a_campaign(fragile, terminal):
    evening(fragile)
    Path("test.campaign.backups/mine.backup").write_text("not the ledger's")
    for _ in range(6):
        evening(fragile)
    assert backups() == [*(f"000{n}-session-{n}.backup" for n in range(3, 8)), "mine.backup"]
    assert terminal("status")["entries"] == 22
    assert list(Path().rglob("*.campaign")) == [Path("test.campaign")]


@pytest.mark.parametrize(("wanted", "kept"), [("0", 0), ("1", 1), ("9", 3)])
def test_the_number_kept_can_be_set(fragile, monkeypatch, wanted, kept):
    monkeypatch.setenv("CAMPAIGN_BACKUPS", wanted)
    assert [evening(fragile)["backup_problem"] for _ in range(3)] == [None] * 3
    assert len(backups()) == kept


def test_a_command_file_that_ends_sessions_makes_one_backup_unless_it_is_a_dry_run(fragile):
    Path("notes.txt").write_text("session start\nsession end\n" * 2)
    fragile("run notes.txt --dry-run")
    assert backups() == []
    fragile("run notes.txt")
    assert backups() == ["0001-session-2.backup"]


@pytest.mark.parametrize("trouble", ["file in the way", "bad setting", "interrupt"])
def test_a_failed_backup_does_not_look_like_a_failed_entry(fragile, monkeypatch, trouble):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    if trouble == "file in the way":
        Path("test.campaign.backups").touch()
    elif trouble == "bad setting":
        monkeypatch.setenv("CAMPAIGN_BACKUPS", "many")
    else:
        monkeypatch.setattr("ledger.safekeeping.rotation.fill_draft", interrupt)
    ended = evening(fragile)
    assert ended["backup"] is None and ended["backup_problem"]
    assert ended["seal"] == fragile("verify")["seal"]
    fragile("session start")
    assert "That is recorded, but the automatic backup was not made." in fragile.text("session end")


def test_damage_does_not_push_out_a_good_backup(fragile, monkeypatch):
    monkeypatch.setenv("CAMPAIGN_BACKUPS", "1")
    evening(fragile)
    fragile("roll d6", "roll d6")
    alter_entry(fragile, 5)
    assert "Entry 5 does not match its hash" in evening(fragile)["backup_problem"]
    assert backups() == ["0001-session-1.backup"]


@pytest.fixture
def checked(monkeypatch):
    """The number of each entry that is checked."""
    numbers, take = [], Check.take
    monkeypatch.setattr(
        Check, "take", lambda check, entry: (numbers.append(entry.number), take(check, entry))
    )
    return numbers


def test_only_the_entries_since_the_last_backup_are_checked(anywhere, checked):
    anywhere("pc add Vane", "deck new main", "faction new Rats")
    evening(anywhere)
    checked.clear()
    anywhere("pay world Vane 1gp", "undo", "explore start --stars 1")
    ended = evening(anywhere)
    assert checked == [8, 9, 10, 11, 12, 13]
    verdict = Terminal(Path(ended["backup"]))("verify --deep")
    assert (verdict["seal"], verdict["rebuilt"]) == (ended["seal"], [])


def test_damage_to_an_entry_that_is_backed_up_does_not_reach_later_backups(fragile):
    evening(fragile)
    alter_entry(fragile, 2)
    assert Terminal(Path(evening(fragile)["backup"]))("verify --deep")["entries"] == 7


def test_a_backup_that_has_rotted_is_not_built_on(fragile, checked):
    first = Path(evening(fragile)["backup"])
    first.write_bytes(first.read_bytes().replace(b'"author":"gm"', b'"author":"me"', 1))
    checked.clear()
    second = Path(evening(fragile)["backup"])
    assert checked == [1, 2, 3, 4, 5, 6, 7]
    assert Terminal(second)("verify")["entries"] == 7


def test_a_backup_of_entries_that_the_campaign_no_longer_has_is_not_built_on(fragile):
    evening(fragile)
    shutil.copy(fragile.path, "earlier")
    evening(fragile)
    shutil.copy("earlier", fragile.path)
    fragile("restore --keep", "roll d8")
    ended = evening(fragile)
    assert Terminal(Path(ended["backup"]))("verify --deep")["seal"] == ended["seal"]


def test_the_backups_of_an_earlier_campaign_of_the_same_name_are_never_deleted(fragile, monkeypatch):
    monkeypatch.setenv("CAMPAIGN_BACKUPS", "1")
    evening(fragile)
    fragile.path.unlink()
    fragile("init Another")
    evening(fragile), evening(fragile)
    assert backups() == ["0001-session-1.backup", "0003-session-2.backup"]
