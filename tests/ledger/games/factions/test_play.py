import random
import re

import pytest

from tests.simulation.players.faction import check

HAND, GM = "9H AC AS 2D 3D", "5H QD KH 10D 4S 6S 7C"


def cards_named(text):
    return set(re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b", text))


def test_f5_the_winner_leads_and_the_turn_ends_with_the_shorter_hand(rats, deal):
    began = deal(HAND, GM)["entry"]
    lost = rats("faction play 9H KH")
    assert (lost["winner"], lost["to_move"]) == ("gm", "gm")
    last = rats("faction play 10D 2D QD 3D 4S AS AC 7C")
    assert (last["over"], last["score"], last["next"]) == (
        True,
        {"faction": 2, "gm": 3},
        ["campaign faction read"],
    )
    assert [each["entry"] for each in rats(f"replay {last['entry']}")["entries"]] == [
        began,
        began + 1,
        began + 2,
    ]
    assert rats("status")["in_progress"] == []
    rats.refused("faction play 6S", "F5")


def test_f5_an_illegal_move_is_refused_with_the_legal_ones_and_none_of_its_run_is_kept(rats, deal):
    deal(HAND, GM)
    assert "Legal moves: AC AS 2D 3D." in rats.refused("faction play 9H KH 10D 9H", "F5")
    rats("faction play 2D 10D 5H")
    assert "Legal moves: 9H AC AS." in rats.refused("faction play 3D", "F5")
    assert "is over" in rats.refused("faction play 9H 3D QD 4S AS AC 7C 6S", "F5")


def test_g4_an_overrule_passes_following_suit_but_never_a_card_that_is_not_held(rats, deal):
    deal(HAND, GM)
    rats.refused("faction play 8H --overrule sleight", "F5")
    passed = rats("faction play 9H QD --overrule 'a misread card'")
    assert (passed["overruled"], passed["winner"]) == (["F5"], "faction")


def test_the_gms_hand_and_legal_moves_are_shown_only_with_gm(rats, deal):
    entry = deal(HAND, GM)["entry"]
    assert rats("faction play 9H")["legal"] is None
    reads = ["status", "faction show", "faction read", "log", f"show {entry} --events", f"replay {entry}"]
    for command in [*reads, f"whatif {entry + 1} 'faction play 9H' 'faction auto'"]:
        printed = "".join(rats.run(command)[1:]) + rats.run(f"{command} --json").out
        assert not cards_named(printed) & set(GM.split()), command
    turn = rats("faction show --gm")["turn"]
    assert (turn["gm_hand"], [move["card"] for move in turn["legal"]]) == (GM.split(), ["5H", "KH"])


def test_a_refusal_of_the_gms_move_is_the_same_whatever_the_gm_holds(rats, deal):
    deal(HAND, GM)
    rats("faction play 9H")
    held, not_held = (rats.refused(f"faction play {card}", "F5") for card in ("4S", "8S"))
    assert held == not_held and not cards_named(held)
    assert "Legal moves: 5H KH." in rats.refused("faction play 4S --gm", "F5")


def test_f6_an_asset_is_used_once_in_a_turn_and_kept(rats, deal):
    rats("faction asset grant Ash QD")
    deal(HAND, GM)
    rats.refused("faction play AC --asset Ash", "F6")
    rats.refused("faction play 9H 5H --asset 5H=Ash", "F6")
    rats.not_understood("faction play 2D 10D --asset Ash")
    assert rats("faction play 2D QD --asset 2D=Ash")["winner"] == "faction"
    rats.refused("faction play 3D --asset Ash", "F6")
    rats("faction abandon --why again")
    deal(HAND, GM)
    assert rats("faction play 3D --asset Ash", "faction asset show Ash")["uses"] == 2


def test_f6_a_tied_asset_serves_only_while_its_pc_is_in_the_garrison(rats, deal):
    rats("pc add Mira", "faction asset grant Ash QD --tie Mira")
    assert all(move["asset"] is None for move in deal(HAND, GM)["legal"])
    assert "Mira" in rats.refused("faction play 2D --asset Ash", "F6")
    assert rats("faction garrison Mira", "faction play 2D --asset Ash")["led"]["value"] == 12


def test_f7_an_assumed_card_serves_from_the_next_turn(rats, deal):
    deal(HAND, GM)
    rats("faction play 2D 10D QD")
    rats.refused("faction play 3D --name Ash", "F7")
    (asset,) = rats("faction play AC --name Ash")["assumed"]
    assert (asset["name"], asset["card"], asset["owner"]) == ("Ash", "QD", "Rats")
    rats.refused("faction play 3D --asset Ash", "F7")
    assert rats("undo", "faction asset list --all")["assets"] == []


@pytest.mark.parametrize(("against", "owner"), [("", "world"), ("--against Guild", "Guild")])
def test_f7_the_gms_side_assumes_too_and_an_unnamed_asset_gets_a_name_of_its_own(rats, deal, against, owner):
    rats("faction new Guild --npc")
    for name in ("Queen of Hearts", "Queen of Hearts 2"):
        deal("QH 2D 3D 4D 5D", "AS 2S 3S 4S 5S 6S 7S", options=against)
        (asset,) = rats("faction play QH AS")["assumed"]
        assert (asset["name"], asset["owner"]) == (name, owner)
        rats("faction abandon --why enough")
    deal("9H 2D 3D 4D 5D", "2H 2S 3S 4S 5S 6S 7S", options=against)
    assert rats("faction play 9H 2S --asset '2S=Queen of Hearts'")["winner"] == "gm"


def test_f7_a_court_card_that_wins_prompts_a_newcomer(rats, deal):
    deal(HAND, GM)
    assert "new NPC or faction" in rats.text("faction play 9H KH")
    assert "new NPC or faction" not in rats.text("faction play 10D 2D")


def test_g9_an_abandoned_turn_keeps_its_ante_paid_and_has_no_reading(rats, deal):
    deal(HAND, GM)
    rats.not_understood("faction abandon --why ' '")
    assert rats("faction play 9H", "day next", "faction abandon --why fire")["status"] == "abandoned"
    rats.refused("faction read", "G9")
    assert deal(HAND, GM)["ante"] == 900


def test_t5_a_heart_card_counts_in_the_hand_and_once_the_gm_has_played_it(rats, deal):
    rats("pc set Vane --heart '9 of Cups'", "pc add Mira --heart 'King of Cups'", "faction garrison Mira")
    rats("pc add Oto --heart '2 of Pentacles'")
    assert deal(HAND, GM)["stakes"] == [{"pc": "Vane", "card": "9H", "effect": "benefit"}]
    assert rats("consequence list")["consequences"] == []
    (stake,) = rats("faction play 9H KH")["stakes"]
    assert (stake["pc"], stake["effect"]) == ("Mira", "penalty")
    assert [each["kind"] for each in rats("consequence list")["consequences"]] == ["penalty"]


@pytest.mark.parametrize(
    ("hand", "gm", "effect"),
    [("JK 3H 4H 5H 6H", GM.replace("5H", "2C"), "benefit"), (HAND, GM.replace("5H", "JK"), "penalty")],
)
def test_t5_a_trump_counts_for_the_side_whose_joker_brought_it(rats, deal, hand, gm, effect):
    rats("pc set Vane --heart 'The Moon'")
    assert [(each["card"], each["effect"]) for each in deal(hand, gm, "18")["stakes"]] == [
        ("The Moon", effect)
    ]


def test_t5_with_loses_a_heart_card_played_by_the_gm_takes_that_trick(rats, deal):
    rats("house set tarot.heart_card loses", "pc set Vane --heart '5 of Cups'")
    rats("pc add Mira --heart 'Queen of Pentacles'", "faction garrison Mira")
    deal(HAND, GM)
    assert rats("faction play 9H 5H")["winner"] == "gm"
    lost = rats("faction play QD AC")
    assert (lost["winner"], lost["assumed"]) == ("gm", [])
    assert rats("faction play 4S AS")["winner"] == "faction"


def test_f5_random_legal_play_always_has_a_move_and_ends_with_the_shorter_hand(rats):
    rng = random.Random(1)
    rats(
        "faction asset grant Ash QD",
        "faction asset grant Quill KS --faction gm",
        "house set faction.gm_rolls on",
    )
    for _ in range(5):
        turn = rats("faction turn --gm")
        for _ in range(2 * min(len(turn["hand"]), turn["face_down"])):
            with rats.view() as view:
                check(view)
            move = rng.choice(turn["legal"])
            turn = rats(
                f"faction play {move['card']} --gm" + f" --asset '{move['asset']}'" * bool(move["asset"])
            )
        assert turn["over"]
