"""Every command line that a release's manual showed is still taken. Its reference page listed them all.

`python -m tests.released.test_commands FOLDER`, run on a release, keeps what its commands take in commands.json there.
"""

import json
import sys
from pathlib import Path

import pytest
from typer.core import TyperArgument

from tests.docs.reference import leaves

RELEASES = sorted(Path(__file__).parent.glob("*/commands.json"))
# CHANGELOG.md gives the upgrade step for each.
WITHDRAWN = {"--secretly-about="}


def commands():
    return {" ".join(path): _takes(command) for path, command in leaves()}


def _takes(command):
    arguments = [each for each in command.params if isinstance(each, TyperArgument)]
    options = [each for each in command.params if each not in arguments]
    return {
        "arguments": len(arguments),
        "required": sum(each.required for each in command.params),
        "options": [
            flag + "=" * (not each.is_flag) for each in options for flag in (*each.opts, *each.secondary_opts)
        ],
    }


@pytest.mark.parametrize("kept", RELEASES, ids=lambda kept: kept.parent.name)
def test_no_command_is_gone_or_takes_less_or_needs_more(kept):
    now = commands()
    for name, then in json.loads(kept.read_text()).items():
        assert set(then["options"]) - WITHDRAWN <= set(now[name]["options"]), name
        assert then["arguments"] <= now[name]["arguments"], name
        assert then["required"] >= now[name]["required"], name


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(takes)}" for name, takes in commands().items())
    Path(sys.argv[1], "commands.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
