"""A command that is told to stop, or loses its terminal, leaves no file that holds the GM's secrets."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.live_table import CAMPAIGN

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It has none of these signals.")
# Each of these commands verifies a copy that it has made, and the signal comes then.
SIGNALLED = """
import signal, ledger.history.verify as checking
signal.signal(signal.{name}, signal.{handler})
verify = checking.verify
checking.verify = lambda *given, **named: (signal.raise_signal(signal.{name}), verify(*given, **named))[1]
"""


def signalled(command, name, handler="SIG_DFL"):
    script = CAMPAIGN[2].replace(
        "from commands", f"exec({SIGNALLED.format(name=name, handler=handler)!r}); from commands"
    )
    return subprocess.run([*CAMPAIGN[:2], script, *command.split()], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("salvage new", "SIGHUP"),
        ("salvage new", "SIGQUIT"),
        ("verify all.jsonl", "SIGTERM"),
        ("backup new", "SIGHUP"),
        ("restore kept", "SIGTERM"),
    ],
)
def test_no_scratch_file_or_draft_is_left(fragile, tmp_path, monkeypatch, command, name):
    fragile("note hidden --secret", "export journal all.jsonl --gm", "backup kept")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    before = set(Path().rglob("*"))
    stopped = signalled(command, name)
    assert (stopped.returncode, stopped.stderr.split()[0]) == (130, "Stopped.")
    assert set(Path().rglob("*")) == before


def test_under_nohup_a_hangup_stops_nothing(fragile):
    assert signalled("backup new", "SIGHUP", "SIG_IGN").returncode == 0
    assert Path("new").exists()
