"""G18. Each expected figure is worked out from the ruling."""

import json
import re
from pathlib import Path

import pytest

from ledger.errors import BadInput


@pytest.fixture
def two(table):
    table("pc add Vane --player Kim", "pc add Mira")
    return table


def purses(table, at, *names):
    balances = table(f"balance --at {at}")["balances"]
    return [balances.get(name) for name in names or ("Vane", "Mira")]


def things(table, at, more=""):
    return {(it["name"], it["holder"]): it["count"] for it in table(f"item list --at {at} {more}")["items"]}


def count(table, at, name, holder="Vane"):
    return next(
        it["values"][holder] for it in table(f"counter list --at {at}")["counters"] if it["name"] == name
    )


def chart(table, name):
    page = Path(table("chronicle page.html --replace")["file"]).read_text("utf-8")
    data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
    person = next(each for each in data["people"] if each["name"] == name)
    return {day: balance for day, balance, *_ in person["chart"]["points"]}


def test_every_answer_tells_a_day_as_it_is_now_known_and_an_entry_as_it_stood(two):
    two("item add Ring --to Vane", "session start")
    wrong = two("pay world Vane 100cp --for loot")["entry"]
    two("session end", "day next 2", "day next 5")
    late = two("item give Ring --to Mira --happened day:1")["entry"]
    amendment = two(f"amend {wrong} --amount 10cp")["entry"]
    for at in ("day:1", "day:3", "day:5", "session:1"):
        assert two(f"status --at {at}")["balances"]["Vane"] == 10
        assert things(two, at) == {("Ring", "Mira"): 1}
        assert two(f"report statement Vane --at {at}")["closing"] == 10
        assert two(f"report spending --at {at}")["income"] == 10
        rows = two(["sql", "select sum(amount) as n from postings where holder = 'Vane'", "--at", at])["rows"]
        assert rows == [{"n": 10}]
        assert "Ring" in two.text(f"pc show Mira --at {at}")
    assert (
        two("report statement Vane --day 1")["closing"] == two("report spending --session 1")["income"] == 10
    )
    assert two("report spending --day 2-")["purposes"] == []
    assert two("report recap 1")["purses"][0]["change"] == 10
    assert chart(two, "Vane") == {1: 10}
    two("export money money.journal --at day:3")
    assert "pc:Vane  0 gp = 0.10 gp" in Path("money.journal").read_text("utf-8")
    assert (purses(two, wrong), things(two, wrong)) == ([100, 0], {("Ring", "Vane"): 1})
    assert two("balance --at day:3")["hindsight"] == {"counted": [amendment], "left_out": []}
    assert two("report items --day 3")["hindsight"] == {"counted": [late], "left_out": []}
    assert f"as we now know it. It counts entry {late}" in two.text("report items --day 3 --markdown")
    for unchanged in (
        f"balance --at {wrong}",
        "balance Mira --at day:3",
        "balance --at day:8",
        "log --at day:3",
    ):
        assert "hindsight" not in two(unchanged)


def test_a_fork_and_a_recaps_entries_keep_to_the_record_as_it_stood(two, campaign):
    two("session start", "pay world Vane 100cp", "session end", "day next", "amend 5 --amount 10cp")
    campaign("fork --at day:1 then.campaign")
    assert type(campaign)(Path("then.campaign"))("balance")["balances"]["Vane"] == 100
    assert [each["text"] for each in two("report recap --at day:1")["entries"]] == ["world pays Vane 1gp."]
    assert two("log --kind pay --at day:1")["entries"][0]["text"] == "world pays Vane 1gp."


def test_amendments_of_one_entry_count_together_and_an_undone_correction_does_not(two):
    two("pay world Vane 100cp", "day next", "amend 4 --amount 10cp", "day next", "amend 4 --amount 30cp")
    two("amend 4 --amount 70cp", "undo", "pay world Mira 5cp --happened day:1", "day next", "undo 11")
    assert [purses(two, f"day:{day}") for day in (1, 2, 3, 4)] == [[30, 0]] * 4
    assert purses(two, 6) == [10, 0]


def test_a_correction_counts_from_the_first_day_on_which_nobody_is_short(two):
    two("day next 2", "pay world Vane 50cp", "day next 2")
    late = two("pay Vane Mira 40cp --happened day:1")["entry"]
    assert [purses(two, f"day:{day}") for day in (1, 2, 3, 4)] == [[0, 0], [0, 0], [10, 40], [10, 40]]
    assert two("balance --at day:2")["hindsight"] == {"counted": [], "left_out": [late]}
    assert "below zero" in two.text("balance --at day:2")
    assert two("report statement Mira --day -2")["postings"] == []
    assert "balance --at day:1" in two.text("report statement Vane")
    assert chart(two, "Mira") == {1: 0, 3: 40}
    two("pay world Vane 45cp --happened day:2")
    assert [purses(two, f"day:{day}") for day in (1, 2, 3)] == [[0, 0], [5, 40], [55, 40]]


def test_no_correction_counts_on_a_day_when_its_money_had_been_spent(two):
    two("pay world Vane 100cp", "day next", "pay Vane world 80cp", "day next", "pay world Vane 200cp")
    two("day next", "undo 4")
    assert [purses(two, f"day:{day}")[0] for day in (1, 2, 3)] == [0, 20, 120]
    assert chart(two, "Vane") == {1: 0, 2: 20, 3: 120}
    assert two("report statement Vane --day -2")["closing"] == 20


def test_a_trade_counts_whole_or_not_at_all(two):
    two("day next", "item add Ring --to Vane", "day next", "item sell Ring --price 9cp --happened day:1")
    assert [purses(two, f"day:{day}")[0] for day in (1, 2)] == [0, 9]
    assert things(two, "day:2") == {}
    assert chart(two, "Vane") == {1: 0, 2: 9}


def test_a_late_entry_brings_in_whoever_and_whatever_was_added_afterwards(two):
    two("day next 3", "party add Scouts", "pc add Oto --party Scouts", "counter new xp --start 2")
    two("pay world Oto 7cp --happened day:2", "item add Lamp --to Oto --happened day:2")
    two("counter add xp 5 Oto --happened day:2")
    assert (purses(two, "day:1", "Oto"), purses(two, "day:2", "Oto")) == ([None], [7])
    assert (things(two, "day:2"), count(two, "day:2", "xp", "Oto")) == ({("Lamp", "Oto"): 1}, 7)
    assert "Scouts" in two.text("pc show Oto --at day:2")
    assert two("report statement Oto --at day:2")["holder"] == "Oto"
    assert two("chronicle then.html --at day:2")


def test_what_a_late_entry_gives_away_is_taken_from_wherever_it_was_carried(two):
    two(
        "item add Sack --to Vane",
        "item add Ring --to Sack",
        "day next",
        "item give Ring --from Sack --to Vane",
    )
    two("day next", "item give Ring --to Mira --happened day:1")
    assert things(two, "day:1") == things(two, "day:2") == {("Sack", "Vane"): 1, ("Ring", "Mira"): 1}


def test_no_correction_puts_a_container_inside_itself(two):
    two(
        "item add Sack --to Vane", "item add Box --to Sack", "day next", "item give Box --from Sack --to Vane"
    )
    two("day next", "item give Sack --to Box --happened day:1")
    assert things(two, "day:1") == {("Sack", "Vane"): 1, ("Box", "Sack"): 1}
    assert things(two, "day:2") == {("Box", "Vane"): 1, ("Sack", "Box"): 1}


def test_a_counter_is_worked_out_again_within_its_bounds_and_resets(two):
    two("counter new hp --start 8 --max 8 --reset rest", "counter new luck --start 3 --reset day")
    two("day next", "counter add hp 2 Vane", "day next", "counter reset rest", "day next")
    two("counter add hp -5 Vane --happened day:1", "counter add hp -5 Mira --happened day:1")
    two("counter spend luck 1 Vane --happened day:2")
    assert [count(two, f"day:{day}", "hp") for day in (1, 2, 3)] == [3, 5, 8]
    assert [count(two, f"day:{day}", "hp", "Mira") for day in (1, 2, 3)] == [3, 3, 8]
    assert [count(two, f"day:{day}", "luck") for day in (1, 2, 3)] == [3, 2, 3]


def test_an_amended_award_does_not_count_while_more_had_been_spent(two):
    two("counter new xp", "counter add xp 10 Vane", "day next", "counter spend xp 8 Vane", "day next")
    two("counter add xp 20 Vane", "day next", "amend 5 --count 4")
    assert [count(two, f"day:{day}", "xp") for day in (1, 2, 3)] == [4, 2, 16]


def test_an_heir_has_the_difference_only_from_the_retirement(two):
    two("pay world Vane 100cp", "item add Arrow --count 9 --to Vane", "pay world Vane 5cp", "day next")
    two("pc retire Vane --heir Mira", "day next", "amend 4 --amount 10cp", "amend 5 --count 3", "undo 6")
    assert (purses(two, "day:1"), purses(two, "day:2")) == ([10, 0], [0, 10])
    assert (things(two, "day:1"), things(two, "day:2")) == ({("Arrow", "Vane"): 3}, {("Arrow", "Mira"): 3})
    assert (chart(two, "Vane"), chart(two, "Mira")) == ({1: 10, 2: 0}, {1: 0, 2: 10})


def test_each_payment_of_an_amended_schedule_changes_on_its_own_day(two):
    two("schedule add world Vane 10cp --every 3", "day next 10", "amend 4 --amount 4cp")
    assert [purses(two, f"day:{day}")[0] for day in (3, 4, 8, 10)] == [0, 4, 8, 12]
    assert two("report spending --day 5-8")["income"] == 4


def test_a_debt_goes_with_its_money(two):
    two("day next 3", "debt add Vane world 50cp --lend --due +9 --happened day:1")
    two("debt pay 1 --amount 20cp --happened day:2", "amend 5 --amount 60cp")
    owed = [two(f"report debts --day {day}")["debts"][0]["owed"] for day in (1, 2)]
    assert (owed, purses(two, "day:1")[0], purses(two, "day:2")[0]) == ([60, 40], 60, 40)


def test_what_was_secret_then_stays_hidden(two):
    secret = two("item add Grail --to Vane --secret --gm")["entry"]
    two(
        "day next",
        f"reveal {secret} --happened day:1",
        "day next",
        "item give Grail --to Mira --happened day:1",
    )
    for read in ("item list", "report items --moves", "report history Mira", "sql 'select * from entries'"):
        assert "Grail" not in two.text(f"{read} --at day:1")
    assert two("report items --day 1")["items"] == []
    assert things(two, "day:1", "--gm") == things(two, "day:2") == {("Grail", "Mira"): 1}


def test_a_date_is_the_day_that_it_is_now_known_to_be(two):
    two("day label 1492-03-01", "day next 4", "pay world Vane 5cp", "day next 4", "day label 1492-03-19")
    assert (purses(two, "1492-03-14")[0], purses(two, "1492-03-15")[0]) == (0, 5)
    with pytest.raises(BadInput, match="from day 1 to day 9"):
        two("balance --at 1492-03-01")


def test_a_report_of_how_things_stand_answers_for_the_end_of_its_range(two):
    two("item add Ring --to Vane", "clock new Doom 6", "thread add Riddle", "debt add Vane Mira 5cp")
    two("pc set Vane --field class=thief", "schedule add world Vane 1cp --every 90", "counter new xp")
    two("session start", "session end", "day next 50", "item use Ring", "clock tick Doom", "thread close 1")
    two("debt forgive 1", "pc set Vane --field class=bard", "schedule stop 1", "counter add xp 4 Vane")
    for then in ("--day 40", "--day 30-40", "--day -40", "--session 1", "--day 40 --at day:45"):
        told = {name: two(f"report {name} {then}")[name] for name in ("items", "clocks", "threads", "debts")}
        told |= {name: two(f"report {name} {then}")[name] for name in ("fields", "schedules", "counters")}
        assert [told["items"][0]["holder"], told["clocks"][0]["filled"]] == ["Vane", 0]
        assert [told["threads"][0]["status"], told["debts"][0]["owed"]] == ["open", 5]
        assert [told["fields"][0]["text"], told["schedules"][0]["due"], told["counters"][0]["value"]] == [
            "thief",
            91,
            0,
        ]
    assert two("report items --day 40-")["items"] == []


def test_a_player_reads_the_same_past_from_a_server(served):
    served("pc add Vane --player Kim", "counter new xp", "pay world Vane 100cp", "day next 3")
    served("amend 4 --amount 10cp", "counter add xp 2 Vane --happened day:2")
    assert served("balance --at day:2 --as Kim")["balances"]["Vane"] == 10
    assert served("report counters --day 2 --as Kim")["counters"][0]["value"] == 2


def test_a_game_session_that_was_undone_resets_no_late_change(two):
    two("counter new favour --start 3 --reset session", "session start", "day next 2", "undo 5", "day next 2")
    two("counter spend favour 1 Vane --happened day:2")
    assert count(two, "day:4", "favour") == 2


def test_a_difference_passes_from_heir_to_heir_though_it_comes_back(two):
    two("pay world Vane 100cp", "day next", "pc retire Vane --heir Mira", "day next")
    two("pc retire Mira --heir Vane", "day next", "amend 4 --amount 10cp")
    assert [purses(two, f"day:{day}") for day in (1, 2, 3)] == [[10, 0], [0, 10], [10, 0]]


def test_a_late_change_on_the_day_of_an_undone_game_session_still_counts_today(two):
    two("counter new favour --start 1 --reset session", "session start", "pay world Mira 1cp", "undo 5")
    two("day next", "counter add favour 2 Vane", "counter set favour 4 Vane --happened day:1")
    assert [count(two, at, "favour") for at in ("day:1", "day:2")] == [4, 6]


def test_a_rest_goes_to_a_maximum_that_was_given_late(two):
    two("counter new hp --reset rest", "counter set hp 1 Vane", "day next", "counter reset rest", "day next")
    two("counter set hp 3 Vane --max 9 --happened day:1")
    assert [count(two, at, "hp") for at in ("day:1", "day:2")] == [3, 9]


def test_a_late_entry_is_not_in_a_game_session_that_ended_just_before_its_own(two):
    two("party add Scouts", "session start --party 'The party'", "session start --party Scouts")
    two(
        "session end --party Scouts",
        "session end --party 'The party'",
        "pay world Vane 7cp --happened session:1",
    )
    assert [purses(two, f"session:{number}")[0] for number in (1, 2)] == [7, 0]


def test_an_heirs_share_is_their_income_though_they_inherited_nothing_at_the_time(two):
    two(
        "pay world Vane 5cp",
        "pay Vane world 5cp",
        "day next",
        "pc retire Vane --heir Mira",
        "amend 4 --amount 50cp",
    )
    assert two("report spending --character Mira")["income"] == 45


def test_nothing_comes_out_of_a_thing_while_there_were_several_of_it(two):
    two("item add Box --to Vane --count 2", "item add Gem --to Vane", "day next", "item use Box --from Vane")
    two("item give Gem --from Vane --to Box", "item give Gem --from Box --to Mira --happened day:1")
    held = {(each["name"], each["holder"]) for each in two("item list --at day:1")["items"]}
    assert held == {("Box", "Vane"), ("Gem", "Vane")}


@pytest.mark.parametrize(("party", "left"), [("'The party'", 3), ("Scouts", 2)])
def test_a_late_change_lapses_with_the_game_sessions_of_the_party_that_they_were_in(two, party, left):
    two("counter new favour --start 3 --reset session", "party add Scouts", "day next")
    two(
        f"session start --party {party}",
        f"session end --party {party}",
        "pc set Vane --party Scouts",
        "day next",
    )
    two("counter spend favour 1 Vane --happened day:1")
    assert [count(two, f"day:{day}", "favour") for day in (1, 2, 3)] == [2, left, left]
