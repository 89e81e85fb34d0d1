import datetime
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.world.almanac import GREGORIAN
from ledger.world.reckoning import Date, Month, Reckoning

MONTHS = [
    {"name": "Thaw", "numericRepresentation": 1, "numberOfDays": 30, "numberOfLeapYearDays": 30},
    {
        "name": "Leap Feast",
        "numericRepresentation": -1,
        "numberOfDays": 0,
        "numberOfLeapYearDays": 1,
        "intercalary": True,
    },
    {"name": "Frost", "numericRepresentation": 2, "numberOfDays": 20, "numberOfLeapYearDays": 20},
]
LEAP, YEAR = {"rule": "custom", "customMod": 4}, {"postfix": " VR"}
NEW = {
    "name": "Vale",
    "months": MONTHS,
    "leapYear": LEAP,
    "year": YEAR,
    "currentDate": {"year": 8, "month": 0, "day": 29},
}
OLD = {
    "monthSettings": MONTHS,
    "leapYearSettings": LEAP,
    "yearSettings": YEAR,
    "currentDate": {"year": 8, "month": 1, "day": 30},
}
TOML = """leap = 4
era = "VR"
today = "30 Thaw 8"
months = [{name="Thaw", days=30}, {name="Leap Feast", days=0, leap_days=1, intercalary=true}, {name="Frost", days=20}]
"""
FORMS = {
    "preset.json": json.dumps({"calendar": NEW}),
    "export.json": json.dumps({"exportVersion": 2, "calendars": [NEW]}),
    "old.json": json.dumps(OLD),
    "vale.toml": TOML,
}


@pytest.fixture
def vale(campaign):
    Path("vale.toml").write_text(TOML)
    campaign("import calendar vale.toml")
    return campaign


def as_date(day):
    return Date(day.year, GREGORIAN.months[day.month - 1].name, day.day)


@given(st.dates(), st.dates())
def test_gregorian_days_are_counted_as_the_standard_library_counts_them(start, end):
    assert GREGORIAN.after(as_date(start), (end - start).days) == as_date(end)


def test_the_leap_day_of_2000_is_there_and_that_of_1900_is_not():
    for year in (1900, 2000):
        expected = datetime.date(year, 2, 28) + datetime.timedelta(1)
        assert GREGORIAN.after(Date(year, "February", 28), 1) == as_date(expected)


def test_days_run_unbroken_through_year_zero():
    tiny = Reckoning("Tiny", (Month("A", 1, 2), Month("B", 1, 1, first_day=5)), leap=2)
    assert [tiny.after(Date(-1, "A", 1), days) for days in range(6)] == [
        (-1, "A", 1), (-1, "B", 5), (0, "A", 1), (0, "A", 2), (0, "B", 5), (1, "A", 1),
    ]  # fmt: skip


@pytest.mark.parametrize("name", FORMS)
def test_g3_an_intercalary_leap_day_comes_only_in_leap_years(campaign, name):
    Path(name).write_text(FORMS[name])
    assert campaign(f"import calendar {name}")["date_text"] == "30 Thaw 8 VR"
    assert campaign("day next")["date"] == {"year": 8, "month": "Leap Feast", "day": 1}
    assert campaign("day next 51")["date"] == {"year": 9, "month": "Frost", "day": 1}


@pytest.mark.parametrize("typed", ["3 frost 12", "Frost 3rd, 12 VR", "the 3rd of Fro 12", "0012-02-03"])
def test_a_date_is_read_as_people_write_it(vale, typed):
    assert vale(f"day label '{typed}'")["date"] == {"year": 12, "month": "Frost", "day": 3}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Leap Feast 9", "no Leap Feast in the year 9"),
        ("21 Frost 9", "from 1 to 20"),
        ("3 Forst 9", "Did you mean Frost?"),
        ("Frost 9", "day, month and year"),
        ("1/2/9", "day, month and year"),
    ],
)
def test_a_date_that_the_calendar_lacks_is_refused(vale, typed, cause):
    assert cause in vale.not_understood(f"day label '{typed}'")


def test_the_date_is_shown_wherever_the_day_is_and_as_of_any_entry(campaign):
    assert campaign("day show")["date"] is None
    campaign("day label 28 February 2024")
    assert "29 February 2024" in campaign.text("day next")
    assert "29 February 2024" in campaign.text("status")
    assert campaign.text("day show") == "It is day 2: 29 February 2024.\n"
    assert campaign("day show --at 2")["date_text"] == "28 February 2024"


def test_g6_a_label_can_be_undone_after_days_have_passed(vale):
    labelled = vale("day label 1 Frost 100")["entry"]
    vale("day next", f"undo {labelled}")
    assert vale("day show")["date_text"] == "Leap Feast 8 VR"


def test_importing_a_calendar_again_keeps_todays_date(vale):
    assert vale("day next 3", "import calendar vale.toml")["date_text"] == "2 Frost 8 VR"


def test_gelgelim_ends_its_year_with_a_thirteenth_month(campaign):
    assert campaign("import calendar Gelgelim")["months"] == 13
    campaign("day label 28 Twelfth Moon 40")
    assert campaign("day next")["date_text"] == "1 Equivocation 40"
    assert campaign("day next 28")["date_text"] == "1 First Moon 41"
    assert "house defaults" in campaign.text("day calendar")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("c.json", json.dumps({"calendars": [NEW, NEW | {"name": "Hill"}]}), "Vale and Hill"),
        ("c.json", '{"cards": []}', "no `months`"),
        ("c.json", '{"months": [{"name": "A"}]}', "`months 1 numberOfDays`: It is missing"),
        ("c.toml", TOML.replace("leap = 4", ""), "no year is a leap year"),
        ("c.toml", TOML.replace("Frost", "thaw"), "Two months are called"),
        ("c.toml", 'months = [{name="A", days=0}]', "at least one day"),
        ("c.toml", 'months = [{name="A", length=3}]', "`months 1 length`: There is no such field"),
    ],
)
def test_a_file_that_is_no_calendar_says_why(campaign, name, text, cause):
    Path(name).write_text(text)
    assert cause in campaign.not_understood(f"import calendar {name}")


@pytest.mark.parametrize(
    ("leap", "year", "tomorrow"),
    [
        (LEAP | {"startingYear": 1}, 9, "Leap Feast 9 VR"),
        (LEAP | {"startingYear": 1}, 8, "1 Frost 8 VR"),
        (LEAP | {"startingYear": 1}, -3, "Leap Feast -3 VR"),
        ({"rule": "gregorian", "startingYear": 2}, 102, "1 Frost 102 VR"),
        ({"rule": "gregorian", "startingYear": 2}, 402, "Leap Feast 402 VR"),
        ({"rule": "custom", "customMod": -1}, 8, "1 Frost 8 VR"),
    ],
)
def test_leap_years_are_counted_from_the_starting_year(campaign, leap, year, tomorrow):
    calendar = NEW | {"leapYear": leap, "currentDate": {"year": year, "month": 0, "day": 29}}
    Path("c.json").write_text(json.dumps(calendar))
    assert campaign("import calendar c.json", "day next")["date_text"] == tomorrow
