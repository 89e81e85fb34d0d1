"""Importing a file, and answering what it asks."""

import shlex
from pathlib import Path

import pytest

from commands.formats.doubts import InDoubt


def asked(table, command):
    """The open doubts, by key. Nothing may have been recorded."""
    before = table.open.head()
    with pytest.raises(InDoubt) as raised:
        table.report(command)
    assert table.open.head() == before
    return {each.key: each for each in raised.value.doubts}


def bring(table, what, name, text, answers=(), options=""):
    """Exactly these questions must come, in turn. Each answer is given with the flags that the question shows."""
    if text is not None:
        Path(name).write_text(text, "utf-8")
    command = f"import {what} {shlex.quote(name)} {options}"
    for key, _, wanted in (each.rpartition("=") for each in answers):
        doubts = asked(table, command)
        assert key in doubts, {name: each.cause for name, each in doubts.items()}
        (choice,) = (each for each in doubts[key].choices if each.name == wanted)
        command += " " + shlex.join(
            word for flag in doubts[key].flags(choice) for word in (flag.flag, flag.value) if word
        )
    return table(command)
