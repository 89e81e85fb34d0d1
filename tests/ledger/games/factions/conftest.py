import pytest


@pytest.fixture
def rats(campaign):
    """A neutral garrison of one, with 100gp in the coffers."""
    campaign("pc add Vane", "faction new Rats --coffers 100gp", "faction garrison Vane")
    return campaign


@pytest.fixture
def deal(rats):
    """Begin a turn in which the faction holds five cards."""

    def deal(hand, gm, trumps="", options=""):
        return rats(f'faction turn --dice "1 1 {trumps}" --cards "{hand} | {gm}" {options}')

    return deal
