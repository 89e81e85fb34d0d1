import pytest


def effects(outcome):
    return [(stake["card"], stake["effect"]) for stake in outcome["stakes"]]


@pytest.mark.parametrize(
    ("heart", "card"),
    [
        ("Queen of Cups", "QH"),
        ("Page of Wands", "JC"),
        ("Knight of Swords", "JS"),
        ("4 of Coins", "4D"),
        ("Fool", "JK"),
    ],
)
def test_t5_a_heart_card_in_the_hand_is_a_benefit(town, deal, heart, card):
    town(f"pc set Vane --heart '{heart}'")
    assert deal("6C", f"2C {card}")["stakes"] == [{"pc": "Vane", "card": card, "effect": "benefit"}]


def test_t5_a_face_down_heart_card_counts_only_once_it_is_turned_up(town, deal):
    town("pc set Vane --heart 'Queen of Cups'")
    assert deal("6C QH", "7C 8C")["stakes"] == town("consequence list")["consequences"] == []
    assert effects(town("persuade play")) == [("QH", "penalty")]
    assert town("persuade resolve")["status"] == "won"
    assert [each["kind"] for each in town("consequence list")["consequences"]] == ["penalty"]


def test_t5_a_card_that_grokist_turns_up_is_not_counted_again(town, deal):
    town("pc set Vane --heart Fool --skill grokist=2")
    assert effects(deal("6C JK JK", "7C 8C 9C")) == [("JK", "penalty")]
    assert town("persuade play")["stakes"] == []


@pytest.mark.parametrize(("theirs", "hand"), [("AS QH", ""), ("2S QH", "3S")])
@pytest.mark.parametrize("grokist", [0, 2])
def test_t5_it_counts_once_in_an_attempt_lost_on_the_deal(town, deal, theirs, hand, grokist):
    town(f"pc set Vane --heart 'Queen of Cups' --skill grokist={grokist}")
    assert effects(deal(theirs, hand)) == [("QH", "penalty")]


def test_t5_a_card_behind_a_winning_joker_was_never_played(town, deal):
    town("pc set Vane --heart 'Queen of Cups'")
    assert deal("JK QH")["stakes"] == []


def test_t5_a_card_that_is_put_back_was_never_played(town):
    town("pc set Vane --heart 'Queen of Cups' --skill orator=1")
    assert (
        town("persuade start Vane Warden --cards 'QH 2C | 3C'")["stakes"]
        == town("persuade play")["stakes"]
        == []
    )


def test_t5_with_the_setting_it_loses_as_the_cards_are_played(town, played):
    town(
        "pc set Vane --heart 'Queen of Cups'",
        "house set tarot.heart_card loses",
        "npc set Warden --skill combatant=1",
    )
    ended = played("6S QH", "7S 8S")
    assert (ended["status"], ended["undefeated"], effects(ended)) == ("lost", ["6S", "QH"], [("QH", "loses")])
    assert [each["card"] for each in ended["consequences"]] == ["QH"]
    town.refused("persuade start Vane Warden", "P12")


@pytest.mark.parametrize(("heart", "theirs"), [("Queen of Cups", "QH 2S"), ("Fool", "JK 2S")])
def test_t5_with_the_setting_it_loses_on_the_deal_before_a_hand_is_drawn(town, deal, heart, theirs):
    town(f"pc set Vane --heart '{heart}' --skill grokist=1", "house set tarot.heart_card loses")
    ended = deal(theirs)
    assert (ended["status"], effects(ended)) == ("lost", [(theirs[:2], "loses")])


def test_t5_it_counts_among_the_undefeated_cards_of_a_recorded_attempt(town):
    town("pc set Vane --heart 'Queen of Cups'")
    assert effects(town("persuade record Vane Warden --lost --undefeated QH")) == [("QH", "penalty")]
