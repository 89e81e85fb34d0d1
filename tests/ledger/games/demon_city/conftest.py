import pytest


@pytest.fixture
def city(campaign):
    """Three PCs, a lesser foe, and a case whose deck is Swords, Judgement, the Moon and the World."""
    campaign(
        "pc add Vane",
        "pc add Mira",
        "pc add Oto",
        "npc add Cultist",
        "horror open Tannery --horror 'Werewolf=The Moon, The World' --horror Ghoul=Judgement --theme swords",
    )
    return campaign


@pytest.fixture
def offer(city):
    """Vane has defeated the Cultist, with the 2, 3 and 4 of Swords on the table."""
    city("horror throw Cultist 3 --cards '2 swords, 3 swords, 4 swords'", "horror defeat Cultist --blow Vane")
    return city
