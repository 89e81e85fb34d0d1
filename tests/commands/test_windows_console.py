"""Nothing here runs Windows, so its behaviour is injected."""

import io
import sys
from types import SimpleNamespace

import pytest

from commands.cli.console import prepare_console
from commands.cli.main import main
from projections.documents.quoting import quote


@pytest.fixture
def windows(monkeypatch):
    fixed = []
    monkeypatch.setitem(
        sys.modules, "colorama", SimpleNamespace(just_fix_windows_console=lambda: fixed.append(True))
    )
    for module in ("commands.cli.console", "projections.documents.quoting"):
        monkeypatch.setattr(f"{module}.on_windows", lambda: True)
    return fixed


def test_a_pipe_gets_greek_and_suits_whole_and_the_console_is_asked_for_colour(
    campaign, windows, monkeypatch
):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", pipe)
    monkeypatch.setattr(sys, "argv", ["campaign", "note", "Αθηνά ♠"])
    prepare_console()
    assert main() == 0
    assert pipe.buffer.getvalue().decode() == "Entry 2. Note: Αθηνά ♠\n"
    assert windows == [True]


# From Microsoft's "Parsing C command-line arguments", and cmd's rule that ^ escapes only outside quotes.
@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("Vane", "Vane"),
        (r"games\a.campaign", r"games\a.campaign"),
        ("O'Brien & $on!", '"O\'Brien & $on!"'),
        ("1,200gp", '"1,200gp"'),
        ('the "Rat"', '"the ""Rat"""'),
        ("my games\\", '"my games\\\\"'),
        ("50% off", '"50% off"'),
        ("%PATH%", '""^%"PATH"^%""'),
    ],
)
def test_a_suggested_command_is_quoted_for_cmd(windows, word, typed):
    assert quote(word) == typed
