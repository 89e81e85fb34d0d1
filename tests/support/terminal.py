"""The `campaign` command, run in this process."""

import io
import json
import random
import shlex
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from commands.cli.main import run
from ledger.campaign import StoredCampaign


class Result(NamedTuple):
    code: int
    out: str
    err: str


@contextmanager
def seeded_entropy(seed):
    """Salts and seeds come from a seeded generator, so that the ledger's own deals repeat."""
    with mock.patch("ledger.engine.supply.urandom", random.Random(seed).randbytes):
        yield


class Terminal:
    def __init__(self, path: Path | None = None):
        self.path = path

    def run(self, command, stdin=""):
        words = shlex.split(command) if isinstance(command, str) else list(command)
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(stdin)):
            code = run([*(["-c", str(self.path)] if self.path else []), *words])
        return Result(code, out.getvalue(), err.getvalue())

    def __call__(self, *commands, stdin=""):
        """Run commands that must succeed, and return the last one's JSON."""
        for command in commands:
            result = self.run(f"{command} --json", stdin)
            assert result.code == 0, f"{command}: {result.out}{result.err}"
        return json.loads(result.out)

    def text(self, command):
        result = self.run(command)
        assert result.code == 0, f"{command}: {result.err}"
        return result.out

    def refused(self, command, rule):
        """Exit 1 under this rule with nothing written. Returns the message and the hint."""
        return self._fails(command, 1, rule)

    def not_understood(self, command):
        """Exit 2 with nothing written. Returns the message and the hint."""
        return self._fails(command, 2, None)

    def _fails(self, command, code, rule):
        before = self._contents()
        result = self.run(f"{command} --json")
        assert result.code == code, f"{command}: {result}"
        error = json.loads(result.out)["error"]
        assert error["rule"] == rule, error
        assert self._contents() == before, f"{command} changed the file"
        return f"{error['message']} {error['hint'] or ''}"

    def _contents(self):
        return self.path.read_bytes() if self.path and self.path.is_file() else None

    @contextmanager
    def view(self):
        with closing(StoredCampaign.open(self.path)) as campaign, campaign.reading() as view:
            yield view
