import pytest
from freezegun import freeze_time

AGAIN = "persuade record Vane Warden --won"


@pytest.fixture
def lose(town):
    return lambda cards, options="": town(
        f"persuade record Vane Warden --lost --undefeated '{cards}' {options}"
    )["consequences"]


def test_p11_number_hearts_make_one_grudge_that_ends_when_its_days_have_passed(town, lose):
    assert [(each["kind"], each["days"]) for each in lose("2H 10H")] == [("grudge", 12)]
    assert town("day next 11", "consequence list")["consequences"][0]["ends_on"] == 13
    town.refused(AGAIN, "P12")
    town("day next", AGAIN)


def test_p11_each_diamond_is_a_debt_of_the_day_rate_doubled_by_its_value(lose):
    assert [each["amount"] for each in lose("4D JD QD KD AD")] == [
        50 * times for times in (16, 2048, 4096, 8192, 16384)
    ]


def test_p11_a_debt_is_paid_to_the_npc(town, lose):
    lose("4D")
    assert town("consequence pay 1", "balance")["balances"]["Warden"] == 800


def test_p11_a_refused_debt_becomes_its_heart_on_its_own_from_that_day(town, lose):
    lose("4D 9H QD")
    town("day next 2", "consequence refuse 1", "consequence refuse 3")
    first, second, third = town("consequence list")["consequences"]
    assert (first["ends_on"], second["ends_on"]) == (7, 10)
    assert (third["kind"], third["card"]) == ("story", "QH")


@pytest.mark.parametrize(
    ("dice", "extra_fighters"),
    [("4 9 6", []), ("3 9 6", [0]), ("9 4 10", [0]), ("3 8 6", [1]), ("1 1 1", [2])],
)
def test_p11_a_fighter_rolls_under_each_club_in_drawing_order(town, lose, dice, extra_fighters):
    town("npc set Warden --skill combatant=1")
    assert [each["extra_fighters"] for each in lose("4C 9C 6C", f"--dice '{dice}'")] == extra_fighters


def test_p11_someone_who_cannot_fight_finds_one_gang(lose):
    assert [(each["kind"], each["people"]) for each in lose("4C 9C")] == [("gang", 13)]


def test_p11_each_court_and_ace_of_hearts_and_clubs_has_its_story_event(lose):
    words = {
        "JH": "impostors",
        "QH": "brigands",
        "KH": "morale",
        "AH": "enemies",
        "JC": "lodgings",
        "QC": "faction",
        "KC": "abduct",
        "AC": "all that they have",
    }
    found = lose(" ".join(words))
    assert [each["card"] for each in found] == list(words)
    assert all(each["kind"] == "story" and words[each["card"]] in each["text"] for each in found)


def test_p11_spades_and_jokers_have_no_consequence(lose):
    assert lose("2S KS AS JK") == []


def test_p12_even_a_win_bars_every_pc_from_everyone_addressed_until_a_new_day(town):
    town("pc add Mira", "npc add Judge", "npc add Baker", "persuade start Vane Warden Judge --cards JK")
    town.refused("persuade start Mira Judge", "P12")
    town.refused("persuade start Mira Baker Warden", "P12")
    town("persuade start Mira Baker --cards JK", "day next", "persuade start Mira Judge Warden --cards JK")


@pytest.mark.parametrize("order", [("day next", "consequence done 1"), ("consequence done 1", "day next")])
def test_p12_the_consequence_and_the_new_day_may_come_in_either_order(town, lose, order):
    lose("JC")
    for command in order:
        town.refused(AGAIN, "P12")
        town(command)
    town(AGAIN)


def test_p12_an_attempts_day_is_the_day_on_which_it_ends(town, played):
    played("2H", "3H")
    town("day next 5", "persuade resolve")
    town.refused(AGAIN, "P12")
    town("day next", AGAIN)


def test_g4_the_gm_can_overrule_the_wait_and_the_debt_still_binds(town, lose):
    lose("2D")
    assert town(f"{AGAIN} --overrule disguised")["overruled"] == ["P12"]
    town("day next")
    assert "consequence pay 1" in town.refused(AGAIN, "P12")


def test_g3_moving_the_wall_clock_changes_no_ruling(town, played):
    with freeze_time("2026-03-14 23:59") as clock:
        played("3H", "2C")
        clock.move_to("2026-03-15 00:01")
        town("persuade resolve")
        before = town.refused(AGAIN, "P12"), town("consequence list")
        for moment in ("2036-01-01", "1999-12-31"):
            clock.move_to(moment)
            assert (town.refused(AGAIN, "P12"), town("consequence list")) == before
        town("day next 3", AGAIN)
