"""What lies on the felt and what the picker offers, with no browser."""

import re
from contextlib import closing

import pytest

from tests.support.live_table import Running
from tests.support.table import Table
from tests.support.terminal import Terminal

WIN = ("persuade start Vane Warden --cards '8S 4C | 9S 5C 2C'", "persuade play 9S 5C", "persuade resolve")
CASE = "horror open Tannery --horror 'Werewolf=The Moon' --theme swords"


def region(client, name):
    with client.updates() as updates:
        return next(updates)["regions"][name]


def offered(response):
    assert response.status_code == 200, response.text
    return re.findall('<button name="--cards" value="([^"]+)"', response.text)


def show_secrets(gm):
    gm.http.post("secrets", data={"show": "yes"})


def test_a_result_stays_until_the_gm_puts_it_away_even_over_a_restart(party):
    party(*WIN, "pay Vane Mira 1gp", "day next")
    with closing(Running(party.open.location)) as live:
        screens = gm, kim, _ = [live.client(who) for who in ("gm", "Kim", "screen")]
        assert all("persuades" in region(each, "felt") for each in screens)
        result = re.search('name="result" value="(.*?)"', region(gm, "felt"))[1]
        assert kim.http.post("put-away", data={"result": result}).status_code == 403
        assert gm.http.post("put-away", data={"result": "a\nb"}).status_code == 400
        gm.http.post("put-away", data={"result": result})
        assert not any("persuades" in region(each, "felt") for each in screens)
    with closing(Running(party.open.location)) as live:
        assert "persuades" not in region(live.client("gm"), "felt")


def test_an_undone_ending_is_no_result_and_the_end_of_a_session_clears_the_felt(live, party):
    gm = live.client("gm")
    party("session start", *WIN, "undo")
    assert "is persuading" in region(gm, "felt") and "Put away" not in region(gm, "felt")
    party("persuade resolve")
    assert "persuades" in region(gm, "felt")
    for command in ("session end", "session start"):
        party(command)
        assert "persuades" not in region(gm, "felt")


def test_the_game_played_last_comes_first(live, party):
    party("explore start", "levels test Mira --difficulty 10 --roll 30")
    for command, order in (("day next", ["levels", "explore"]), ("explore flip", ["explore", "levels"])):
        party(command)
        assert re.findall(r'data-part="(\w+)"', region(live.client("gm"), "felt")) == order


def test_a_moon_thrown_for_damage_counts_ten_until_the_next_round(live, party):
    party(CASE, "horror round", "horror throw Werewolf --damage --cards moon")
    assert "worth 10 now, then 8" in region(live.client("Kim"), "felt")
    party("horror round", "horror throw Werewolf")
    assert re.findall("worth [^&]*", region(live.client("Kim"), "felt")) == ["worth 8"]


def test_the_picker_leaves_out_what_is_face_up_or_not_in_the_deck(live, party):
    party("house set chance table", "explore start --faces JH", "explore flip --cards 4H")
    cards = offered(live.client("gm").do("explore flip"))
    assert len(cards) == 40 and "JH" in cards and not {"4H", "QH", "JK"} & set(cards)


def test_a_card_just_dealt_face_down_is_left_out_only_with_secrets_on(live, party):
    party("house set chance table")
    gm, fields = live.client("gm"), {"pc": "Vane", "addressed": "Warden", "--cards": ["8S", "4D", "9S"]}
    assert {"8S", "4D", "9S"} - set(offered(gm.do("persuade start", fields))) == {"9S"}
    show_secrets(gm)
    assert not {"8S", "4D", "9S"} & set(offered(gm.do("persuade start", fields)))


def test_a_wrong_tap_in_the_picker_can_be_taken_back(live, party):
    party("house set chance table")
    page = live.client("gm").do(
        "persuade start", {"pc": "Vane", "addressed": "Warden", "--cards": ["8S", "4D", "9S"]}
    )
    assert re.findall('name="--cards" value="(.*?)"', page.text.partition("step-back")[2]) == ["8S", "4D"]


def seen_in_a_twin(folder, hand, top, pinned, horror):
    folder.mkdir()
    campaign = Terminal(folder / "test.campaign")
    campaign("init Test", "pc add Vane --player Kim", "pc add Mira --player Sam", "npc add Warden")
    with closing(Table(campaign.path)) as table:
        table("house set chance table", "house set players.chance table", "deck new d", "deck new e")
        table(
            f"deck draw d --to Mira --face-down --cards {hand}",
            f"deck draw d --to Vane --blind --cards {top}",
        )
        table(f"deck peek e --cards {pinned}")
        table(f"horror open Tannery {horror} --theme swords")
    with closing(Running(campaign.path)) as live:
        gm, kim = live.client("gm"), live.client("Kim")
        seen = [
            offered(gm.do("deck draw", name="d")),
            # The first of the two is the one on top, which would be turned up.
            offered(gm.do("deck draw", name="e", count="2")),
            offered(gm.do("horror throw", foe="Warden")),
            *(region(each, name) for each in (gm, kim) for name in ("felt", "moves")),
        ]
        show_secrets(gm)
        assert not {hand, top} & set(offered(gm.do("deck draw", name="d")))
    return seen


def test_no_secret_shows_by_its_absence(tmp_path):
    """In one, the Moon stands for a foe who is yet to appear. In the other, it stands for someone known."""
    first = seen_in_a_twin(tmp_path / "a", "7H", "8H", "2D", "--horror Werewolf=Moon")
    second = seen_in_a_twin(tmp_path / "b", "KS", "3C", "9D", "--horror Warden=Moon")
    assert first == second
    assert [len(each) for each in first[:3]] == [52, 52, 11]
    assert "left out of the foes" in first[4] and "Secrets" not in first[6]


@pytest.mark.parametrize(
    "commands",
    [
        (
            CASE,
            "horror round",
            "horror throw Werewolf 3",
            "horror defeat Werewolf --blow Vane",
            "fate pass Vane",
        ),
        (CASE, "horror throw Werewolf 3", "fate grant Mira Sun"),
        ("explore start", "explore flip --cards 4H"),
        ("levels test Mira --difficulty 10 --roll 30", "tarot read Mira"),
        ("rules add action-cards", "deck new d", "deck draw d --to Vane --to Mira"),
        ("pc set Mira --skill bellringer=2", "crawl start"),
    ],
)
def test_a_retired_pc_is_in_no_move(live, party, commands):
    party("pc add Oto", *commands)
    gm = live.client("gm")
    assert "Mira" in region(gm, "moves")
    party("pc retire Mira --overrule gone")
    assert "Mira" not in region(gm, "moves")


def test_no_example_is_filled_in_for_the_gm(live, party):
    party(CASE, "horror round", "tarot read Vane", "levels test Mira --difficulty 10 --roll 30")
    party("explore start --faces 'JD'", "explore flip --cards JD")
    moves = region(live.client("gm"), "moves")
    assert not re.search("Something stirs|Stranger 1|the table agrees|supplies|foe=Warden", moves)
    assert set(re.findall(r'name="(\w+)" value="[^"]*" checked', moves)) <= {"when", "table", "count"}


def test_a_crowd_of_npcs_leaves_the_foes_short_and_those_on_the_table_first(live, party):
    party(CASE, "horror throw Werewolf", *(f"npc add Guard{n}" for n in range(30)))
    form = region(live.client("gm"), "moves").partition("Throw for a foe")[2].partition("</form>")[0]
    foes = re.findall('name="foe" value="([^"]*)"', form)
    assert foes[:2] == ["Werewolf", "Guard29"] and len(foes) == 24 + 1 and foes[-1] == ""


def test_a_party_of_dozens_leaves_the_gm_a_way_to_every_clash_and_a_player_their_own(live, party):
    party(*(f"pc add Hero{n}" for n in range(22)), "pc add Last --player Lou", CASE, "horror throw Werewolf")
    moves = region(live.client("gm"), "moves")
    assert moves.count("<summary>Hero") == 4 - 2 and '"do?_command=horror+clash"' in moves
    assert "Defeat a foe" in moves.partition("Other moves")[0]
    assert re.findall("<summary>(.*?): Clash", region(live.client("Lou"), "moves")) == ["Last"]


def test_a_hand_of_a_locked_deck_is_in_view_but_played_only_by_its_files_moves(live, party):
    party("rules add blackjack", "do blackjack Vane 1gp --cards '10H 6S 10C 7D'")
    moves = region(live.client("Kim"), "moves")
    assert 'data-card="6S"' in moves and "Stand" in moves and "deck discard" not in moves
    assert {each.command for each in party.seat("Kim").moves()} == {"do"}
