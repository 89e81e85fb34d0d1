from collections import Counter

import pytest


def throw(city, words, cards=None):
    thrown = city(f"horror throw {words}" + (f" --cards '{cards}'" if cards else ""))
    return thrown["values"], thrown["carried"]


def test_h2_a_throw_gathers_the_table_and_draws_without_replacement(city):
    city.refused("horror throw Cultist 2 --cards '5 swords, 5 swords'", "G5")
    assert throw(city, "Cultist 2", "5 swords, 6 swords") == ([5, 6], [])
    assert throw(city, "Werewolf", "5 swords") == ([5], [])
    assert city("horror show")["table"] == ["5 of Swords"]


def test_h2_the_ledger_can_throw_the_whole_deck_and_no_more(city):
    assert Counter(throw(city, "Cultist 13")[0]) == Counter([*range(1, 11), 10, 10, 10])
    city.refused("horror throw Cultist 14", "G5")
    city.not_understood("horror throw Cultist 0")


def test_h3_outside_combat_a_high_card_is_ten_and_is_not_carried(city):
    assert throw(city, "Werewolf", "moon") == ([10], [])
    assert city("horror round")["foes"] == []
    assert throw(city, "Werewolf", "3 swords") == ([3], [])


def test_h3_a_carried_card_waits_for_the_next_round_and_is_not_gathered(city):
    city("horror round")
    assert throw(city, "Werewolf", "moon") == ([10], ["The Moon"])
    city.refused("horror throw Cultist --cards moon", "G5")
    assert throw(city, "Werewolf", "3 swords") == ([3], ["The Moon"])
    assert city("horror round")["foes"] == [{"foe": "Werewolf", "carried": ["The Moon"], "values": [8]}]
    assert throw(city, "Werewolf 2", "3 swords") == ([8, 3], [])


def test_h3_a_spent_card_is_gathered_and_can_be_carried_again(city):
    city("horror round", "horror throw Werewolf --cards moon", "horror round")
    assert "leave them out of --cards" in city.refused("horror throw Werewolf 2 --cards moon", "G5")
    assert throw(city, "Werewolf") == ([8], [])
    assert throw(city, "Werewolf --damage", "moon") == ([10], ["The Moon"])


def test_h3_several_go_by_printed_number_not_by_second_digit(city):
    city("horror round", "horror throw Werewolf 3 --cards 'moon, judgement, world'", "horror round")
    assert throw(city, "Werewolf 3") == ([1, 0, 8], [])


def test_h3_those_not_needed_wait_for_the_round_after(city):
    city("horror round", "horror throw Werewolf 2 --cards 'moon, world'", "horror round")
    assert throw(city, "Werewolf") == ([1], ["The Moon"])
    assert throw(city, "Werewolf", "2 swords") == ([2], ["The Moon"])
    city("horror round")
    assert throw(city, "Werewolf") == ([8], [])


def test_h3_a_damage_throw_never_uses_a_carried_card_but_may_carry_one(city):
    city("horror round", "horror throw Werewolf --cards moon", "horror round")
    assert throw(city, "Werewolf --damage", "world") == ([10], ["The Moon", "The World"])
    assert throw(city, "Werewolf 2", "4 swords") == ([8, 4], ["The World"])


def test_h3_each_foe_carries_its_own_cards_through_idle_rounds(city):
    city("horror round", "horror throw Werewolf --cards moon", "horror throw Ghoul --cards judgement")
    city("horror round", "horror round")
    assert throw(city, "Cultist", "6 swords") == ([6], [])
    assert throw(city, "Ghoul") == ([0], [])
    assert throw(city, "Werewolf") == ([8], [])


def test_h3_everyone_is_shown_the_carried_cards_before_the_round(city):
    city("horror round")
    assert "Werewolf carries The Moon (8)" in city.text("horror throw Werewolf --cards moon")
    assert "The Moon (8) into next round's Clash" in city.text("status")
    assert "Werewolf's Clash starts with The Moon (8)" in city.text("horror round")


def test_h3_the_end_of_combat_drops_carried_cards(city):
    city.refused("horror end", "H3")
    city("horror round", "horror throw Werewolf --cards moon")
    assert city("horror end")["dropped"] == ["The Moon"]
    assert city("horror round")["round"] == 1
    city("horror round")
    assert throw(city, "Werewolf", "moon") == ([10], ["The Moon"])


def test_h4_in_combat_a_defeat_offers_only_that_foes_cards_carried_ones_included(city):
    city("horror round", "horror throw Werewolf 2 --cards 'moon, 2 swords'")
    city("horror throw Cultist --cards '5 swords'")
    assert city("horror defeat Werewolf --blow Mira")["offered"] == ["The Moon"]
    assert city("horror round")["foes"] == []
    assert city("horror defeat Ghoul --blow Mira")["offered"] == []
    assert len(city("fate list")["offers"]) == 1


def test_h4_outside_combat_a_defeat_offers_the_whole_table_and_the_foe_may_be_a_trap(city):
    city("horror throw Cultist 2 --cards '9 swords, moon'")
    assert "--trap" in city.not_understood("horror defeat 'Acid vat' --blow Oto")
    assert city("horror defeat 'Acid vat' --trap --blow Oto")["offered"] == ["9 of Swords", "The Moon"]
    assert city("horror throw acid")["foe"] == "Acid vat"


def test_a_horror_becomes_an_npc_on_appearing_and_survives_a_new_name(city):
    city("horror trigger moon howl --foe Werewolf", "horror throw were --cards '2 swords' --gm")
    city("npc rename Werewolf Gregor")
    thrown = city("horror throw Werewolf --cards moon")
    assert (thrown["foe"], len(thrown["triggers"])) == ("Gregor", 1)
    assert [npc["name"] for npc in city("npc list")["npcs"]] == ["Cultist", "Gregor"]


def test_the_start_of_a_name_is_matched_with_one_who_lurks_only_for_the_gm(city):
    city("npc add Ghost", "npc add Culler")
    assert "Ghoul or Ghost" in city.not_understood("horror throw gho --gm")
    assert city("horror throw gho")["foe"] == "Ghost"
    assert "Cultist or Culler" in city.not_understood("horror throw cul")


def test_g10_a_retired_npc_does_not_throw_and_leaves_their_carried_cards_as_a_loose_end(city):
    city("horror round", "horror throw Cultist --cards moon")
    assert "carries The Moon" in city("npc retire Cultist")["loose_ends"][0]
    city.refused("horror throw Cultist", "G10")


def test_t5_a_thrown_heart_card_is_a_penalty_once_though_it_is_carried(city):
    city("pc set Mira --heart moon", "pc set Oto --heart moon", "pc retire Oto", "horror round")
    stakes = city("horror throw Werewolf --cards moon")["stakes"]
    assert stakes == [{"pc": "Mira", "card": "The Moon", "effect": "penalty", "consequence": 1}]
    assert city("horror round", "horror throw Werewolf")["stakes"] == []
    assert len(city("consequence list")["consequences"]) == 1


def test_t5_with_the_setting_a_heart_card_loses_a_clash_but_damage_is_no_contest(city):
    city("pc set Mira --heart '4 of swords'", "house set tarot.heart_card loses")
    assert city("horror throw Cultist --cards '4 swords'")["stakes"][0]["effect"] == "loses"
    assert city("horror throw Cultist --damage --cards '4 swords'")["stakes"][0]["effect"] == "penalty"


def test_replay_tells_the_whole_of_a_combat_and_the_claims_that_it_led_to(city):
    city("horror throw Cultist")
    first = city("horror round")["entry"]
    city("horror throw Werewolf --cards moon", "horror round", "horror throw Werewolf 2")
    city("horror defeat Werewolf --blow Vane", "horror end", "fate claim Vane moon", "horror throw Cultist")
    told = city(f"replay {first + 3}")
    assert told["matches"]
    assert [each["entry"] for each in told["entries"]] == list(range(first, first + 7))


def test_g6_undoing_a_throw_gives_back_the_carried_card_and_the_table(city):
    city("horror round", "horror throw Werewolf 2 --cards 'moon, 3 swords'", "horror round")
    before = city("horror show")
    city("horror throw Werewolf 3", "undo")
    assert city("horror show") == before


def test_players_can_ask_what_if_of_a_foe_whom_they_have_met(city):
    entry = city("horror throw Werewolf --cards moon", "horror defeat Werewolf --blow Vane")["entry"]
    steps = city(f"whatif {entry} 'horror defeat Werewolf --blow Mira'")["alternative"]["steps"]
    assert "Mira chooses first" in " ".join(steps)


@pytest.mark.parametrize(
    "rest",
    ["--cards sun", "14", "2 --cards moon", "--cards 'moon, world'", "2 --cards 'moon, moon'", "--ask", "0"],
)
@pytest.mark.parametrize("foe", ["Werewolf", "were"])
def test_h8_a_throw_that_is_not_made_keeps_a_lurking_horrors_name(city, foe, rest):
    result = city.run(f"horror throw {foe} {rest}")
    assert result.code in (1, 2)
    assert "Werewolf" not in result.out + result.err


def test_h8_a_horror_that_has_appeared_is_named_in_a_refusal(city):
    city("horror throw Werewolf")
    assert "Werewolf's Throw" in city.refused("horror throw Werewolf --cards sun", "G5")


@pytest.mark.parametrize("verb", ["throw Cultist", "lookup", "divine"])
def test_several_cards_with_no_count_are_answered_with_the_count_to_give(city, verb):
    cards = "--cards '2 swords, 3 swords, 4 swords'"
    assert "Give 3 as COUNT" in city.not_understood(f"horror {verb} {cards}")
    assert len(city(f"horror {verb} 3 {cards}")["cards"]) == 3


def test_h3_the_count_to_give_includes_a_carried_card_unless_it_is_for_damage(city):
    city("horror round", "horror throw Werewolf --cards moon", "horror round")
    cards = "--cards '2 swords, 3 swords'"
    assert "Give 2 as COUNT" in city.not_understood(f"horror throw Werewolf --damage {cards}")
    assert "Give 2 as COUNT" in city.not_understood("horror throw Werewolf --cards '2 swords'")
    assert "Give 3 as COUNT" in city.not_understood(f"horror throw Werewolf {cards}")
    assert city(f"horror throw Werewolf 3 {cards}")["values"] == [8, 2, 3]


@pytest.mark.parametrize(
    ("before", "between"), [([], []), (["horror round"], []), (["horror round"], ["horror end"])]
)
def test_h4_a_repeated_defeat_does_not_offer_the_same_cards_again(city, before, between):
    first = city(
        *before, "horror throw Cultist 2 --cards 'moon, 2 swords'", "horror defeat Cultist --blow Vane"
    )
    city("fate claim Vane moon", *between)
    assert "defeated already" in city.refused("horror defeat Cultist --blow Mira", "H4")
    assert f"entry {first['entry']}" in city.run("horror defeat Cultist --blow Mira").err
    assert len(city("fate list")["offers"]) == 1


@pytest.mark.parametrize(
    ("between", "options"), [("horror throw Cultist", ""), ("undo", ""), ("status", "--overrule 'his twin'")]
)
def test_h4_a_foe_is_defeated_again_after_a_throw_an_undo_or_on_the_gms_word(offer, between, options):
    assert offer(between, f"horror defeat Cultist --blow Mira {options}")["offered"]
