import json
from pathlib import Path

import pytest


def foundry(*names, **more):
    cards = [{"name": name, "faces": [{"name": "Face"}], "drawn": False, **more} for name in names]
    Path("deck.json").write_text(json.dumps({"name": "Omens", "type": "deck", "cards": cards}))


def test_g5_a_foundry_deck_keeps_its_copies_and_deals_like_any_other(campaign):
    foundry("Storm", "storm", "Fire, Greater", "", drawn=True)
    result = campaign("import deck deck.json")
    assert (result["name"], result["cards"]) == ("Omens", ["Storm", "Storm", "Fire Greater", "Face"])
    assert len(result["warnings"]) == 2
    assert campaign("deck draw omens 3 --cards 'storm, fire greater, STORM'")["left"] == 1
    campaign.refused("deck draw omens --cards storm", "G5")
    assert campaign("deck draw omens")["cards"] == ["Face"]


@pytest.mark.parametrize(
    ("names", "kind", "cards"),
    [
        (["Ace of Spades", "Ten of Hearts", "Red Joker"], "jokers", ["AS", "10H", "JK"]),
        (["The Moon", "Two of Coins"], "tarot", ["The Moon", "2 of Pentacles"]),
        (["I", "II"], "custom", ["I", "II"]),
    ],
)
def test_playing_and_tarot_cards_are_known_for_what_they_are(campaign, names, kind, cards):
    foundry(*names)
    result = campaign("import deck deck.json")
    assert (result["kind"], result["cards"]) == (kind, cards)


def test_a_list_can_count_its_copies_and_its_total_is_no_card(campaign):
    Path("omens.csv").write_text("Card,Copies\nStorm,2\nCalm,\nTotal,3\n")
    assert campaign("import deck omens.csv")["cards"] == ["Storm", "Storm", "Calm"]
    campaign("undo")
    assert campaign("deck list")["decks"] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"results": []}', "not a Foundry VTT deck"),
        ('{"cards": []}', "has no cards"),
        ('{"cards": [1]}', "must be a list"),
        ('{"cards": [{"name": "A"}, {}]}', "card 2: It has no name"),
        ('{"cards": [],}', "no comma before a closing bracket"),
        ("[" * 5000, "not valid JSON"),
    ],
)
def test_a_file_that_is_no_deck_says_why(campaign, text, cause):
    Path("deck.json").write_text(text)
    assert cause in campaign.not_understood("import deck deck.json")


def test_a_column_of_numbers_counts_the_copies_or_is_named_as_unused(campaign):
    Path("omens.csv").write_text("Card,Amount\nStorm,2\n")
    assert campaign("import deck omens.csv --dry-run")["cards"] == ["Storm", "Storm"]
    Path("omens.csv").write_text("Card,No\nStorm,2\n")
    assert '"No" is not used' in campaign("import deck omens.csv")["warnings"][0]
