"""G14: what falls due as days pass."""

from pathlib import Path

import pytest

from ledger.engine.loading import Loader


def fell(table, days):
    return [(each["kind"], each["day"]) for each in table(f"day next {days}")["due"]]


def test_all_that_falls_due_on_the_way_is_told_in_order(town):
    town(
        "schedule add Vane Widow 2gp --every 7",
        "thread add Bell --due day:10",
        "debt add Mira Vane 1gp --due +2",
    )
    assert fell(town, 21) == [("debt", 3), ("payment", 8), ("thread", 10), ("payment", 15), ("debt", 22)]
    assert town("balance")["balances"]["Vane"] == 100
    assert town("debt list Widow")["debts"][0].items() >= {"amount": 200, "day": 22}.items()
    assert fell(town, 6) == []


def test_wages_that_come_first_pay_the_rent(town):
    town("schedule add Vane Widow 9gp --every 7", "schedule add world Vane 4gp --every 5")
    assert fell(town, 7) == [("payment", 6), ("payment", 8)]


def test_no_overrule_makes_a_scheduled_payment_overdraw(town):
    town("schedule add Vane Widow 9gp --every 1", "day next --overrule anyway")
    assert town("balance")["balances"]["Vane"] == 500


def test_what_is_over_does_not_fall_due(town):
    town(
        "schedule add Vane Widow 2gp --every 2",
        "thread add 'The bell' --due +2",
        "debt add Mira Vane 1gp --due +2",
    )
    town("schedule stop 1", "thread close bell", "debt pay 1")
    assert fell(town, 5) == []
    town.refused("schedule stop 1", "G14")
    town.refused("thread close 1", "G14")


def test_a_first_payment_today_is_made_at_once(town):
    assert town("schedule add Vane Widow 2gp --every week --first today")["due"] == 8
    assert town("balance")["balances"]["Vane"] == 300
    assert fell(town, 7) == [("payment", 8)]


def test_a_monthly_payment_keeps_its_day_or_takes_the_last_of_a_short_month(town):
    town("day label 31 January 2024", "schedule add world Vane 1gp --every month")
    # 29 February, 31 March and 30 April.
    assert [day for _, day in fell(town, 95)] == [30, 61, 91]


def test_weeks_and_months_are_the_calendars_own_and_a_festival_is_no_month(town):
    months = '[{name="Frost", days=30}, {name="Feast", days=1, intercalary=true}, {name="Thaw", days=30}]'
    Path("own.toml").write_text(f'week = 10\ntoday = "1 Frost 5"\nmonths = {months}')
    town("import calendar own.toml")
    assert [
        town(f"schedule add world Vane 1gp --every {each}")["due"] for each in ("week", "month", "year")
    ] == [11, 32, 62]


@pytest.mark.parametrize(
    ("typed", "day"),
    [("day:9", 9), ("+3", 4), ("tomorrow", 2), ("in 2 weeks", 15), ("in 1 month", 32), ("2 April 1492", 33)],
)
def test_a_due_day_is_read_as_people_say_it(town, typed, day):
    town("day label 1 March 1492", f"thread add Bell --due '{typed}'")
    assert town("thread list")["threads"][0]["due"] == day


def test_days_pass_in_a_journey_as_they_do_anywhere(town):
    town("schedule add Vane Widow 1gp --every 1", "crawl start", "crawl end --days 2")
    assert town("balance")["balances"]["Vane"] == 300


def test_undoing_the_days_takes_back_all_that_fell_due(town):
    added = town("schedule add Vane Widow 2gp --every 7")["entry"]
    before = town("status")
    town("day next 21")
    town.refused(f"undo {added}", "G6")
    town("undo")
    assert all(
        town("status").get(key, []) == before.get(key, []) for key in ("day", "due", "debts", "balances")
    )
    assert fell(town, 7) == [("payment", 8)]


def test_a_day_with_nothing_due_depends_on_nothing(town):
    added = town("thread add Bell --due day:10")["entry"]
    town("day next", f"undo {added}")
    assert fell(town, 10) == []


def test_payments_missed_through_a_stop_that_is_undone_are_made_up(town):
    stopped = town("schedule add Mira Widow 2gp --every 7", "schedule stop 1")["entry"]
    town("day next 15", f"undo {stopped}")
    had, wait = town("balance")["balances"]["Mira"], town("day next 3")
    assert [(each["day"], each["was_due"]) for each in wait["due"]] == [(17, 8), (17, 15)]
    assert "Day 17: Mira pays Widow 2gp, due since day 8." in town.text(f"show {wait['entry']}")
    assert [town(f"balance --at day:{day}")["balances"]["Mira"] for day in (16, 17)] == [had, had - 400]
    spent = [town(f"report statement Mira --day {days}")["spending"] for days in ("2-16", "17")]
    assert spent == [0, 400]


def test_too_many_payments_at_once_are_refused_with_the_days_that_can_pass(town, monkeypatch):
    town("schedule add world Vane 1cp --every 1")
    assert "at most 2,000 days" in town.not_understood("day next 90000000")
    monkeypatch.setattr("ledger.play.days.MOST_HAPPENINGS", 20)
    assert "at most 20 days" in town.not_understood("day next 21")
    assert len(fell(town, 20)) == 20


def test_status_shows_what_is_overdue_or_near_and_looking_ahead_shows_each_payment(town):
    town("thread add Late --due +1", "thread add Far --due +25", "schedule add Mira Widow 1gp --every 7")
    before = town("day next 2")["entry"]
    assert [each["day"] for each in town("status")["due"]] == [2, 8]
    town("thread close Late")
    assert [each["day"] for each in town("due 23")["due"]] == [8, 15, 22, 26]
    assert [each["day"] for each in town(f"status --at {before}")["due"]] == [2, 8]


def test_status_and_a_new_day_load_only_the_threads_that_they_tell_of(campaign, monkeypatch):
    campaign(*(f"thread add Matter{number} --due day:{number + 50}" for number in range(30)))
    loaded, fold = [], Loader._fold
    monkeypatch.setattr(
        Loader, "_fold", lambda self, key, facts: loaded.append(key) or fold(self, key, facts)
    )
    campaign("status", "day next")
    assert len([key for key in loaded if key.startswith(("thread:", "due:"))]) == 6
