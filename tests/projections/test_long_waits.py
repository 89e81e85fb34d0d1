"""G3: what falls due while several days pass belongs to its own day, in every answer."""

import csv
import json
import re
from pathlib import Path

import pytest


@pytest.fixture
def waited(campaign):
    """Wages of 1gp on days 11, 21 ... 91. Rent of 2gp on day 31, which Vane misses on days 61 and 91."""
    campaign(
        "account add Fund --purse 100gp",
        "pc add Vane --purse 3gp",
        "schedule add Fund world 1gp --every 10 --for wages",
        "schedule add Vane Fund 2gp --every 30 --for rent",
        "session start",
        "day next 90",
    )
    return campaign


def story(campaign, filters=""):
    return " ".join(row["text"] for row in campaign(f"report recap {filters}")["story"])


@pytest.mark.parametrize(
    ("day", "fund", "vane"), [(10, 100, 3), (11, 99, 3), (31, 99, 1), (45, 98, 1), (91, 93, 1)]
)
def test_purses_at_a_day_in_the_wait(waited, day, fund, vane):
    expected = {"Fund": fund * 100, "Vane": vane * 100}
    assert waited(f"balance Fund Vane --at day:{day}")["balances"] == expected
    status = waited(f"status --at day:{day} --gm")
    assert (status["day"], status["balances"]) == (day, expected)
    assert waited(f"report statement Fund --at day:{day}")["closing"] == fund * 100


def test_debts_and_what_is_coming_at_a_day_in_the_wait(waited):
    debts = (waited(f"debt list --at day:{day}")["debts"] for day in (60, 61, 90, 91))
    assert [[each["amount"] for each in then] for then in debts] == [[], [200], [200], [400]]
    assert [each["day"] for each in waited("due 16 --at day:45")["due"]] == [51, 61, 61]
    assert [each["day"] for each in waited("report debts --day 50-70")["debts"]] == [61]


def test_the_gms_view_of_a_day_in_the_wait_has_it_too(waited):
    waited("undo", "npc add Shade --secret", "day next 90")
    assert waited("status --at day:45 --gm")["balances"]["Fund"] == 9800


def test_filters_choose_each_payment_by_its_day_and_its_sides(waited):
    assert waited("report spending --day 20-45")["spending"] == 300
    rows = waited("report statement Fund --day 20-45")["postings"]
    assert [(row["day"], row["balance"]) for row in rows] == [(21, 9800), (31, 9700), (31, 9900), (41, 9800)]
    assert [row["amount"] for row in waited("report statement Fund --character Vane")["postings"]] == [200]
    assert [each["entry"] for each in waited("log --day 21")["entries"]] == [7]
    assert waited("log --day 22")["entries"] == []


def test_a_late_entry_takes_its_place_among_them(waited):
    waited("pay Fund world 50gp --happened day:25")
    rows = waited("report statement Fund --day 20-31")["postings"]
    assert [(row["day"], row["balance"]) for row in rows] == [(21, 9800), (25, 4800), (31, 4700), (31, 4900)]
    assert waited("report statement Fund --day 25")["closing"] == 4800


def test_sql_the_export_and_the_chart_date_them(waited):
    days = list(range(11, 92, 10))
    query = "sql \"select day from payments where purpose = 'wages' and live\""
    assert [row["day"] for row in waited(query)["rows"]] == days
    assert [row["day"] for row in waited(f"{query} --at day:45")["rows"]] == days[:4]
    waited("export money m.csv --at day:45", "chronicle c.html")
    rows = csv.DictReader(Path("m.csv").read_text("utf-8-sig").splitlines())
    assert [int(row["day"]) for row in rows if row["for"] == "wages"] == days[:4]
    charts = [json.loads(each) for each in re.findall(r'"points":(\[\[.*?]])', Path("c.html").read_text())]
    assert [point[0] for point in charts[1]] == [1, *days]


def test_the_recap_counts_all_that_fell_due(waited):
    assert "1gp for wages, 9 times." in story(waited)
    assert "Vane cannot pay Fund 2gp for rent, and owes it, 2 times." in story(waited)
    assert (
        story(waited, "--day 20-45") == "Fund pays world 1gp for wages, 3 times. Vane pays Fund 2gp for rent."
    )
    assert waited("report recap --day 20-45")["open"] == []
    assert "wages, 4 times" in story(waited, "--at day:45")
    assert waited("report recap --at day:45")["last_day"] == 45


def test_a_journeys_days_are_counted_too(waited):
    waited("crawl start", "crawl step --days 70")
    assert "wages, 7 times" in story(waited, "--day 92-161")
    assert waited("balance Fund --at day:125")["balances"] == {"Fund": 9000}


def test_one_undo_takes_the_whole_wait_back(waited):
    waited("undo", "day next 25")
    assert waited("balance Fund --at day:15")["balances"] == {"Fund": 9900}
    assert waited("report spending --day 1-91")["spending"] == 200


def test_a_fork_has_only_whole_entries(waited):
    assert waited("fork side --at day:45")["entry"] == 7


def test_the_recap_tells_the_amount_that_an_amendment_corrected(campaign):
    campaign("pc add Vane --purse 5gp", "session start", "amend 2 --amount 50gp", "session end")
    campaign("amend 2 --amount 7gp")
    assert (
        story(campaign, "1")
        == "A correction to day 1: Vane starts with 50gp. (This was corrected again later.)"
    )
