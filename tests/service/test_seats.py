"""G11."""

import pytest


@pytest.fixture
def kim(table):
    table("pc add Vane --player Kim --purse 10gp", "pc add Mira --player Ann --purse 10gp", "npc add Warden")
    return table.seat("Kim")


@pytest.fixture
def ann(table, kim):
    return table.seat("Ann")


@pytest.mark.parametrize(
    "command",
    [
        "pay Vane Mira 1gp",
        "split Vane 2gp",
        "roll d6",
        "roll d6 --by Vane",
        "note hello",
        "cut salt",
        "dispute open 2 no",
    ],
)
def test_what_a_player_does_is_recorded_as_theirs(table, kim, command):
    shown = table(f"show {kim(command)['entry']}")
    assert (shown["author"], shown["seat"]) == ("Kim", True)


@pytest.mark.parametrize(
    "command",
    [
        "pay Mira Vane 1gp",
        "pay world Vane 1gp",
        "split Mira 2gp",
        "roll d6 --by Mira",
        "roll d6 --by Warden",
        "roll d6 --dice 6",
        "roll d6 --ask",
        "note hush --to Kim",
        "pay Vane Mira 99gp --overrule please",
        "pay Vane Mira 1gp --corrects 2",
        "pay Vane Mira 1gp --happened day:1",
        "pay Vane Mira 1gp --author Ann",
        "dispute open 2 no --by Ann",
        "status --gm",
        "pc set Mira --player Kim",
    ],
)
def test_everything_else_is_the_gms(kim, command):
    kim.refused(command, "G11")


def test_a_player_may_have_several_pcs_and_loses_one_with_its_sheet(table, kim):
    table("pc set Mira --player kim")
    kim("pay Mira world 1gp", "pay Vane world 1gp")
    table("pc set Vane --player Ann")
    kim.refused("pay Vane world 1gp", "G11")


@pytest.mark.parametrize("name", ["Ki", "Vane", "gm", ""])
def test_only_a_players_whole_name_gives_a_seat(table, kim, name):
    assert "No PC is played by" in table.seat(name).not_understood("status")


def test_a_player_cannot_file_an_entry_under_another_party(table, kim):
    table("party add Others")
    kim.refused("note hello --party Others", "G11")


def test_a_player_types_in_dice_only_if_the_gm_allows_it(table, kim):
    table("house set chance table")
    assert 1 <= kim("roll d6")["total"] <= 6
    table("house set players.chance table")
    assert kim("roll d6 --dice 4")["total"] == 4
    assert "Too few dice" in kim.not_understood("roll d6")


def test_a_player_undoes_only_their_own_latest_entry(table, kim, ann):
    first, second = (kim(f"pay Vane Mira {amount}gp")["entry"] for amount in (1, 2))
    table("note Meanwhile")
    ann.refused(f"undo {second}", "G11")
    kim.refused(f"undo {first}", "G11")
    assert [kim("undo")["undone"] for _ in range(2)] == [second, first]
    kim.refused("undo", "G11")


def test_the_gms_entry_under_a_players_name_is_not_the_players(table, kim):
    kim.refused(f"undo {table('pay Vane Warden 5gp --author Kim')['entry']}", "G11")


def test_a_player_cannot_take_back_a_roll_or_a_card_that_was_shown(table, kim):
    kim("roll d20")
    kim.refused("undo", "G11")
    table("deck new d", "deck draw d --to Vane --face-down")
    kim("deck pass d --from Vane --to Mira")
    kim.refused("undo", "G11")


def test_a_player_pays_and_refuses_only_their_own_debts(table, kim, ann):
    table("consequence add debt Vane Warden --amount 2gp")
    ann.refused("consequence pay 1", "G11")
    ann.refused("consequence refuse 1", "G11")
    kim.refused("consequence pay 1 --from Mira", "G11")
    assert ann("consequence pay 1 --from Mira --amount 1gp")["owed"] == 100
    assert kim("consequence pay 1")["owed"] == 0


@pytest.fixture
def dealt(table, kim):
    table(
        "deck new d",
        "deck draw d --to Vane --face-down --cards 7H",
        "deck draw d --to Vane --blind --cards 8H",
    )
    table("deck draw d --to Mira --face-down --cards 9H")


def test_a_player_sees_their_own_hand_but_for_blind_cards(table, kim, dealt):
    assert kim("deck show d")["hands"] == {
        "Vane": {"cards": [], "face_down": 2, "hidden": ["7H"]},
        "Mira": {"cards": [], "face_down": 1},
    }
    assert "7H face down and 1 card face down" in kim.text("pc show Vane")
    assert table("pc show Vane --gm")["hands"]["d"]["hidden"] == ["7H", "8H"]


def test_a_blind_card_stays_blind_when_passed_and_cannot_be_guessed(kim, ann, dealt):
    guesses = {
        kim.refused(f"deck pass d {card} --from Vane --to Mira", "G5").replace(card, "")
        for card in ("8H", "2C")
    }
    assert len(guesses) == 1
    kim("deck pass d --from Vane --to Mira")
    assert ann("deck show d")["hands"]["Mira"]["hidden"] == ["9H", "7H"]
    kim.refused("deck pass d --from Mira --to Vane", "G11")
    kim.refused("deck pass d 9H --to Vane", "G11")


def test_a_line_of_a_command_file_can_be_a_players(table, campaign, kim, tmp_path):
    (tmp_path / "evening.txt").write_text("pay Vane Mira 1gp --as Kim\npay Vane Mira 1gp --as Ann\n")
    assert "line 2" in campaign.refused("run evening.txt", "G11")


def test_after_an_entry_that_is_for_good_a_player_is_not_sent_to_undo_it(campaign):
    campaign(
        "pc add Ash --player Lee --purse 2gp", "pay Ash world 1gp --as Lee", "dispute open 3 Oops --as Lee"
    )
    for command in ("undo --as Lee", "undo 3 --as Lee"):
        assert "Only the GM can undo an earlier one" in campaign.refused(command, "G11")
