"""G14: what was set by a date stays on it, and a month's or a year's payment keeps its day or its festival."""

from pathlib import Path

import pytest

# A common year has 41 days. Years 4, 8 and so on have Leap Night too.
FEASTS = """
leap = 4
today = "{}"
months = [
    {{ name = "Sowing", days = 20 }},
    {{ name = "Bell Day", days = 1, intercalary = true }},
    {{ name = "Leap Night", days = 0, leap_days = 1, intercalary = true }},
    {{ name = "Reaping", days = 20 }},
]
"""
RENT = "schedule add Mira Widow 1gp --for rent --every"


def due(table, days):
    return [each["day"] for each in table(f"due {days}")["due"]]


def rents_paid(table):
    return (2000 - table("balance Mira")["balances"]["Mira"]) // 100


def feasts(table, today):
    Path("feasts.toml").write_text(FEASTS.format(today))
    table("import calendar feasts.toml")


@pytest.mark.parametrize("first", ["", "--first '5 April 1491'", "--first 'in 1 month'"])
@pytest.mark.parametrize(("corrected", "days"), [("4 March", [33, 63]), ("25 March", [12, 42])])
def test_a_months_payment_keeps_its_date(town, first, corrected, days):
    town("day label 5 March 1491", f"{RENT} month {first}", f"day label {corrected} 1491")
    assert due(town, 65) == days
    town("day next 65")
    assert rents_paid(town) == 2


def test_rent_that_was_paid_is_not_charged_again_when_the_date_goes_back(town):
    town("day label 31 March 1491", f"{RENT} month --first tomorrow", "day next", "day label 12 March 1491")
    assert due(town, 60) == [52]


def test_rent_that_a_correction_passes_over_is_paid_once(town):
    town("day label 30 March 1491", f"{RENT} month --first '1 April 1491'", "day label 10 April 1491")
    assert (rents_paid(town), due(town, 30)) == (1, [22])
    town("undo")
    assert (rents_paid(town), due(town, 30)) == (0, [3])
    town("day label 10 July 1491", "day next")
    assert (rents_paid(town), due(town, 30)) == (1, [23])


@pytest.mark.parametrize("every", ["month", "year"])
def test_a_slip_in_the_year_that_is_put_right_pays_nothing(town, every):
    town("day label 14 May 1491", f"{RENT} {every} --first '1 June 1491'")
    town("day label 14 May 1492", "day label 14 May 1491", "day next 20")
    assert rents_paid(town) == 1


@pytest.mark.parametrize("every", ["month", "year"])
@pytest.mark.parametrize(("corrected", "day"), [("9 June 1490", 6), ("7 June 1492", 8)])
def test_the_year_and_the_day_can_be_corrected_together(town, every, corrected, day):
    town("day label 8 June 1491", f"{RENT} {every} --first +6", f"day label {corrected}")
    assert (rents_paid(town), due(town, 10)) == (0, [day])


@pytest.mark.parametrize("corrected", ["5 March 1941", "5 March 1490", "5 January 1491"])
def test_a_wrong_year_or_month_neither_charges_nor_skips_any(town, corrected):
    town("day label 5 March 1491", f"{RENT} month", f"day label {corrected}")
    assert (rents_paid(town), due(town, 35)) == (0, [32])


@pytest.mark.parametrize(("wrong", "right"), [("31 January", "28 February"), ("31 March", "30 April")])
def test_a_correction_to_the_end_of_a_shorter_month_is_of_a_whole_month(town, wrong, right):
    town(f"day label {wrong} 1491", f"{RENT} month", f"day label {right} 1491")
    # The next is on the 31st of the month after.
    assert (rents_paid(town), due(town, 35)) == (0, [32])


def test_only_what_was_set_by_a_date_moves(town):
    town("day label 5 March 1491")
    town("debt add Vane Widow 1gp --due '10 March 1491'", "debt add Vane Widow 1gp --due +5")
    town("thread add ball --due '20 March 1491'", f"{RENT} 100 --first '25 March 1491'")
    town("thread add plot --due '30 March 1491' --secret", "day label 3 March 1491")
    assert due(town, 50) == [6, 8, 18, 23]
    assert [each["due"] for each in town("thread list --gm")["threads"]] == [18, 28]
    town("reveal 10", "day label 4 March 1491")
    assert due(town, 50) == [6, 7, 17, 22, 27]


def test_a_debt_comes_back_to_its_date_after_a_slip_in_the_year(town):
    town("day label 5 March 1491", "debt add Vane Widow 1gp --due '10 March 1491'")
    assert "debt 1 falls due" in town.text("day label 5 March 1492")
    town("day label 5 March 1491")
    assert due(town, 10) == [6]


def test_another_calendar_leaves_things_on_their_days(town):
    town("day label 5 March 1491", "debt add Vane Widow 1gp --due '10 March 1491'")
    feasts(town, "1 Sowing 1")
    town("day label 3 Sowing 1")
    assert due(town, 10) == [6]


@pytest.mark.parametrize(
    ("first", "days"), [("in 1 month", [29, 60, 90]), ("28 February 1491", [29, 57, 88])]
)
def test_the_end_of_january(town, first, days):
    town("day label 31 January 1491", f"{RENT} month --first '{first}'")
    assert due(town, 95) == days


@pytest.mark.parametrize("first", ["", "--first today", "--first 'in 1 year'"])
def test_a_years_payment_keeps_its_festival(town, first):
    feasts(town, "Bell Day 3")
    town(f"{RENT} year {first}")
    assert due(town, 130) == [42, 84, 125]
    town("day next 50")
    assert due(town, 80) == [84, 125]


def test_it_comes_back_to_a_festival_that_most_years_lack(town):
    feasts(town, "Leap Night 4")
    town(f"{RENT} year", "day next 100")
    assert rents_paid(town) == 2
    # In between it is 1 Reaping. Day 166 is Leap Night 8.
    assert due(town, 70) == [125, 166]
