import pytest


@pytest.fixture
def fight(city, table):
    """In round 1, the Werewolf has thrown a 4 and a 6. Vane is Kim's."""
    table("pc set Vane --player Kim", "horror round", "horror throw Werewolf 2 --cards '4 swords, 6 swords'")
    return table


@pytest.mark.parametrize(("values", "winner"), [("2 7", "Vane"), ("5 5 5", "Werewolf"), ("6 1", None)])
def test_the_highest_single_value_wins(fight, values, winner):
    assert fight(f"horror clash Vane Werewolf --values '{values}'")["winner"] == winner


def test_a_tie_waits_for_the_host(fight):
    fight.refused("horror settle Vane Werewolf --winner Vane", "H9")
    fight("horror clash Vane Werewolf --values 6")
    fight.seat("Kim").refused("horror settle Vane Werewolf --winner Vane", "G11")
    fight.not_understood("horror settle Vane Werewolf --winner Mira")
    fight("horror settle Vane Werewolf --winner Werewolf")
    assert fight("horror show")["clashes"] == [{"pc": "Vane", "foe": "Werewolf", "winner": "Werewolf"}]


def test_a_clash_meets_the_latest_throw_of_the_round_that_was_not_for_damage(fight):
    fight("horror throw Werewolf --cards Moon", "horror throw Werewolf --damage --cards '2 swords'")
    assert fight("horror clash Vane Werewolf --values 9")["against"] == [10]
    fight("horror round")
    fight.refused("horror clash Vane Werewolf --values 9", "H9")
    fight("horror throw Werewolf")
    assert fight("horror clash Vane Werewolf --values 9")["against"] == [8]


def test_a_player_throws_once_for_their_own_pc_and_types_no_values(fight):
    kim = fight.seat("Kim")
    kim.refused("horror clash Mira Werewolf", "G11")
    kim.refused("horror clash Vane Werewolf --values 10", "G11")
    assert len(kim("horror clash Vane Werewolf 3")["values"]) == 3
    kim.refused("horror clash Vane Werewolf 3", "H9")


def test_only_a_reward_throws_above_ten_and_only_once(fight):
    fight.refused("horror clash Vane Werewolf --values 27", "H9")
    fight("fate grant Vane Sun", "fate use Vane", "horror clash Vane Werewolf --values 12")
    fight("horror throw Werewolf")
    fight.refused("horror clash Vane Werewolf --values 12", "H9")


@pytest.mark.parametrize("rest", ["--values 0", "--values 'two'", "3 --values '1 2'", "0", "11"])
def test_values_that_cannot_be_thrown_are_not_understood(fight, rest):
    fight.not_understood(f"horror clash Vane Werewolf {rest}")


def test_a_heart_card_in_the_throw_loses_the_clash_under_that_house_rule(fight):
    fight("house set tarot.heart_card loses", "pc set Vane --heart '4 of swords'")
    assert fight("horror clash Vane Werewolf --values 10")["winner"] == "Werewolf"
    assert fight("horror clash Mira Werewolf --values 10")["winner"] == "Mira"


def test_a_defeated_foe_who_throws_again_draws_a_warning(fight):
    fight("horror defeat Werewolf --blow Vane")
    assert "warnings" not in fight("horror throw Cultist")
    assert "has been defeated" in fight("horror throw Werewolf")["warnings"][0]


def test_a_card_leaves_the_case_from_the_stock_or_the_table(fight):
    fight("horror add '4 of cups'")
    assert fight("horror remove 'Judgement, 4 of swords'")["size"] == 12
    shown = fight("horror show")
    assert shown["table"] == ["6 of Swords"] and "Judgement" not in shown["deck"]
    fight.refused("horror throw Werewolf --cards Judgement", "G5")
    fight("undo")
    assert fight("horror show")["table"] == ["4 of Swords", "6 of Swords"]


def test_a_card_stays_if_it_is_carried_or_the_last_of_its_value(fight):
    assert "would lack 7" in fight.refused("horror remove 7 of swords", "H1")
    fight("horror throw Werewolf --cards Moon")
    fight.refused("horror remove Moon", "H3")
    fight.refused("horror remove Sun", "G5")


def test_a_trigger_that_loses_its_card_is_pointed_out(fight):
    fight("horror trigger World 'It howls.'")
    assert "Trigger 1 cannot fire without The World" in fight.text("horror remove World")


def test_a_reward_is_applied_when_its_card_is_used_and_its_bonus_counts_once(fight, city, tmp_path):
    rows = "card,reward,applies\nThe Sun,A sure hand,take +4 on next clash roll; gain 1 counter Calm\n"
    (tmp_path / "rewards.csv").write_text(rows, "utf-8")
    city("import table rewards.csv --name horror-rewards")
    assert not fight("fate grant Vane Sun", "pc show Vane").get("counters")
    assert fight("fate use Vane", "pc show Vane")["counters"] == {"Calm": 1}
    assert fight("horror clash Vane Werewolf --values 3")["winner"] == "Vane"
    fight("horror throw Werewolf --cards '6 swords'")
    assert fight("horror clash Vane Werewolf --values 3")["winner"] == "Werewolf"


def test_a_barred_pc_is_offered_no_clash(fight):
    fight("effect apply 'bar clash until they wake' --to Vane")
    fight.refused("horror clash Vane Werewolf", "G17")
    assert fight.seat("Kim").moves() == []
