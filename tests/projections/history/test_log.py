import pytest
from freezegun import freeze_time


def numbers(campaign, options):
    return [each["entry"] for each in campaign(f"log {options}")["entries"]]


def test_each_filter_chooses_its_entries(played):
    expected = {
        "--character Mira": [4, 8, 12, 13],
        "--character Vane --character Mira": [12, 13],
        "--character Warden": [5, 14, 15, 16],
        "--kind pay": [7, 8, 12, 18],
        "--kind persuasion.resolve": [16],
        "--session 1": [6, 7, 8, 9],
        "--day 2-5 --kind pay": [12, 18],
        "--text rOPe": [7, 12, 18],
        "--text %": [],
        "--author BO": [18],
        "--last 2": [17, 18],
        "--kind pay --at session:1": [7, 8],
    }
    assert {options: numbers(played, options) for options in expected} == expected


def test_a_filter_that_cannot_be_read_says_why(played):
    assert "rising range" in played.not_understood("log --day 5-2")
    assert "not a real date" in played.not_understood("log --date 2026-02-30")
    assert "Did you mean pay" in played.not_understood("log --kind pai")


@pytest.mark.parametrize(
    ("period", "found"), [("2020-03-14", [2]), ("2020", [2, 3]), ("2020-04..2020-06", [3])]
)
def test_a_date_is_a_day_a_year_or_a_range(campaign, period, found):
    for date in ("2020-03-14", "2020-06-20"):
        with freeze_time(f"{date} 12:00"):
            campaign("day next")
    assert numbers(campaign, f"--date {period}") == found


def test_a_party_sees_its_own_entries(campaign):
    campaign(
        "party add Scouts", "pc add Ilse --party Scouts --purse 1gp", "pc add Vane", "pay Ilse world 1sp"
    )
    assert numbers(campaign, "--party Scouts") == [3, 5]


def test_only_the_gm_finds_a_secret(played):
    assert numbers(played, "--text smuggler") == []
    assert numbers(played, "--text smuggler --gm") == [17]


def test_the_gm_is_told_a_face_down_card_in_an_entry_that_did_not_draw_it(campaign):
    campaign("pc add Vane", "pc add Mira", "deck new main", "deck draw main --to Vane --face-down --cards QH")
    campaign("deck pass main --from Vane --to Mira")
    assert "QH" in campaign("log -n 1 --gm")["entries"][0]["text"]
    assert "QH" not in campaign("log -n 1")["entries"][0]["text"]


def test_an_undo_that_is_yet_to_come_is_not_marked(played):
    assert played("log -n 1 --at 12")["entries"][0]["undone"] is False
    assert played("log -n 2 --at 13")["entries"][0]["undone_by"] == 13


def test_a_balance_can_be_asked_as_of_any_moment(played):
    assert played("balance Vane Mira --at 12")["balances"] == {"Vane": 200, "Mira": 1500}
    assert played("balance Vane --at day:1")["balances"] == {"Vane": 900}
    assert played("balance")["balances"] == {"Vane": 700, "Mira": 800, "world": -1500}
