"""G11: a player shows, discards and passes the cards that they can see in their own hand."""

import pytest


@pytest.fixture
def kim(table):
    table("pc add Vane --player Kim", "pc add Mira --player Ann", "deck new d")
    table("deck draw d 2 --to Vane --face-down --cards '7H 8H'", "deck draw d --to Vane --blind --cards 9H")
    table("deck draw d --to Mira --face-down --cards 2C", "deck draw d --cards 3C")
    return table.seat("Kim")


def offered(seat):
    return {each.command: each.choices["cards"] for each in seat.moves()}


def test_the_moves_are_for_the_cards_that_each_actor_sees(table, kim):
    assert offered(kim) == {f"deck {verb}": ["7H", "8H"] for verb in ("reveal", "discard", "pass")}
    assert offered(table) == {}
    kim("deck reveal d 7H")
    assert offered(kim)["deck reveal"] == ["8H"]
    assert offered(table) == {"deck discard": ["7H"], "deck pass": ["7H"]}


@pytest.mark.parametrize("verb", ["discard d {}", "reveal d {}", "pass d {} --to Mira"])
def test_no_other_card_can_be_played_or_guessed(kim, verb):
    """Dealt blind, another's, on the table, and in the stock."""
    for more, rule in (("", "G11"), ("--from Vane", "G5"), ("--from Mira", "G11"), ("--from table", "G11")):
        blind, others, _, stock = (
            kim.refused(f"deck {verb.format(card)} {more}", rule).replace(card, "")
            for card in ("9H", "2C", "3C", "KS")
        )
        assert blind == others == stock


@pytest.mark.parametrize("verb", ["discard", "reveal"])
def test_the_whole_hand_leaves_out_what_was_dealt_blind(table, kim, verb):
    assert kim(f"deck {verb} d --from Vane")["cards"] == ["7H", "8H"]
    assert table("deck show d --gm")["hands"]["Vane"]["hidden"] == ["9H"]


def test_a_card_is_found_in_whichever_of_their_pcs_holds_it(table, kim):
    table("pc add Oto --player Kim", "deck draw d --to Oto --face-down --cards 4S", "deck add d 7H --to Oto")
    assert kim("deck discard d 4S")["cards"] == ["4S"]
    assert "--from" in kim.not_understood("deck discard d 7H")


def test_of_two_alike_the_face_down_one_is_shown_and_the_face_up_one_discarded(table, kim):
    table("deck add d 7H --to Vane", "deck add d 8H --to Vane")
    kim("deck reveal d 7H", "deck discard d 8H")
    assert kim("deck show d")["hands"]["Vane"] == {"cards": ["7H", "7H"], "face_down": 2, "hidden": ["8H"]}


def test_a_player_takes_back_only_what_showed_nothing(table, kim):
    kim("deck reveal d 7H")
    kim.refused("undo", "G11")
    kim("deck discard d 7H", "undo")
    kim("deck discard d 8H")
    kim.refused("undo", "G11")
    table(f"undo {table.open.head().number}")
    assert kim("deck show d")["hands"]["Vane"]["face_down"] == 2


def test_it_replays_in_the_players_copy(table, campaign, kim, tmp_path):
    kim("deck reveal d 7H", "deck pass d 7H --to Mira", "deck discard d 8H")
    table.seat("Ann")("deck pass d 2C --to Vane")
    copy = tmp_path / "players.jsonl"
    campaign(f"export journal {copy}")
    assert '"9H"' not in copy.read_text() and '"2C"' not in copy.read_text()
    assert campaign("verify --deep")["ok"]
    found, last = campaign(f"verify --deep {copy}"), table.open.head().number
    assert found["ok"] and all(each["entry"] <= last - 4 for each in found["excused"])
    assert "8H" in kim.text(f"replay {table.open.head().number - 1}")


def test_a_retired_pc_neither_plays_nor_is_passed_a_card(table, kim):
    table("pc add Oto --player Kim", "pc retire Mira")
    assert next(each for each in kim.moves() if each.command == "deck pass").choices["to"] == ["Oto"]
    assert table.seat("Ann").moves() == []
