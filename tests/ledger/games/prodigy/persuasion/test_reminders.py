import pytest


@pytest.fixture
def grudge(town, table):
    """The Warden, of the Watch, bears a grudge until day 4."""
    table("npc add Guard", "npc add Baker", "faction new Watch --npc")
    table("faction garrison Warden Guard --faction Watch")
    assert "grudges" not in table("persuade record Vane Warden --lost --undefeated 3H")
    return table


@pytest.mark.parametrize(
    "dealing",
    ["pay Vane Warden 1gp", "pay Vane Watch 1gp", "persuade start Vane Guard", "persuade weigh Vane Guard"],
)
def test_a_grudge_is_brought_up_in_dealings_with_its_bearer_and_their_faction(grudge, dealing):
    assert grudge(dealing)["grudges"] == [{"id": 1, "npc": "Warden", "ends_on": 4}]


def test_a_grudge_is_not_brought_up_with_others_or_once_it_is_over(grudge):
    grudge("party add Others", "pc add Oto --party Others --purse 1gp")
    for command in ("pay Vane Baker 1gp", "pay Oto Warden 1gp", "pay Warden Guard 1gp"):
        assert "grudges" not in grudge(command)
    assert "grudges" not in grudge("day next 3", "pay Vane Warden 1gp")


def test_a_hand_too_small_to_win_is_warned_of_before_the_deal(town, table):
    table("npc set Warden --skill ascetic=2", "pc set Vane --skill orator=1")
    assert "draws 1 card against 2" in table("persuade weigh Vane Warden")["warnings"][0]
    assert table.text("persuade start Vane Warden --cards '2H 3H | 4H'").startswith("Warning")
    assert "warnings" not in table("pc set Vane --skill orator=2", "persuade weigh Vane Warden")


@pytest.mark.parametrize(
    ("diamonds", "purse", "paid"), [("set", 1000, 50), ("played", 1000, 100), ("played", 70, 50)]
)
def test_an_idle_diamond_is_paid_for_only_under_the_house_rule_and_within_the_purse(
    town, played, diamonds, purse, paid
):
    town(f"house set persuasion.diamonds {diamonds}")
    if purse < 1000:
        town(f"pay Vane world {1000 - purse}cp")
    played("9H 5D", "2D 7D")
    resolved = town("persuade resolve")
    assert (resolved["undefeated"], resolved["paid"]) == (["9H"], paid)


def test_p7_weighing_an_attempt_warns_that_the_place_has_no_day_rate(table):
    table("pc add Vane --skill orator=2", "npc add Warden", "place add Quay")
    assert "place set Quay --day-rate" in table("persuade weigh Vane Warden")["warnings"][0]
    assert "warnings" not in table("place set Quay --day-rate 5sp", "persuade weigh Vane Warden")
