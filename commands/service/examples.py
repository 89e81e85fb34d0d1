"""An example of each command, for its help.

The core's folder and each game's have an `examples.txt`. It is one short campaign, a command to a line, which a test plays.
A command's example is the first line that uses it.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from commands.service.supplied import folder_of, supplied_by
from ledger.registry import GAMES


def example_files() -> Iterator[Path]:
    for game in (None, *GAMES):
        if file := supplied_by(game).examples:
            yield Path(import_module(folder_of(game)).__path__[0], file)


def example_of(command: str) -> str | None:
    lines = (line for path in example_files() for line in path.read_text("utf-8").splitlines())
    return next((line for line in lines if f"{line} ".startswith(f"{command} ")), None)
