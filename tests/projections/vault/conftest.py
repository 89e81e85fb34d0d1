import pytest


@pytest.fixture
def town(campaign):
    campaign(
        "place add Quay --day-rate 1sp",
        "pc add Vane --purse 9gp --player Kim --skill orator=2 --field Class=Rogue --field publish=true",
        "pc add Mira --player Sam",
        "npc add Widow",
        "faction new Guild --npc",
        "session start --title Fog",
        "pay Vane Widow 2gp --for rent",
        "item add Ring --to Vane",
        "item add Arrow --count 20 --to Vane",
        "thread add 'Who drowned the miller?' --about Widow --due +3",
        "note 'She limps.' --about Widow",
        "session end",
    )
    return campaign
