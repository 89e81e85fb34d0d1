from contextlib import closing

import pytest

from tests.support.live_table import Running


@pytest.fixture
def party(table):
    """Two players with a PC each, and an NPC to persuade."""
    table(
        "place add Harbour --day-rate 5sp",
        "pc add Vane --player Kim --purse 10gp --skill orator=3",
        "pc add Mira --player Sam --purse 10gp",
        "npc add Warden --skill ascetic=2",
    )
    return table


@pytest.fixture
def live(party):
    with closing(Running(party.open.location)) as running:
        yield running
