"""The examples in the manual. `python -m tests.docs.transcripts PAGE...` fills in what they print.

Each page runs in one empty folder. In a `console` block, a line that starts with "$ campaign" is run, and
what follows it is the output. A block opened with "```sh run" has commands that must succeed, and shows no
output. A block opened with "```csv file=NAME", or the like, is saved under that name.
"""

import os
import re
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest import mock

from freezegun import freeze_time

from tests.support.terminal import Terminal, seeded_entropy

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(
    r"^```(?:console|(?P<quiet>sh run)|\w+ file=(?P<file>\S+))\n(?P<body>.*?)^```$", re.MULTILINE | re.DOTALL
)
HASH = re.compile(r"\b[0-9a-f]{64}\b")


def _run(page, line):
    assert line.startswith("campaign "), f"{page.name} cannot run {line}"
    return Terminal().run(line.removeprefix("campaign "))


def as_run(page: Path) -> str:
    """The page, with the output that its examples give now."""

    def run(block):
        if block["file"]:
            Path(block["file"]).parent.mkdir(exist_ok=True)
            Path(block["file"]).write_text(block["body"], "utf-8")
            return block[0]
        if block["quiet"]:
            for line in block["body"].splitlines():
                result = _run(page, line)
                assert result.code == 0, f"In {page.name}, {line} fails: {result.err}"
            return block[0]
        told = []
        for line in block["body"].splitlines():
            if line.startswith("$ "):
                result = _run(page, line.removeprefix("$ "))
                told.append(f"{line}\n{HASH.sub('<hash>', result.out + result.err)}")
        return f"```console\n{''.join(told)}```"

    text = page.read_text("utf-8")
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        mock.patch.dict(os.environ, CAMPAIGN_AUTHOR="gm", COLUMNS="110"),
        freeze_time("2026-03-14 19:30"),
        seeded_entropy(0),
    ):
        return BLOCK.sub(run, text)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        Path(name).write_text(as_run(Path(name)), "utf-8")
