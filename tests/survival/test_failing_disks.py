"""A failed write, a full disk or a kill at each change that a command makes to the disk."""

import random
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from ledger.store.memory import forget
from tests.support.faults import Fault, faulty_disk
from tests.support.terminal import Terminal

SAMPLE = 4
BEFORE = 5


@pytest.fixture(scope="module")
def attempt(tmp_path_factory):
    with faulty_disk(tmp_path_factory.mktemp("faults")) as made:
        yield made


@pytest.fixture
def trials(attempt, long, tmp_path, shared_data, monkeypatch):
    """Runs a command once for each moment, each time in a fresh copy of one folder."""
    # The same as the faulty process has, so that what it remembers of its saves is tried too.
    monkeypatch.setenv("XDG_DATA_HOME", shared_data)
    start = tmp_path / "start"
    start.mkdir()
    (start / "evening.txt").write_text("pay world Vane 1gp\nroll 2d6 --deal\npay Vane world 3gp\n")
    Terminal(start / "test.campaign")(
        "init Test", "pc add Vane", "pay world Vane 10gp", "session start", "roll d6"
    )

    def run(command, *fault):
        folder = shutil.copytree(start, tmp_path / "trial")
        forget(folder / "test.campaign")
        with chdir(folder):
            yield attempt(command, *fault)
        shutil.rmtree(folder)

    def each(command, fault, *, every=False):
        (whole,) = run(command)
        assert whole.code == 0 and whole.changes > 10, whole
        moments = list(range(1, whole.changes + 1))
        if not (long or every):
            moments = [1, *random.Random(f"{command} {fault}").sample(moments[1:-2], SAMPLE), *moments[-2:]]
        for at in moments:
            for trial in run(command, fault, at):
                assert (trial.code is None) == (fault is Fault.KILL), (at, trial)
                yield trial
        print(f"{command}: {len(moments)} of {whole.changes} moments")

    return each


def sound_entries(name="test.campaign"):
    verdict = Terminal(Path(name))("verify --deep")
    assert not {"index", "snapshots"} & set(verdict["rebuilt"])
    return verdict["entries"]


faults = pytest.mark.parametrize("fault", Fault, ids=lambda fault: fault.name.lower())


@faults
@pytest.mark.parametrize(
    ("command", "entries"), [("pay world Vane 1gp", 1), ("run evening.txt", 4), ("session end", 1)]
)
def test_a_change_is_there_whole_if_acknowledged_and_absent_if_refused(trials, fault, command, entries):
    outcomes = set()
    for trial in trials(command, fault, every=command.startswith("pay")):
        added = sound_entries() - BEFORE
        assert added in {0: [entries], 2: [0], None: [0, entries]}[trial.code], trial
        assert trial.code != 2 or "Nothing was changed" in trial.said
        assert all(sound_entries(backup) == BEFORE + 1 for backup in Path().glob("*.backups/*.backup"))
        assert Terminal()("roll d6")["entry"] == BEFORE + added + 1
        outcomes.add(added)
    assert outcomes == {0, entries}


@faults
@pytest.mark.parametrize(
    ("command", "entries"),
    [
        ("-c new init New", 1),
        ("backup new", BEFORE),
        ("copy test.campaign new", BEFORE),
        ("salvage new", BEFORE),
    ],
)
def test_a_new_file_is_whole_or_absent(trials, fault, command, entries):
    for trial in trials(command, fault):
        made = Path("new").exists()
        assert trial.code is None or made == (trial.code == 0), trial
        assert not made or sound_entries("new") == entries
        assert sound_entries() == BEFORE


@faults
def test_a_read_is_right_though_its_cache_cannot_be_written(trials, fault):
    for trial in trials("log", fault):
        assert trial.code is None or (trial.code == 0 and "world pays Vane 10gp" in trial.said), trial
        assert [each["entry"] for each in Terminal()("log")["entries"]] == [1, 2, 3, 4, 5]
