from pathlib import Path

import pytest

from tests.support.terminal import Terminal

TWO_SESSIONS = (
    "init Test",
    "place add Gelgelim --day-rate 5sp",  # 2
    "pc add Vane --skill orator=2 --purse 10gp",  # 3
    "pc add Mira --purse 5gp",  # 4
    "npc add Warden --skill ascetic=2",  # 5
    "session start --title 'The gate'",  # 6
    "pay Vane world 1gp --for rope",  # 7
    "pay world Mira 3gp --for salvage",  # 8
    "session end",  # 9
    "session start",  # 10
    "day next 4",  # 11
    "pay Vane Mira 7gp --for Rope",  # 12
    "undo",  # 13
    "persuade start Vane Warden --request 'open up' --cards '8S 4D | 9S 3C'",  # 14
    "persuade play 9S 3C",  # 15
    "persuade resolve",  # 16
    "note 'The warden is a smuggler' --secret --about Warden",  # 17
    "pay Vane world 2gp --for ROPE --author bo",  # 18
)
_built = {}


def copy_of(folder, *commands):
    """A campaign that is played once, and then copied for each test."""
    campaign = Terminal(folder / "test.campaign")
    if commands in _built:
        campaign.path.write_bytes(_built[commands])
    else:
        campaign(*commands)
        _built[commands] = campaign.path.read_bytes()
    return campaign


@pytest.fixture
def played(tmp_path):
    return copy_of(tmp_path, *TWO_SESSIONS)


@pytest.fixture
def every_game(tmp_path):
    return copy_of(tmp_path, f"run '{Path(__file__).with_name('every_game.txt')}'")
