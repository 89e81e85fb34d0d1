from pathlib import Path
from statistics import mean

import pytest

from ledger.games.factions.strategy import Sight, choose_move
from ledger.games.factions.tricks import CardPlay
from tests.benchmarks.faction_auto import at_random, by_the_ledger, margins

GM = "5H QH KH 10D 4S 6S AC"


@pytest.mark.parametrize(
    ("hand", "assets", "lead", "expected"),
    [
        ("KH 10H 2H AS", {}, "9H", CardPlay("10H")),
        ("8H 2H 3S", {}, "9H", CardPlay("2H")),
        ("KH AS", {}, "QH", CardPlay("AS")),
        ("8H 3S AS", {"asset:1": "JD"}, "9H", CardPlay("3S", "asset:1", "JD")),
        ("8H 3S", {"asset:1": "JD"}, "QH", CardPlay("8H")),
        ("AS 3D 10H", {}, None, CardPlay("10H")),
    ],
)
def test_the_ledger_assumes_wins_cheaply_loses_cheaply_and_leads_high(hand, assets, lead, expected):
    for cards in (hand.split(), hand.split()[::-1]):
        assert choose_move(Sight(cards, assets, lead and CardPlay(lead), [], 5)) == expected


@pytest.mark.parametrize("assets", [(), ("QH",)])
def test_the_ledger_clearly_beats_a_random_legal_player(assets):
    found = margins(200, by_the_ledger, assets)
    assert sum(margin > 0 for margin in found) > 1.5 * sum(margin < 0 for margin in found)
    assert mean(found) > mean(margins(200, at_random, assets)) + 1


def test_the_ledgers_moves_do_not_depend_on_the_factions_hand(rats, deal):
    moves = []
    for rest in ("AS AD AH KD", "2C 3C 2D 3D"):
        deal(f"9H {rest}", GM, options="--auto")
        moves.append(rats("faction play 9H")["moves"])
        rats("faction abandon --why again")
    assert moves[0] == moves[1]
    assert [move["side"] for move in moves[0]] == ["faction", "gm", "gm"]


def test_auto_makes_one_move_and_only_for_the_gm(rats, deal):
    deal("9H 2C 3C 2D 3D", GM)
    rats.refused("faction auto", "F5")
    answered = rats("faction play 9H", "faction auto")
    assert ([move["card"] for move in answered["moves"]], answered["to_move"]) == (["QH"], "gm")
    assert rats("faction auto --on")["to_move"] == "faction"
    assert rats("faction auto --off")["auto"] is False


def test_with_auto_on_a_player_takes_a_whole_turn_alone(rats):
    turn = rats("faction turn --auto")
    for _ in turn["hand"]:
        if not turn["over"]:
            turn = rats(f"faction play {turn['legal'][0]['card']}")
    assert turn["over"] and sum(turn["score"].values()) >= 3


def test_with_auto_on_no_refusal_tells_of_the_gms_hand(rats, deal):
    deal("JK 9H 3C 2D 3D", GM, "1", "--auto")
    held, not_held = (rats.refused(f"faction reverse {ace}", "F4").replace(ace, "") for ace in ("AC", "AD"))
    assert held == not_held
    assert "one card at a time" in rats.not_understood("faction play 9H 2D")


def test_the_ledger_leads_again_in_a_suit_that_the_faction_has_shown_it_lacks(rats, deal):
    deal("2C 3C 2D 3D 4D", "9C KS 2S 10H 9H 8H 7H", options="--auto")
    assert rats("faction play 2C")["led"]["card"] == "KS"
    assert rats("faction play 2D")["led"]["card"] == "2S"


def test_a_dry_run_does_not_show_how_the_ledger_would_answer(rats, deal):
    deal("9H 2C 3C 2D 3D", GM, options="--auto")
    Path("peek.txt").write_text("faction play 9H\n")
    assert "QH" not in rats.text("run peek.txt --dry-run")
    assert "QH" in rats.text("run peek.txt --dry-run --gm")
