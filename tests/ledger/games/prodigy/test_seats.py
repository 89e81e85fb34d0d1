"""G11 in Prodigy's games, and the moves that each actor is offered."""

from contextlib import closing
from itertools import permutations

import pytest

from ledger.errors import Refused
from tests.support.table import Table
from tests.support.terminal import Terminal

TOWN = (
    "place add Quay --day-rate 5sp",
    "pc add Vane --player Kim --purse 10gp --skill orator=3 --skill mechanist=3 --skill bellringer=1",
    "pc add Mira --player Ann --skill orator=2 --skill bellringer=1",
    "npc add Warden --skill ascetic=2",
)
STARTS = {"persuade": "persuade start Vane Warden", "contest": "contest start Vane mechanist --difficulty 2"}


@pytest.fixture
def kim(table):
    table(*TOWN)
    return table.seat("Kim")


@pytest.fixture
def ann(table, kim):
    return table.seat("Ann")


@pytest.mark.parametrize("noun", STARTS)
def test_g11_only_the_pcs_own_player_makes_the_choices_of_an_attempt(table, kim, ann, noun):
    kim.refused(STARTS[noun], "G11")
    table(f"{STARTS[noun]} --cards '9H 9D | JH 7H 2C'")
    kim.refused(f"{noun} abandon --why bored", "G11")
    for words in ("play JH 7H", "change 7H --discard 2C", "raise 7H --by 2", "resolve"):
        assert (ann.moves(), ann(f"{noun} show")["next"]) == ([], [])
        ann.refused(f"{noun} {words}", "G11")
        outcome = kim(f"{noun} {words}")
    assert (outcome["status"], outcome["paid"]) == ("won", 200)


def test_g7_a_player_need_not_name_the_party_of_their_own_attempt(table, kim, ann):
    table("party add Rats", "pc set Mira --party Rats", "place enter Quay --party Rats")
    table(
        "persuade start Vane Warden --cards '9H 9D | JH 7H 2C'",
        "persuade start Mira Warden --cards '2S 3S | 4S 5S'",
    )
    table.not_understood("persuade play")
    kim.refused("persuade play --party Rats", "G11")
    assert ann("persuade play")["played"] == ["4S", "5S"]


def test_next_leaves_out_what_cannot_be_done(table, kim):
    table("npc set Warden --skill ascetic=1", "pc set Vane --skill orator=1")
    played = table("persuade start Vane Warden --cards '5H | 9H'", "persuade play")
    assert played["next"] == ["campaign persuade resolve", "campaign persuade advise"]
    assert table("pc show Vane")["in_progress"][0]["next"] == played["next"]


def test_p9_p10_every_result_that_a_player_can_choose_is_offered_once(table, kim):
    """Two trumps beat any two of the three. If 10S is the one left, it takes back a card of the player's choice."""
    table("npc set Warden --skill ascetic=3", "persuade start Vane Warden --cards '4D 9C 10S | 5D 8D 2H'")
    table("persuade play")

    def result(words):
        try:
            outcome = table(words)
        except Refused:
            return None
        table(f"undo {outcome['entry']}")
        return outcome["paid"], *outcome["undefeated"]

    offered = [result(list(each.example)) for each in kim.moves() if each.command == "persuade resolve"]
    possible = {
        result(f"persuade resolve --beat {first}=5D --beat {second}=8D {lose}")
        for first, second in permutations(["4D", "9C", "10S"], 2)
        for lose in ("", "--lose 5D", "--lose 8D", "--lose 2H")
    }
    assert len(offered) == 5
    assert set(offered) == possible - {None}


def test_g11_any_traveller_draws_a_leg_and_the_gm_says_when_they_arrive(table, kim):
    table("party add Rats", "pc set Mira --party Rats", "crawl start --pace 1")
    table.seat("Ann").refused("crawl step", "G11")
    for words in ("step --days 3", "end", "abandon --why lost"):
        kim.refused(f"crawl {words}", "G11")
    assert kim("crawl step")["day"] == 2


def test_g11_the_bells_are_their_ringers_and_silver_is_the_gms_word(table, kim, ann):
    table("crawl start")
    kim.refused("crawl bells --ringer Mira --ward delay", "G11")
    kim.refused("crawl bells --ringer Vane --silver", "G11")
    kim("crawl bells --ringer Vane --ward delay")
    ann.refused("crawl bells --silent", "G11")
    table("crawl bells --ringer Vane --silver")
    assert kim("crawl bells --ringer Vane --ward spirits --silver")["wards"] == ["spirits"]


def test_g11_a_player_makes_up_new_people_for_their_own_reading(table, kim, ann):
    kim.refused("tarot read Vane", "G11")
    table("tarot read Vane")
    ann.refused("tarot person Vane mentor Ysolde", "G11")
    kim.refused("tarot person Vane mentor Warden", "G11")
    assert kim("tarot person Vane mentor Ysolde")["added"]
    kim.refused("tarot person Vane mentor Brede", "G11")
    assert ann("tarot show Vane")["next"] == []


def test_nothing_that_writes_nothing_tells_what_is_face_down(tmp_path):
    """In one campaign the second card is Vane's heart card, which would end the attempt with a debt."""
    seen = []
    for number, hidden in enumerate(("7D", "2S")):
        Terminal(tmp_path / f"{number}.campaign")("init Pair")
        with closing(Table(tmp_path / f"{number}.campaign")) as table:
            table(*TOWN, "pc set Vane --heart '7 of Pentacles'", "house set tarot.heart_card loses")
            table(f"persuade start Vane Warden --cards '9H {hidden} | JH 7H 2C'")
            told = [
                table.moves(),
                table.seat("Kim").moves(),
                table("persuade show"),
                table("persuade advise"),
            ]
            told += [table.refused(f"persuade play JH {card}", "G5") for card in ("7D", "2S")]
            told += [
                table.refused(f"persuade {words}", "P4") for words in ("resolve --beat 7D=JH", "raise 7D")
            ]
            table("place add Moor", "place enter Moor")
            seen.append([*told, table.refused("persuade play JH 7H", "P7"), table.moves()])
    assert seen[0] == seen[1]
