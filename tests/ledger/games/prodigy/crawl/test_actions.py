from pathlib import Path

import pytest

from ledger.cards.tarot import TAROT

ROAD = (
    "card,text,hazard",
    "The Tower,a landslip,Catastrophe",
    "The Moon,washerwomen,boginky",
    "Death,a ghost,spirits",
    "The Chariot,highwaymen,thieves",
    "The Fool,a fine view,none",
    "The Sun,a fine day,",
)


@pytest.fixture
def road(town, table_file):
    town("pc add Mira --skill bellringer=2", table_file("crawl", *ROAD))
    return town


def step(road, cards, options=""):
    met = road(f"crawl step --cards '{cards}' {options}")
    return met["card"], met["warded"], met["at_bay"]


def test_c1_the_house_default_has_all_78_cards_and_each_of_the_five_hazards(campaign):
    rows = campaign("table show crawl")["rows"]
    assert sorted(row["key"] for row in rows) == sorted(TAROT)
    assert len({row["text"] for row in rows}) == 78
    assert {row.get("hazard") for row in rows} == {
        None,
        "boginky",
        "spirits",
        "delay",
        "catastrophe",
        "accident",
    }


def test_c1_the_gms_rows_come_before_the_house_default_which_is_labelled(road):
    road("crawl start")
    met = road("crawl step --cards Fool")
    assert (met["text"], met["hazard"], met["house_default"]) == ("a fine view", None, False)
    assert "house default" in road.text("crawl step --cards 'Ace of Cups'")


def test_c1_a_regions_table_lies_over_the_usual_one(road, table_file):
    road(table_file("marsh", "card,text,hazard", "The Sun,midges,insects"))
    road("crawl start --table marsh --ringer Mira --ward insects")
    assert road("crawl step --cards 'Sun, Death'")["text"] == "a ghost"


def test_c1_a_table_must_be_of_tarot_cards(road, table_file):
    assert "KH" in road.not_understood(table_file("crawl", "card,text", "KH,a king"))
    road(table_file("loot", "roll,text", "1-6,gold"))
    road.not_understood("crawl start --table loot")
    road.not_understood("crawl start --table tarot-months")


def test_c1_a_card_that_stands_stays_out_until_the_journey_ends(road):
    road("crawl start", "crawl step --cards Sun")
    road.refused("crawl step --cards Sun", "G5")
    road("crawl end", "crawl start", "crawl step --cards Sun")


def test_c1_a_journey_can_meet_the_whole_deck_and_no_more(road):
    road("crawl start --ringer Mira --ward spirits --ward delay --silver")
    Path("walk.txt").write_text("crawl step\n" * 78)
    journey = road("run walk.txt --deal", "crawl show")
    assert sorted(leg["card"] for leg in journey["legs"]) == sorted(TAROT)
    hazards = [leg["card"] for leg in journey["legs"] if leg["hazard"] in ("spirits", "delay", "boginky")]
    assert sorted(journey["warded"]) == sorted(hazards)
    assert "crawl end" in road.refused("crawl step", "G5")


def test_c2_the_ringer_wards_one_hazard_for_each_tier(road):
    road.refused("crawl start --ringer Mira --ward delay,spirits,thieves", "C2")
    road.refused("crawl start --ringer Vane --ward delay", "C2")
    road.refused("crawl start --ward delay", "C2")
    assert "spirits" in road.not_understood("crawl start --ringer Mira --ward spirts")
    assert road("crawl start --ringer Mira --ward Thieves --ward cat --ward thieves")["wards"] == [
        "thieves",
        "catastrophe",
    ]


def test_c2_each_warded_card_goes_back_once_a_journey(road):
    road("crawl start --ringer Mira --ward catastrophe --ward spirits")
    assert "Too few" in road.not_understood("crawl step --cards Tower")
    assert step(road, "Tower, Death, Tower") == ("The Tower", ["The Tower", "Death"], False)
    assert step(road, "Moon") == ("The Moon", [], False)
    assert step(road, "Death") == ("Death", [], False)
    road("crawl end", "crawl start --ringer Mira --ward spirits")
    assert step(road, "Death, Sun") == ("The Sun", ["Death"], False)


def test_c2_a_ringer_who_can_no_longer_ring_must_hand_the_bells_on(road):
    road("crawl start --ringer Mira --ward spirits --ward delay", "pc set Mira --skill bellringer=1")
    assert "crawl bells" in road.refused("crawl step", "C2")
    assert any("crawl bells" in end for end in road("pc retire Mira")["loose_ends"])
    assert "crawl bells" in road.refused("crawl step", "G10")
    road("npc set Warden --skill bellringer=1", "crawl bells --ringer Warden --ward catastrophe")
    assert step(road, "Tower, Death") == ("Death", ["The Tower"], False)


def test_c3_silver_wards_boginky_on_top_and_holds_them_at_bay(road):
    road("crawl start --ringer Mira --ward spirits,delay,boginky --silver")
    assert step(road, "Moon, Moon") == ("The Moon", ["The Moon"], True)


def test_c3_other_bells_do_not_hold_boginky_at_bay(road):
    road("crawl start --ringer Mira --ward boginky")
    assert step(road, "Moon, Moon") == ("The Moon", ["The Moon"], False)


def test_c3_silver_works_only_while_it_rings(road):
    road("crawl start --silver")
    assert step(road, "Moon, Sun") == ("The Sun", ["The Moon"], False)
    road.not_understood("crawl bells")
    road("crawl bells --silent")
    assert step(road, "Moon") == ("The Moon", [], False)


def test_g3_days_pass_by_the_pace_or_as_each_step_says_and_the_party_arrives(road):
    road("place add Fjord", "crawl start --to Fjord --pace 2")
    assert [road(f"crawl step {days}")["day"] for days in ("", "--days 0", "--days 5")] == [3, 3, 8]
    road.not_understood("crawl step --days -1")
    assert road("status")["place"] == "Gelgelim"
    ended = road("crawl end --days 1")
    assert (ended["legs"], ended["days"], road("status")["place"]) == (3, 8, "Fjord")
    assert [leg["day"] for leg in road("crawl show 1")["legs"]] == [3, 3, 8]


def test_t5_a_hazard_that_stands_is_played_against_every_pc_of_the_party(road):
    road(
        "pc set Vane --heart Death",
        "pc set Mira --heart Death",
        "party add Far",
        "pc add Ulf --party Far --heart Death",
    )
    road("crawl start --ringer Mira --ward spirits")
    assert road("crawl step --cards 'Death, Sun'")["stakes"] == []
    stakes = road("crawl step --cards Death")["stakes"]
    assert [(each["pc"], each["effect"]) for each in stakes] == [("Vane", "penalty"), ("Mira", "penalty")]


def test_g7_each_party_has_one_journey_and_a_deck_of_its_own(road):
    road("party add Far", "pc add Ulf --party Far", "crawl start")
    road.refused("crawl start", "G7")
    road.refused("crawl start --party Far --ringer Mira", "G7")
    assert road("crawl start --ringer Ulf")["next"][0] == "campaign crawl step --party Far"
    assert "--party" in road.not_understood("crawl step")
    road("crawl step --cards Sun --party Far", "crawl step --cards Sun --party 'The party'")
    assert [each["journey"] for each in road("status")["in_progress"]] == [1, 2]
    assert [each["journey"] for each in road("pc show Ulf")["in_progress"]] == [2]


def test_g9_an_abandoned_journey_keeps_its_log_and_its_days_but_does_not_arrive(road):
    road.refused("crawl abandon --why lost", "C1")
    road("place add Fjord", "crawl start --to Fjord", "crawl step --days 2")
    road.not_understood("crawl abandon --why ''")
    status = road("crawl abandon --why 'the pass is shut'", "status")
    assert (status["place"], status["day"], status["in_progress"]) == ("Gelgelim", 3, [])
    assert [(each["status"], len(each["legs"])) for each in road("crawl list")["journeys"]] == [
        ("abandoned", 1)
    ]
    road.refused("crawl step", "C1")


def test_g6_undoing_a_leg_gives_back_its_days_its_card_and_its_ward(road):
    road("crawl start --silver", "crawl step --days 3 --cards 'Moon, Sun'", "undo")
    assert road("status")["day"] == 1
    assert step(road, "Moon, Sun") == ("The Sun", ["The Moon"], False)
