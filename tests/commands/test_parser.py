"""Plain values go round typer's conversion, which must make no difference."""

import subprocess
import sys

import pytest

from commands.parser import building
from commands.parser.root import parse, root
from commands.service.catalogue import all_commands
from commands.service.command_file import split
from commands.service.examples import example_of


def test_every_example_is_parsed_as_typer_alone_would(monkeypatch):
    calls = [["-c", "any", *split(example)] for name, _ in all_commands() if (example := example_of(name))]
    calls += [[*words, "--json"] for words in calls]
    found = [parse(words) for words in calls]
    monkeypatch.setattr(building._Command, "_plain_values", lambda self, words: None)
    assert len(calls) > 100
    assert found == [root().main(words, prog_name="campaign", standalone_mode=False) for words in calls]


def test_a_call_keeps_nothing_of_the_one_before():
    parse(["pay", "world", "Vane", "1gp", "--author", "Kim"])
    assert parse(["pay", "world", "Vane", "1gp"]).request.options.author is None


@pytest.mark.parametrize(
    "command", ["-c any pay world Vane 1gp --json", "persuade start Vane Warden --cards 9H"]
)
def test_plain_words_are_parsed_without_importing_pydantic(command):
    script = "import sys; from commands.parser.root import parse; parse(sys.argv[1:]); print('pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script, *command.split()], text=True) == "False\n"
