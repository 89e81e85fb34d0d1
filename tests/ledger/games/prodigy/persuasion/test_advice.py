import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.games.prodigy.cardplay.advice import Position
from ledger.games.prodigy.cardplay.rules import Conditions, PlayedCard
from ledger.games.prodigy.persuasion.advice import advise_on
from tests.support import card_oracle as oracle

RATE = 50


@settings(max_examples=200)
@given(oracle.deals(most=3, spares=2), st.integers(0, 2), st.sampled_from([0, 100, 450]), st.booleans())
def test_its_win_is_the_cheapest_and_its_loss_the_mildest_by_brute_force(deal, fighters, purse, outrank):
    theirs, played, spares = deal
    arguments = [PlayedCard.of(card, at) for at, card in enumerate(played)]
    terms = Conditions(theirs[0][-1], RATE, purse, outrank)
    advice = advise_on(Position(arguments, theirs, spares, fighters, terms), "post")
    if cheapest := oracle.cheapest_win(*deal, fighters, RATE, purse, outrank):
        assert (advice.undefeated, advice.paid, advice.fighters, len(advice.discards)) == ([], *cheapest)
    else:
        assert advice.undefeated and advice.complete
        assert oracle.harm(advice.undefeated) == oracle.least_harm(*deal, fighters, RATE, purse, outrank)


def follow(town):
    advice = town("persuade advise")
    ended = town(*(command.removeprefix("campaign ") for command in advice["commands"]))
    assert (ended["undefeated"], ended["paid"]) == (advice["undefeated"], advice["paid"])
    assert (ended["status"] == "won") == advice["wins"]
    return advice


def test_following_its_commands_gives_what_it_predicts(town):
    town(
        "pc set Vane --skill orator=6",
        "npc set Warden --skill ascetic=4",
        *(f"npc add {name} --skill combatant=1" for name in ("Ann", "Bo", "Cy")),
    )
    wins = []
    while len(wins) < 24:
        dealt = town(
            "pay world Vane 1gp", "persuade start Vane Warden --with Ann --with Bo --with Cy --overrule again"
        )
        if dealt["status"] == "open":
            town(f"persuade play {' '.join(dealt['hand'][:4])}")
            wins.append(follow(town)["wins"])
    assert set(wins) == {True, False}


def test_it_gives_a_spade_the_card_that_costs_least_to_lose(town, played):
    # Left alone, the 9S takes the card that beat the 3C. The 4S, once revived, finds nothing to take.
    played("QH 3C 4S 9S", "KH 5C 6S JK")
    town("pay Vane world 10gp")
    advice = follow(town)
    assert advice["undefeated"] == ["4S", "9S"]
    assert advice["commands"][-1].endswith("--lose 6S")


def test_it_raises_a_card_out_of_a_spades_reach(town, played):
    played("KD 9S", "8D JK")
    advice = follow(town)
    assert (advice["undefeated"], advice["paid"]) == (["9S"], 100)


def test_before_play_it_counts_the_face_down_cards_that_each_choice_can_beat(town, deal):
    town("pay Vane world 10gp")
    deal("2D", "KS 2H")
    advice = town("persuade advise")
    # The first card is trump, so a card wins against its suit and, changed, against the other of its colour.
    # 46 cards are neither aces, Jokers nor in hand: 23 black, and 11 hearts. Nobody can pay for a diamond.
    assert (advice["deals"], advice["exact"]) == (46, True)
    assert advice["choices"] == [{"cards": ["KS"], "wins": 23}, {"cards": ["2H"], "wins": 11}]
    assert advice["commands"] == ["campaign persuade play KS"]


def test_before_play_it_knows_that_the_untrained_hold_only_number_cards(town):
    town("pc set Vane --skill orator=1", "persuade start Vane Warden --cards '2D | KS'")
    assert town("persuade advise")["deals"] == 36


def test_before_play_with_every_card_face_up_it_picks_the_cheapest_win(town, deal):
    town("pc set Vane --skill grokist=2")
    deal("9S 5D", "6D 2H 10S 3S")
    advice = town("persuade advise")
    assert advice["choices"][0] == {"cards": ["10S", "3S"], "wins": 1}


@pytest.mark.parametrize("grokist", [0, 1, 2])
def test_before_play_it_says_the_same_whatever_is_face_down(town, deal, grokist):
    town(f"pc set Vane --skill grokist={grokist}")
    said = set()
    for hidden in (["2C", "3C", "4C"], ["KD", "AS", "JK"]):
        deal(" ".join(["9H", "5S"][:grokist] + hidden[: 3 - grokist]), "JH 7D 8S QC")
        said.add(town.text("persuade advise"))
        town("undo")
    assert len(said) == 1
