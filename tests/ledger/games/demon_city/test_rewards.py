from pathlib import Path

DOCKS = "horror open Docks --horror Drowned=Death --theme cups"


def import_rewards(rows):
    Path("rewards.csv").write_text(f"card,reward\n{rows}\n")
    return "import table rewards.csv --name horror-rewards"


def test_h4_the_decisive_pc_chooses_first_and_then_the_others_in_any_order(offer):
    assert "Vane made the decisive move" in offer.refused("fate claim Oto 2 of swords", "H4")
    offer.refused("fate pass Mira", "H4")
    offer("fate pass Vane", "fate claim Oto 2 of swords", "fate claim Mira '4 of swords'")
    listed = offer("fate list")
    assert listed["fates"] == {"Vane": None, "Mira": "4 of Swords", "Oto": "2 of Swords"}
    assert listed["offers"] == []


def test_h4_each_pc_takes_one_card_and_each_card_goes_to_one_pc(offer):
    offer("fate claim Vane 2 of swords")
    assert "has taken 2 of Swords" in offer.refused("fate claim Vane 3 of swords --swap", "H4")
    assert "has gone to Vane" in offer.refused("fate claim Mira 2 of swords", "H4")
    assert "not on offer. Open to Mira: 3 of Swords, 4 of Swords." in offer.refused(
        "fate claim Mira moon", "H4"
    )


def test_h4_a_pass_is_final_and_several_can_pass_at_once(offer):
    assert [each["pc"] for each in offer("fate pass Vane Oto")["passed"]] == ["Vane", "Oto"]
    offer.refused("fate claim Oto 2 of swords", "H4")
    offer.refused("fate pass Mira Oto", "H4")
    assert offer("fate list")["offers"][0]["waiting"] == ["Mira"]


def test_h4_an_offer_outlasts_later_throws_and_its_cards_stay_in_the_deck(offer):
    offer("horror throw Werewolf", "fate claim Vane 2 of swords")
    assert offer("horror throw Werewolf --cards '2 swords'")["values"] == [2]


def test_h4_an_offer_ends_when_its_cards_are_gone(city):
    city("horror throw Cultist --cards moon", "horror defeat Cultist --blow Oto", "fate claim Oto moon")
    assert [each["kind"] for each in city("status")["in_progress"]] == ["case"]
    city.refused("fate pass Vane", "H4")


def test_h4_a_claim_goes_to_the_newest_offer_that_holds_the_card(offer):
    older = offer("seal")["entries"]
    newer = offer("horror throw Ghoul --cards '2 swords'", "horror defeat Ghoul --blow Mira")["entry"]
    assert "Mira made the decisive move" in offer.refused("fate claim Vane 2 of swords", "H4")
    assert offer(f"fate claim Vane 2 of swords --offer {older}")["offer"] == older
    assert offer("fate claim Mira 2 of swords")["offer"] == newer
    assert offer("fate claim Oto 3 of swords")["offer"] == older
    offer.not_understood("fate pass Mira --offer 2")


def test_h4_a_pc_who_joined_after_the_defeat_has_no_share(offer):
    offer("pc add Pim", "fate pass Vane")
    offer.refused("fate claim Pim 2 of swords", "H4")


def test_h4_an_offer_follows_a_pc_into_another_party(offer):
    offer("party add Night", "pc set Vane --party Night", "fate claim Vane 2 of swords")
    assert offer("fate list --party Night")["fates"] == {"Vane": "2 of Swords"}


def test_g4_the_gm_can_overrule_the_order(offer):
    assert offer("fate claim Mira 2 of swords --overrule 'Vane stepped out'")["overruled"] == ["H4"]
    assert offer("fate list")["offers"][0]["cards"] == ["3 of Swords", "4 of Swords"]


def test_h5_a_second_fate_card_is_refused_unless_swapped(offer):
    offer("fate grant Vane sun")
    assert "--swap" in offer.refused("fate claim Vane 2 of swords", "H5")
    assert offer("fate claim Vane 2 of swords --swap")["swapped"] == "The Sun"
    assert offer("fate list")["fates"]["Vane"] == "2 of Swords"


def test_h5_even_an_overrule_leaves_one_card_and_using_it_spends_it(city):
    city("fate grant Vane sun", "fate grant Vane star --overrule 'why not'")
    assert city("fate use Vane")["card"] == "The Star"
    city.refused("fate use Vane", "H5")


def test_h6_using_a_card_passes_on_every_open_offer_and_frees_the_others_to_choose(offer):
    offer("fate grant Vane sun", "horror throw Ghoul --cards moon", "horror defeat Ghoul --blow Mira")
    assert len(offer("fate use Vane")["forfeited"]) == 2
    offer.refused("fate claim Vane 2 of swords", "H6")
    offer.refused("fate claim Vane moon", "H6")
    assert offer("fate claim Oto 2 of swords")["card"] == "2 of Swords"


def test_h6_a_card_used_before_the_defeat_bars_nothing(city):
    city("fate grant Vane sun", "horror throw Ghoul --cards moon", "fate use Vane")
    assert city("horror defeat Ghoul --blow Vane", "fate claim Vane moon")["card"] == "The Moon"


def test_h6_a_pass_cannot_be_undone_to_hog_after_the_old_card_is_used(offer):
    passed = offer("fate grant Vane sun", "fate pass Vane")["entry"]
    offer("fate use Vane")
    offer.refused(f"undo {passed}", "G6")


def test_h7_fate_cards_and_offers_survive_the_close_and_lapse_when_the_next_case_opens(offer):
    offer("fate claim Vane 2 of swords", "horror close", "fate claim Mira 3 of swords", "fate use Vane")
    assert offer(DOCKS)["lapsed"] == {"Mira": "3 of Swords"}
    offer.refused("fate claim Oto 4 of swords", "H4")
    assert offer("undo", "fate list")["fates"]["Mira"] == "3 of Swords"


def test_h7_another_partys_new_case_leaves_a_fate_card_alone(city):
    city("fate grant Vane sun", "party add Night")
    assert city(f"{DOCKS} --party Night")["lapsed"] == {}
    assert city("fate list")["fates"]["Vane"] == "The Sun"


def test_h8_the_list_gives_the_reward_and_where_the_card_was_won(offer):
    offer(import_rewards("Two of Swords,Parry once\nXVIII,Vanish"), "day next")
    assert offer("fate list")["offers"][0]["rewards"]["2 of Swords"] == "Parry once"
    entry = offer("fate claim Vane 2 of swords")["entry"]
    for command in ("fate list", "pc show Vane", "status"):
        shown = offer.text(command)
        assert f"2 of Swords, won from Cultist in Tannery (day 2, entry {entry})" in shown
        assert "Reward: Parry once" in shown


def test_h8_a_replay_uses_the_rewards_of_its_day(offer):
    entry = offer(import_rewards("2 of Swords,Parry once"), "fate claim Vane 2 of swords")["entry"]
    offer(import_rewards("2 of Swords,Parry twice"))
    assert "Parry once" in offer.text(f"replay {entry}")
    assert offer("fate use Vane")["reward"] == "Parry twice"


def test_h8_a_reward_under_a_misspelt_card_is_refused(city):
    assert "the mooon" in city.not_understood(import_rewards("The Mooon,Vanish"))


def test_g8_a_grant_needs_no_case_and_is_marked_as_declared(campaign):
    entry = campaign("pc add Vane", "day next", "fate grant Vane the sun --happened day:1")["entry"]
    assert f"The Sun, declared (day 1, entry {entry})" in campaign.text("fate list")
    revoked = campaign("fate revoke Vane --why 'never earned'")
    assert campaign(f"show {revoked['entry']}")["declared"]
    assert campaign("fate list")["fates"] == {"Vane": None}
    campaign.refused("fate revoke Vane", "H5")


def test_g10_a_retired_pc_passes_on_open_offers_and_leaves_their_card_as_a_loose_end(offer):
    offer("fate grant Vane sun")
    assert "The fate card The Sun" in offer("pc retire Vane")["loose_ends"][0]
    assert offer("fate claim Oto 2 of swords")["card"] == "2 of Swords"
    offer.refused("fate use Vane", "G10")
    assert "Vane" not in offer("fate revoke Vane", "fate list")["fates"]
    offer("pc return Vane")
    offer.refused("fate claim Vane 3 of swords", "H4")


def test_g6_a_pc_who_is_named_in_an_offer_cannot_be_unmade(city):
    added = city("horror throw Cultist", "pc add Pim")["entry"]
    city("horror defeat Cultist --blow Vane")
    city.refused(f"undo {added}", "G6")
