import pytest


@pytest.fixture
def northmen(town):
    town("party add Northmen", "pc add Ulf --skill orator=1 --party Northmen", "npc add Baker")


def test_g7_a_party_plays_one_attempt_at_a_time(town, deal):
    town("pc add Mira", "npc add Baker")
    deal("9H", "JH")
    assert "persuade abandon" in town.refused("persuade start Mira Baker", "G7")


def test_g7_two_parties_play_side_by_side_from_decks_of_their_own(town, deal, northmen):
    deal("9H", "JH")
    started = town("persuade start Ulf Baker --cards '9H | JH'")
    assert started["next"] == ["campaign persuade play CARD --party Northmen"]
    assert [each["pc"] for each in town("status")["in_progress"]] == ["Vane", "Ulf"]
    assert "--party" in town.not_understood("persuade play JH")
    assert town("persuade play JH --party Northmen", "persuade resolve --party Northmen")["status"] == "won"
    assert town("persuade show")["pc"] == "Vane"


def test_g7_the_wait_and_the_day_rate_are_each_partys_own(town, northmen):
    town(
        "place add Fjord --day-rate 1sp",
        "place enter Fjord --party Northmen",
        "persuade record Vane Warden --won",
    )
    assert town("persuade record Ulf Warden --lost --undefeated 2D")["consequences"][0]["amount"] == 40
    town("day next", "persuade record Vane Warden --won")
    town.refused("persuade record Ulf Warden --won", "P12")


def test_g8_a_recorded_attempt_is_marked_declared_and_pays_its_bribes(town):
    recorded = town("persuade record Vane Warden --lost --undefeated 3H --paid 2gp")
    assert town(f"show {recorded['entry']}")["declared"]
    assert town("consequence list")["consequences"][0]["declared"]
    assert town("balance")["balances"]["Warden"] == 200


def test_g8_a_record_must_be_possible(town):
    for flags in ("", "--won --lost", "--won --undefeated 2H", "--lost --undefeated 1H"):
        town.not_understood(f"persuade record Vane Warden {flags}")
    town.refused("persuade record Vane Warden --lost --undefeated '2H 2H'", "G5")
    town.refused("persuade record Vane Warden --won --paid 11gp", "G2")


def test_g8_a_record_leaves_an_attempt_on_someone_else_in_progress(town, played):
    town("npc add Baker")
    played("2H", "3H")
    town.refused("persuade record Vane Warden --won", "G7")
    town("persuade record Vane Baker --won")
    assert "Vane persuades Warden" in town.text("persuade resolve")


def test_g9_an_abandoned_attempt_costs_nothing_but_counts_for_the_wait(town, played):
    played("9D KH", "7D 2C")
    town("persuade raise 7D --by 2")
    town.not_understood("persuade abandon --why ' '")
    ended = town("persuade abandon --why 'a dragon landed'")
    assert (ended["status"], ended["consequences"]) == ("abandoned", [])
    assert town("balance")["balances"]["Vane"] == 1000
    town.refused("persuade resolve", "P1")
    town.refused("persuade start Vane Warden", "P12")


def test_g9_an_attempt_stays_open_across_game_sessions(town, deal):
    town("session start")
    deal("9H", "JH")
    town("session end", "day next", "session start", "persuade play")
    assert town("persuade resolve")["status"] == "won"


def test_g10_the_retired_take_no_part_until_they_return(town):
    town("pc add Mira", "pc retire Mira")
    town.refused("persuade start Mira Warden", "G10")
    town.refused("persuade start Vane Warden --with Mira", "G10")
    town("pc return Mira", "npc retire Warden")
    town.refused("persuade start Mira Warden", "G10")


def test_g10_an_open_attempt_is_a_loose_end(town, deal):
    entry = deal("9H", "JH")["entry"]
    assert any(f"entry {entry}" in end for end in town("pc retire Vane")["loose_ends"])


def test_nobody_is_named_twice(town):
    for people in ("Warden Warden", "Warden --with Warden", "Warden --with Vane"):
        assert "named twice" in town.not_understood(f"persuade start Vane {people}")
