import logging
from logging.handlers import BufferingHandler

import pytest

from commands.discord import trouble
from tests.discord.server import running

PARTY = (
    "place add Gelgelim --day-rate 5sp",
    "pc add Vane --player Kim --skill orator=3 --skill grokist=1 --purse 10gp",
    "pc add Mira --player Ben --purse 10gp",
    "npc add Warden --skill ascetic=2",
)


@pytest.fixture(autouse=True)
def faults():
    """The bot outlives a fault of its own, but no test does."""
    handler, logger = BufferingHandler(capacity=10**6), logging.getLogger(trouble.__name__)
    logger.addHandler(handler)
    yield handler.buffer
    logger.removeHandler(handler)
    assert not handler.buffer, handler.buffer[0].getMessage()


@pytest.fixture
def server(fragile):
    """Not yet set up. Kim plays Vane, and Ben plays Mira."""
    fragile(*PARTY)
    with running(fragile) as started:
        yield started


@pytest.fixture
def players(server):
    return server.set_up("Kim", "Ben")


@pytest.fixture
def kim(players):
    return players[0]


@pytest.fixture
def ben(players):
    return players[1]
