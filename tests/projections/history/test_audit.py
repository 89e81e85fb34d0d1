from collections import Counter
from itertools import product

import pytest
from freezegun import freeze_time

from projections.chance.odds import card_odds, dice_odds


def test_the_audit_lists_what_a_wary_player_would_ask_about(campaign):
    with freeze_time("2090-01-01"):
        campaign("pc add Ada", "roll d20", "undo --why 'fell off the table'", "roll d6 --dice 3")
    campaign(
        "pay Ada world 1gp --overrule credit",
        "consequence add grudge Ada --days 1 --corrects 2",
        "house set chance table",
    )
    audit = campaign("audit")
    keys = ("undone_chance", "overrules", "declarations", "corrections", "settings", "clocks")
    assert [[each["entry"] for each in audit[key]] for key in keys] == [[3], [6], [7], [7], [8], [6]]
    assert audit["chance"]["dice"] == {"table": 1, "ledger": 1}
    assert [each["seed"] for each in audit["unpublished_seeds"]] == [1, 2]
    assert "fell off the table" in campaign.text("audit")


def test_the_odds_of_a_total_are_those_of_counting_every_roll():
    totals = [sum(faces) for faces in product(range(1, 7), range(1, 7), range(1, 21), (-1, 0, 1))]
    for total in (2, 10, 17, 25):
        expected = sum(abs(each - 17.5) >= abs(total - 17.5) for each in totals) / len(totals)
        assert dice_odds(Counter(d6=2, d20=1, dF=1), total) == (17.5, pytest.approx(expected), True)


def test_the_odds_of_high_cards_are_those_of_coin_tosses_when_each_is_even():
    assert card_odds([0.5] * 4, 4) == (2, pytest.approx(2 / 16))


def test_a_small_sample_is_never_called_unusual(campaign):
    campaign("pc add Ada --player Kim", "roll 5d20 --by Ada --dice '20 20 20 20 20'")
    [luck] = campaign("audit")["luck"]
    assert (luck["player"], luck["expected"], luck["verdict"]) == ("Kim", 52.5, "too few")


def test_a_long_run_of_twenties_is_remarked_on_and_fair_dice_are_not(campaign):
    campaign(
        "pc add Ada", "pc add Bo", f"roll 40d20 --by Ada --dice '{'20 15 ' * 20}'", "roll 300d20 --by Bo"
    )
    assert [each["verdict"] for each in campaign("audit")["luck"]] == ["unusual", "ordinary"]
    assert "is no proof" in campaign.text("audit")


def test_par_for_cards_follows_the_pile_as_it_was(campaign):
    campaign("pc add Ada", "deck new main", "deck draw main 2 --to Ada --cards 'AS 2C'")
    [luck] = campaign("audit")["luck"]
    assert (luck["got"], luck["expected"]) == (1, round(16 / 52 + 15 / 51, 2))
