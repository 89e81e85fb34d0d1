"""G20: an edited command file records nothing twice."""

from pathlib import Path

import pytest

WAGES = "pay world Vane 10gp --for wages"


@pytest.fixture
def ran(campaign):
    def run(*lines):
        campaign("pc add Vane")
        write(*lines)
        campaign("run evening.txt")
        return campaign

    return run


def write(*lines):
    Path("evening.txt").write_text("\n".join(lines))


def purse(campaign):
    return campaign("balance Vane")["balances"]["Vane"]


def test_it_says_which_lines_were_run_and_runs_only_the_rest(ran):
    campaign = ran("note Teh toll", WAGES, "day next")
    write("note The toll", "# paid at the gate", "pay  world vane 10GP --for=wages", "day next", WAGES)
    said = campaign.not_understood("run evening.txt")
    assert "lines 3 and 4, as entries 4 and 5" in said
    assert "--new to run only lines 1 and 5" in said
    campaign("run evening.txt --new")
    assert (purse(campaign), campaign("day")["day"]) == (2000, 2)
    write("note The tolls", WAGES, "day next", WAGES)
    assert "--new to run only line 1." in campaign.not_understood("run evening.txt")


def test_a_mended_purpose_is_the_same_payment(ran):
    campaign = ran("pay world Vane 10gp --for wagse")
    write(WAGES)
    for flag in ("", "--new"):
        assert "nothing else" in campaign.not_understood(f"run evening.txt {flag}")
    campaign("run evening.txt --again")
    assert purse(campaign) == 2000


def test_a_mended_amount_is_not_paid_on_top_of_the_wrong_one(ran):
    campaign = ran("pay world Vane 100gp --for wages", "note Payday")
    write(WAGES, "note Payday")
    assert "entry 3, which still stands" in campaign.not_understood("run evening.txt --new")
    campaign("undo 3", "run evening.txt --new")
    assert purse(campaign) == 1000


def test_a_line_whose_entry_was_undone_is_run_again(ran):
    campaign = ran(WAGES, "note Teh toll")
    write(WAGES, "note The toll")
    campaign("undo 4", "undo 3", "run evening.txt")
    assert purse(campaign) == 1000


def test_next_weeks_file_may_share_its_routine(ran):
    campaign = ran("session start", "day next", "note Arrival", WAGES, "session end")
    write("session start", "day next", "note Departure", "pay Vane world 3gp", "session end")
    campaign("run evening.txt")
    assert purse(campaign) == 700


@pytest.mark.parametrize("purpose", ["'wages, week 2'", "salvage"])
def test_the_same_sum_for_something_else_is_a_new_payment(ran, purpose):
    campaign = ran("pay world Vane 10gp --for 'wages, week 1'")
    write(f"pay world Vane 10gp --for {purpose}")
    campaign("run evening.txt")
    assert purse(campaign) == 2000


def test_a_mended_secret_is_not_recorded_beside_the_wrong_one(ran):
    campaign = ran(WAGES, "item add Vial --count 2 --secret")
    write(WAGES, "item add Vial --count 3 --secret")
    assert "entry 4, which still stands" in campaign.not_understood("run evening.txt --new")
