"""Each command's help has an example, and each example works."""

from pathlib import Path

import pytest

from commands.service.catalogue import all_commands
from commands.service.examples import example_files, example_of
from tests.support.terminal import Terminal

FILES = {
    "party.csv": "Name,Player,Gold\nWren,Sam,4\n",
    "gold.csv": "Amount,For\n+5gp,salvage\n",
    "loot.csv": "Item,Count,Holder\nRope,2,Vane\n",
    "renown.csv": "Character,Renown gained\nVane,3\n",
    "weather.csv": "d4,Weather\n1-3,Rain\n4,Sun\n",
    "fates.txt": "Storm\nCalm\nWreck\n",
    "Vault/Harbour.md": "The lamp is out.\n",
    "evening.txt": "day next\n",
}
# Each of these names its own file, or makes a new campaign.
ON_THEIR_OWN = ("init", "copy", "import journal", "demo")


@pytest.mark.parametrize("path", [*example_files()], ids=lambda path: path.parent.name)
def test_the_examples_are_accepted_one_after_another(path, terminal):
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    first, *rest = path.read_text("utf-8").splitlines()
    campaign = Terminal(Path(terminal(first)["file"]))
    # These two run until they are stopped, and have tests of their own.
    for line in (line for line in rest if not line.startswith(("serve", "discord"))):
        (terminal if line.startswith(ON_THEIR_OWN) else campaign).text(line)


def test_every_command_has_an_example():
    assert [name for name, _ in all_commands() if example_of(name) is None] == []


def test_the_help_shows_it(terminal):
    assert 'campaign pay world Vane 12gp 5sp --for "the wreck"' in terminal.text("help pay")
