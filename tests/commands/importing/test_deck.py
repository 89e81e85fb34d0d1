import json
from pathlib import Path

import pytest

from tests.support.questions import bring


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
        ('{"cards": [1]}', "`cards 1`: It must be a set of named fields"),
        ('{"cards": [{"name": "A"}, {}]}', "card 2: It has no name"),
        ('{"cards": [],}', "not valid JSON"),
        ("[" * 5000, "not valid JSON"),
    ],
)
def test_a_file_that_is_no_deck_says_why(campaign, text, cause):
    Path("deck.json").write_text(text)
    assert cause in campaign.not_understood("import deck deck.json")


def test_words_after_a_count_are_the_cards_text(campaign):
    Path("omens.md").write_text("- **Storm** (x2): ships sink\n- Calm x1 - all is well\n")
    assert campaign("import deck omens.md")["cards"] == ["Storm", "Storm", "Calm"]
    assert "ships sink" in campaign.text("deck draw omens --cards Storm")


def test_a_column_of_numbers_counts_the_copies_or_is_asked_about(campaign):
    Path("omens.csv").write_text("Card,Amount\nStorm,2\n")
    assert campaign("import deck omens.csv --dry-run")["cards"] == ["Storm", "Storm"]
    Path("omens.csv").write_text("Card,No\nStorm,2\n")
    assert "--column count=No" in campaign.not_understood("import deck omens.csv")


@pytest.mark.parametrize(
    ("name", "text", "cards"),
    [
        ("d.txt", "2x Storm\nCalm ×2\n- Fog (x1)\n", ["Storm", "Storm", "Calm", "Calm", "Fog"]),
        ("d.txt", "2 Storm\n1 Calm\n", ["Storm", "Storm", "Calm"]),
        ("d.txt", "Storm (2)\nCalm\n", ["Storm", "Storm", "Calm"]),
        ("d.txt", "x2 Storm\nCalm [1]\n", ["Storm", "Storm", "Calm"]),
        ("d.txt", "Storm (2 copies)\n1 copy of Calm\n(x1) Fog\n", ["Storm", "Storm", "Calm", "Fog"]),
        ("d.txt", "(2) Storm\n(1) Calm\n", ["Storm", "Storm", "Calm"]),
        ("d.txt", "2 - Storm\n1 - Calm\n", ["Storm", "Storm", "Calm"]),
        ("d.txt", "1 - Rider\n2 - Clover\n", ["1 - Rider", "2 - Clover"]),
        ("d.txt", "Storm 2\nCalm 1\n", ["Storm", "Storm", "Calm"]),
        ("d.txt", "Rider 1\nClover 2\nShip 3\nHouse 4\n", ["Rider 1", "Clover 2", "Ship 3", "House 4"]),
        ("d.txt", "Omens\n\nStorm\nCalm\n", ["Storm", "Calm"]),
        ("d.md", "# Bad\n- Storm\n# Good\n- Calm\n", ["Storm", "Calm"]),
        ("d.md", "| Omens |\n|---|\n| Storm |\n", ["Storm"]),
        ("d.csv", "Storm,2\nCalm,1\n", ["Storm", "Storm", "Calm"]),
        ("d.txt", "1. Storm\n2. Calm\n", ["Storm", "Calm"]),
        ("d.md", "# Omens\n\n- 2x **Storm**\n- Calm\n", ["Storm", "Storm", "Calm"]),
        ("d.txt", "3 Wishes\nRoom 2\n", ["3 Wishes", "Room 2"]),
        ("d.txt", "1 Rider\n2 Clover\n", ["1 Rider", "2 Clover"]),
        ("d.txt", "2 Hearts\n9 of Clubs\nJoker (1)\nJoker (2)\n", ["2H", "9C", "JK", "JK"]),
        ("d.txt", "0 The Fool\nI. The Juggler\nThe Pope\n", ["The Fool", "The Magician", "The Hierophant"]),
        ("d.csv", "Card,Copies\nPoor,1\nAverage,2\n", ["Poor", "Average", "Average"]),
        ("d.md", "- Storm\n  - at sea\n- Calm\n", ["Storm at sea", "Calm"]),
        ("d.txt", "Art\nFortune\n", ["Art", "Fortune"]),
        ("d.csv", "Rank,Suit\n1,♠\nKing,Hearts\nJoker,Red\n", ["AS", "KH", "JK"]),
        ("d.csv", "Name,Suit\nPage,Coins\nThe Sun,Majors\n", ["Page of Pentacles", "The Sun"]),
        ("d.csv", "Name,Suit\nAce,Moons\nAce,Waves\n", ["Ace of Moons", "Ace of Waves"]),
        ("d.csv", "Name,Suit\nStorm,Sky\nFlood,Sea\n", ["Storm", "Flood"]),
        (
            "d.json",
            '{"cards": [{"name": "CARDS.Sq", "suit": "spades", "value": 12.0}, {"name": "CARDS.Joker"}]}',
            ["QS", "JK"],
        ),
        ("d.json", '{"cards": [{"name": "deck.a", "faces": [{"name": "Storm"}]}]}', ["Storm"]),
    ],
)
def test_a_deck_is_read_as_its_writer_meant(campaign, name, text, cards):
    Path(name).write_text(text, "utf-8")
    assert campaign(f"import deck {name} --as-read")["cards"] == cards


@pytest.mark.parametrize(
    ("text", "answers", "cards"),
    [
        ("2x Storm\nCalm x1\n", [], ["Storm", "Storm", "Calm"]),
        ("3 Wishes\nCalm\n", ["number=name"], ["3 Wishes", "Calm"]),
        ("3 Wishes\nCalm\n", ["number=count"], ["Wishes", "Wishes", "Wishes", "Calm"]),
        ("Storm: all ships sink\nCalm - nothing at all\n", [], ["Storm", "Calm"]),
        ("Card,Text\nDoor,It opens\nDoor,It sticks\n", ["texts=apart"], ["Door 1", "Door 2"]),
        ("Card,In deck\nStorm,yes\nCalm,no\n", ["only in deck=yes"], ["Storm"]),
        ("Card,Hidden\nStorm,\nDoom,yes\n", ["private=leave"], ["Storm"]),
    ],
)
def test_a_deck_in_doubt_is_asked_about(table, text, answers, cards):
    assert bring(table, "deck", "d.txt", text, answers)["cards"] == cards


@pytest.mark.parametrize(
    "names",
    [
        ["Red Joker", "Joker 2", "Ace of Spades"],
        ["The Papess", "XVI - The Tower", "0 The Fool", "Lust"],
        ["Fire, Greater", "Ice; Black, Thin", "Fog"],
    ],
)
def test_a_card_is_drawn_by_the_name_that_it_came_with(campaign, names):
    foundry(*names)
    campaign("import deck deck.json")
    assert campaign(f"deck draw omens {len(names)} --cards '{', '.join(names)}'")["left"] == 0
