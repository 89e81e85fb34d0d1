import pytest


@pytest.fixture(autouse=True)
def deck(campaign):
    campaign("pc add Ada", "pc add Bo", "deck new main --kind 54")


def shown(campaign, options=""):
    return campaign(f"deck show main {options}")


def test_g5_a_card_can_be_drawn_only_from_its_pile(campaign):
    campaign("deck draw main --to Ada --cards QS")
    campaign.refused("deck draw main --to Bo --cards QS", "G5")
    campaign.refused("deck draw main --to Bo --cards QS --overrule 'I say so'", "G5")


def test_g5_the_two_jokers_are_distinct_cards_with_one_name(campaign):
    campaign("deck draw main --to Ada --cards JK", "deck draw main --to Bo --cards JK")
    campaign.refused("deck draw main --cards JK", "G5")
    assert "--from" in campaign.not_understood("deck discard main JK")
    campaign("deck discard main JK --from Bo")
    assert shown(campaign)["hands"] == {"Ada": {"cards": ["JK"], "face_down": 0}}


def test_g5_the_ledger_deals_each_card_once(campaign):
    cards = campaign("deck draw main 54")["cards"]
    assert (len(cards), len(set(cards))) == (54, 53)
    campaign.refused("deck draw main", "G5")


def test_a_shuffle_returns_discards_then_hands_but_never_removed_cards(campaign):
    campaign(
        "deck draw main 4 --to Ada --cards '2C 3C 4C 5C'", "deck discard main 2C", "deck remove main 3C AS"
    )
    assert campaign("deck shuffle main")["left"] == 50
    assert campaign("deck shuffle main --all")["left"] == 52
    assert campaign("deck return main AS")["left"] == 53


def test_a_face_down_card_is_shown_only_to_the_gm_even_when_passed(campaign):
    assert campaign("deck draw main --to Ada --face-down --cards 7D")["cards"] == []
    entry = campaign("deck pass main --from Ada --to Bo")["entry"]
    for command in (
        "deck show main",
        "pc show Bo",
        "log",
        f"show {entry} --events",
        f"replay {entry}",
        "status",
    ):
        assert "7D" not in campaign.text(command)
        assert "7D" not in campaign.text(f"{command} --json")
    assert "7D face down" in campaign.text("log --gm")
    assert shown(campaign, "--gm")["hands"]["Bo"]["hidden"] == ["7D"]
    assert campaign("deck reveal main --from Bo")["cards"] == ["7D"]


def test_a_refusal_does_not_say_where_a_face_down_card_is(campaign):
    campaign("deck draw main --to Ada --face-down --cards 7D")
    assert "Ada" not in campaign.refused("deck draw main --to Bo --cards 7D", "G5")


def test_a_peek_pins_the_cards_until_a_shuffle(campaign):
    seen = campaign("deck peek main 3 --gm")["cards"]
    assert campaign("deck peek main 2 --gm")["cards"] == seen[:2]
    assert campaign("deck peek main 2")["cards"] == []
    assert campaign("deck draw main 2 --to Ada")["cards"] == seen[:2]
    assert campaign("deck shuffle main")["returned"] == seen[2:]
    assert shown(campaign)["top"] == {"cards": [], "face_down": 0}


def test_the_wrong_number_of_table_cards_says_what_was_needed(campaign):
    assert "1 card still needed for Ada" in campaign.not_understood("deck draw main 2 --to Ada --cards 2C")
    assert "needed 1 card for Ada" in campaign.not_understood("deck draw main --to Ada --cards '2C 3C'")
    assert "needed none" in campaign.not_understood("deck draw main --dice 4")
