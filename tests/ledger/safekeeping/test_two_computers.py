"""A campaign in a folder that is synced between computers, each with a memory of its own."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from commands.api import Campaign, Unusable
from tests.support.servers import meddle
from tests.support.terminal import Terminal

NAME, CONFLICTED = "t.campaign", "t (Ana's conflicted copy).campaign"


class Computer(Terminal):
    """Its commands name no campaign, as a GM's would not."""

    def __init__(self, name):
        super().__init__()
        self.name, self.folder = name, Path(name).absolute()
        self.folder.mkdir()
        self.file = self.folder / NAME

    def run(self, command, stdin=""):
        own = {"XDG_DATA_HOME": f"{self.folder}-data", "CAMPAIGN_AUTHOR": self.name}
        with mock.patch.dict(os.environ, own), pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.folder)
            return super().run(command, stdin)

    def _contents(self):
        return self.file.read_bytes()

    def send(self, other, name=NAME):
        shutil.copy(self.file, other.folder / name)

    def plays_on(self):
        return "parted" not in self("status") and self("note onward")


@pytest.fixture
def ana():
    made = Computer("Ana")
    made("init T", "pc add Vane --player Kim")
    return made


@pytest.fixture
def bo(ana):
    made = Computer("Bo")
    ana.send(made)
    return made


@pytest.fixture
def evenings(ana, bo):
    """Both play on from entry 2: Ana to entry 5, with a backup, and Bo to entry 4."""
    ana("session start", "pay world Vane 500gp --for hoard", "session end")
    bo("pay world Vane 1gp --for ale", "note 'the mayor did it' --secret")


def sides(computer):
    return [
        (each["after"], each["ours"]["entries"], each["theirs"]["entries"], each["file"])
        for each in computer("status").get("parted", ())
    ]


def test_a_campaign_that_has_lost_entries_says_so_before_play_goes_on(ana):
    older = ana.file.read_bytes()
    ana("pay world Vane 500gp")
    ana.file.write_bytes(older)
    told = ana.not_understood("pay world Vane 1gp")
    assert "parted after entry 2" in told and "no entry since" in told and "had entry 3" in told
    assert sides(ana) == [(2, 0, 1, None)]
    assert ana("restore --keep", "pay world Vane 1gp", "balance")["balances"]["Vane"] == 100


def test_status_says_first_where_they_parted_and_what_each_side_holds(ana, bo, evenings):
    bo.send(ana)
    backup = str(Path("t.campaign.backups/0001-session-1.backup"))
    assert sides(ana) == [(2, 2, 3, backup)]
    told = ana.text("status --gm")
    assert told.startswith("Two copies of this campaign have parted.")
    warning = told.partition("\n\n")[0]
    for part in (
        "after entry 2",
        "3 to 4, the last made by Bo",
        "for ale",
        "3 to 5, the last made by Ana",
        "for hoard",
    ):
        assert part in warning
    assert "restore --keep" in warning and "mayor" not in warning
    assert ana.text("restore").startswith(warning)


def test_every_change_is_refused_and_reads_go_on(ana, bo, evenings):
    bo.send(ana)
    (ana.folder / "notes.txt").write_text("pay world Vane 1gp\n")
    for command in ("roll d6", "undo", "session start", "run notes.txt", "run notes.txt --dry-run"):
        assert "parted after entry 2" in ana.not_understood(command)
    ana("log", "balance", "verify --deep", "backup kept.backup", "restore --keep --dry-run")
    assert sides(ana)


def test_a_player_is_told_to_wait_and_learns_no_files_name(ana, bo, evenings):
    bo.send(ana)
    for told in (ana.not_understood("roll d6 --as Kim"), ana.text("status --as Kim")):
        assert "until the GM chooses" in told and "backup" not in told and "restore" not in told


@pytest.mark.parametrize(
    "name", [CONFLICTED, "t.sync-conflict-20260314-193000-ABCDEFG.campaign", "t 2.campaign"]
)
def test_a_conflicted_copy_is_noticed_on_a_computer_that_lost_nothing(ana, bo, evenings, name):
    ana.send(bo, name)
    assert sides(bo) == [(2, 2, 3, name)]
    assert name in bo.not_understood("roll d6")


def test_a_conflicted_copy_of_what_was_saved_here_is_told_once(ana, bo, evenings):
    ana.send(ana, CONFLICTED), bo.send(ana)
    assert sides(ana) == [(2, 2, 3, CONFLICTED)]


@pytest.mark.parametrize(("choice", "purse"), [("--keep", 100), (f'"{CONFLICTED}"', 50_000)])
@pytest.mark.parametrize("chooser", ["Ana", "Bo"])
def test_once_a_side_is_chosen_no_computer_asks_again(ana, bo, evenings, choice, purse, chooser):
    ana.send(ana, CONFLICTED), ana.send(bo, CONFLICTED), bo.send(ana)
    one, other = (ana, bo) if chooser == "Ana" else (bo, ana)
    copy = (one.folder / CONFLICTED).read_bytes()
    assert len(one(f"restore {choice}")["given_up"]) == 1
    assert one.plays_on()
    one.send(other)
    assert other.plays_on() and other.plays_on()
    assert other("verify --deep", "balance")["balances"]["Vane"] == purse
    assert (one.folder / CONFLICTED).read_bytes() == copy
    # The computer that gave way now watches over the side that was chosen.
    one.send(other)
    assert sides(other)[0][1:3] == (0, 2)


def test_a_computer_that_saved_only_the_start_of_a_side_is_not_asked_about_it(ana, bo, evenings):
    cy = Computer("Cy")
    ana.send(cy), cy("note later"), cy.send(bo, CONFLICTED)
    bo("restore --keep"), bo.send(ana)
    assert ana.plays_on()


def test_entries_added_to_a_side_after_it_was_given_up_are_asked_about(ana, bo, evenings):
    ana.send(bo, CONFLICTED), bo("restore --keep")
    ana("note unaware"), bo.send(ana)
    assert sides(ana) == [(2, 3, 4, None)]


def test_a_second_restore_does_not_forget_what_the_first_gave_up(ana, bo, evenings):
    bo("backup early.backup"), ana.send(bo, CONFLICTED), bo("restore --keep")
    (bo.folder / CONFLICTED).unlink()
    bo("restore early.backup"), bo.send(ana)
    assert ana.plays_on()


def test_a_restore_of_an_older_backup_on_one_computer_is_no_alarm_on_the_other(ana, bo):
    bo("backup early.backup")
    ana("note one"), ana.send(bo), bo("note two", "restore early.backup"), bo.send(ana)
    assert ana.plays_on()


def test_the_parting_is_found_among_entries_that_came_from_the_other_computer(ana, bo):
    bo("note three", "note four")
    fourth = bo.file.read_bytes()
    bo("note five"), bo.send(ana), ana("note six")
    ana.file.write_bytes(fourth)
    assert sides(ana) == [(4, 0, 2, None)]


def test_the_backup_that_holds_a_lost_evening_is_never_rotated_away(ana, bo, evenings, monkeypatch):
    monkeypatch.setenv("CAMPAIGN_BACKUPS", "2")
    bo.send(ana)
    ana("restore --keep", *["session start", "session end"] * 4)
    kept = sorted(each.name[:4] for each in ana.folder.glob("*.backups/*"))
    assert kept == ["0001", "0004", "0005"]
    assert ana("restore 1", "balance")["balances"]["Vane"] == 50_000


@pytest.mark.parametrize("is_lost", [True, False])
def test_a_damaged_backup_is_rotated_away_only_if_the_campaign_has_its_entries(
    ana, bo, evenings, monkeypatch, is_lost
):
    monkeypatch.setenv("CAMPAIGN_BACKUPS", "1")
    (backup,) = ana.folder.glob("*.backups/*")
    backup.write_bytes(backup.read_bytes() + b"a torn page")
    if is_lost:
        bo.send(ana)
    ana("restore --keep", "session start", "session end")
    assert backup.exists() == is_lost


def test_taking_turns_is_no_alarm(ana, bo):
    for one, other in [(ana, bo), (bo, ana)] * 2:
        assert one.plays_on()
        one.send(other)


def test_a_copy_at_a_new_path_is_no_alarm_however_old(ana):
    ana.send(ana, "t-old.campaign")
    ana("note one")
    assert "parted" not in ana("-c t-old.campaign status") and ana.plays_on()
    (ana.folder / "elsewhere").mkdir()
    (ana.folder / "t-old.campaign").rename(ana.folder / "elsewhere" / NAME)
    assert ana(f"-c elsewhere/{NAME} note two") and ana.plays_on()


def test_a_copy_that_has_only_gone_further_is_not_passed_over(ana, bo):
    bo("note further"), bo.send(ana, CONFLICTED)
    assert f"{CONFLICTED} is a copy of {NAME}, with entries that it lacks" in ana.not_understood("roll d6")
    assert "parted" not in ana(f"-c {NAME} status")
    bo.send(bo, CONFLICTED), ana.send(bo)
    assert sides(bo) == [(2, 0, 1, CONFLICTED)]


def test_copies_with_unlike_names_are_named_as_copies(ana, bo, evenings):
    ana.send(bo, "mine.campaign")
    assert f"mine.campaign is a copy of {NAME}" in bo.not_understood("status")
    assert "parted after entry 2" in bo.not_understood(f"-c {NAME} roll d6")


@pytest.mark.parametrize("making", ["fork", "backup", "salvage"])
def test_a_fork_or_a_backup_is_never_a_parted_copy(ana, bo, evenings, making):
    ana(f"{making} t-side.campaign")
    shutil.copy(ana.folder / "t-side.campaign", bo.folder)
    shutil.copytree(ana.folder / "t.campaign.backups", bo.folder / "t.campaign.backups")
    ana.send(bo, "t.campaign.aside-1"), ana.send(bo, "t.backup")
    assert "parted" not in bo(f"-c {NAME} note on", f"-c {NAME} status")
    assert "several campaigns" in bo.not_understood("status")


def test_two_forks_are_apart_but_two_copies_of_a_fork_can_part(ana):
    ana("fork one.campaign --name Same", f"-c {NAME} fork two.campaign --name Same")
    shutil.copy(ana.folder / "one.campaign", ana.folder / "one 2.campaign")
    ana("-c two.campaign note a", "-c one.campaign note b")
    assert "parted" not in ana("-c one.campaign status")
    ana("-c 'one 2.campaign' note c")
    assert [each["file"] for each in ana("-c one.campaign status")["parted"]] == ["one 2.campaign"]


def test_a_neighbour_that_is_locked_half_synced_or_foreign_stops_nothing(ana):
    ana.send(ana, "locked.campaign")
    (ana.folder / "half.campaign").write_bytes(ana.file.read_bytes()[:6000])
    (ana.folder / "empty.campaign").touch()
    (ana.folder / "text.campaign").write_text("notes")
    (ana.folder / "folder.campaign").mkdir()
    with closing(sqlite3.connect(ana.folder / "locked.campaign")) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert "parted" not in ana(f"-c {NAME} note on", f"-c {NAME} status")


@pytest.mark.parametrize(
    "making",
    [
        "import journal old.jsonl",
        f"copy old.x {NAME}",
        f"-c old.x backup {NAME}",
        f"-c old.x salvage {NAME}",
        f"-c old.x fork {NAME}",
        f"-c {NAME} restore old.x",
        "init T",
    ],
)
def test_a_command_that_makes_the_file_resets_the_memory(ana, making):
    ana.send(ana, "old.x")
    ana("export journal old.jsonl --gm", "note one")
    ana.file.unlink()
    ana(f"-c {NAME} {making}" if making.startswith("import") else making)
    assert ana.plays_on()


def test_another_campaign_at_the_same_path_is_no_alarm_and_leaves_the_memory(ana, bo):
    ana("note one")
    cy = Computer("Cy")
    cy("init T --day 2"), cy.send(ana)
    assert ana.plays_on()
    bo.send(ana)
    assert sides(ana) == [(2, 0, 1, None)]


def test_the_memory_is_of_the_file_however_it_is_named(ana, bo):
    (ana.folder / "link").symlink_to(NAME)
    ana("-c link note one"), bo.send(ana)
    assert "parted" in ana(f"-c ../Ana/{NAME} status")


def test_a_read_only_campaign_tells_of_it_too(ana, bo, evenings):
    bo.send(ana)
    ana.file.chmod(0o444)
    assert sides(ana)
    assert "read-only" in ana.not_understood("restore --keep")


def test_a_computer_that_can_keep_no_memory_plays_on_and_still_notices_a_copy(ana, bo, evenings):
    cy = Computer("Cy")
    Path("Cy-data").write_text("in the way")
    bo.send(cy)
    assert cy.plays_on()
    ana.send(cy, CONFLICTED)
    assert sides(cy)
    assert cy("restore --keep") and cy.plays_on()


@pytest.mark.parametrize("left", [b"", b"cut", bytes(96)])
def test_a_memory_that_a_power_cut_left_unwritten_is_no_alarm(ana, left):
    (memory,) = Path("Ana-data").glob("*/seals/*/*")
    memory.write_bytes(left)
    assert ana.plays_on() and ana.plays_on()


def test_a_campaign_that_stays_open_notices_a_replacement_and_a_copy(fragile):
    older, open_ = fragile.path.read_bytes(), Campaign.open(fragile.path)
    open_.do("note", "one", author="gm")
    Path("elsewhere").write_bytes(older)
    Terminal(Path("elsewhere"))("note other")
    for name in ("test 2.campaign", fragile.path):
        shutil.copy("elsewhere", name)
        with pytest.raises(Unusable, match="parted after entry 1"):
            open_.do("note", "two", author="gm")
        fragile("restore --keep")
        open_.do("note", "two", author="gm")


def test_a_server_that_has_gone_back_is_noticed(served):
    served("note one")
    ((last,),) = meddle(served, "SELECT max(notification_id) FROM stored_events")
    served("note two")
    meddle(served, "DELETE FROM stored_events WHERE notification_id > ?", last)
    assert "parted after entry 2" in served.not_understood("note three")
    assert served("restore --keep", "note three")["entry"] == 4


def test_a_restore_on_a_server_is_no_alarm_to_another_gm(served, monkeypatch, tmp_path):
    served("backup kept", "note one")
    with monkeypatch.context() as other:
        other.setenv("XDG_DATA_HOME", str(tmp_path / "other"))
        served("note two", "restore kept")
    assert "parted" not in served("note three", "status")


def test_keep_takes_no_backup(fragile):
    fragile("backup kept")
    assert "takes no backup" in json.loads(fragile.run("restore kept --keep --json").out)["error"]["message"]
