from pathlib import Path

import pytest

from ledger.cards.playing import STANDARD
from ledger.cards.tarot import MAJORS


@pytest.fixture
def played(rats, deal):
    rats("faction asset grant Ash QD", "faction gift Vane 'good with knives'", "faction flaw Vane greedy")
    deal("JK 2C AS 3D 4D", "10C KD 5S 6S 7S 8S 9S", "18")
    rats("faction play 2C 10C 3D KD 5S AS 4D 6S --asset 2C=Ash")
    return rats


def test_f8_every_card_and_trump_has_a_normal_and_a_reversed_meaning(campaign):
    rows = campaign("table show faction-meanings")["rows"]
    assert sorted(row["key"] for row in rows) == sorted((*STANDARD, *MAJORS))
    assert len({row[column] for row in rows for column in ("text", "reversed")} - {""}) == 2 * 74


def test_f8_the_reading_has_each_trump_and_winning_card_with_its_teller(played):
    meanings = {row["key"]: row for row in played("table show faction-meanings")["rows"]}
    reading = played("faction read")
    moon, two, king, ace, _ = reading["active"]
    assert [(each["card"], each["reversed"], each["teller"]) for each in reading["active"]] == [
        ("The Moon", False, "faction"),
        ("2C", False, "faction"),
        ("KD", True, "gm"),
        ("AS", False, "faction"),
        ("4D", False, "faction"),
    ]
    assert (moon["meaning"], king["meaning"]) == (meanings["The Moon"]["text"], meanings["KD"]["reversed"])
    assert two["asset"] == {"name": "Ash", "card": "QD", "meaning": meanings["QD"]["text"]}
    assert "storyline" in ace["prompt"] and "NPC" in king["prompt"] and two["prompt"] is None
    assert [each["text"] for each in reading["traits"]] == ["good with knives", "greedy"]


def test_f8_the_gms_own_meanings_replace_only_what_they_give(played):
    before = played("faction read")["active"]
    Path("mine.csv").write_text("card,meaning,reversed\n2C,a plot,\nKD,a prince,\n")
    after = played("import table mine.csv --name faction-meanings", "faction read")["active"]
    assert (after[1]["meaning"], after[2]["meaning"]) == ("a plot", before[2]["meaning"])


def test_f8_a_story_is_of_active_cards_and_draws_on_the_garrison(played):
    assert "The Moon, 2C" in played.refused("faction story 10C 'It lost.'", "F8")
    assert "good with knives" in played.not_understood("faction story 2C 'A plot.' --gift swords")
    played("pc add Mira", "faction gift Mira patient")
    played.refused("faction story 2C 'A plot.' --gift 'Mira: patient'", "F8")
    told = played("faction story 'moon, kd' 'A banker lies.' --gift knives --flaw 'Vane: greedy'")
    assert told["tellers"] == ["faction", "gm"]
    reading = played("faction read")
    (story,) = reading["stories"]
    assert (story["text"], [each["text"] for each in story["traits"]]) == (
        "A banker lies.",
        ["good with knives", "greedy"],
    )
    assert [each["card"] for each in reading["active"] if each["told"]] == ["The Moon", "KD"]


def test_f8_stories_wait_for_the_end_of_their_turn_but_not_for_the_next(played, deal):
    deal("2H 3H 4H 5H 6H", "2S 3S 4S 5S 6S 7S 8S")
    played("faction play 2H 2S")
    played.refused("faction story 2H 'Too soon.'", "F8")
    played("faction story AS 'Late, but told.' --turn 1")
    assert [len(played(f"faction read --turn {number}")["stories"]) for number in (1, 2)] == [1, 0]
    assert "from 1 to 2" in played.not_understood("faction read --turn 3")


def test_f8_there_is_no_reading_before_the_first_turn(rats):
    rats.refused("faction read", "F8")
