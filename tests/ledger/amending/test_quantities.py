"""G15: amending counters, counts of items and scheduled payments, and what else puts things right."""

import pytest


@pytest.fixture
def table(table):
    table("pc add Vane --player Kim --purse 10gp", "pc add Mira", "npc add Widow")
    table("counter new hp --start 10 --max 10 --reset day", "counter new xp")
    return table


def vanes(table, counter):
    return table(f"counter show {counter}")["values"]["Vane"]


@pytest.mark.parametrize(
    ("wrong", "since", "rights", "now"),
    [
        ("add hp -5", [], ["-2"], 8),
        # Only 10 of the 30 were there to lose.
        ("add hp -30", [], ["-3"], 7),
        # Healing that was lost at the maximum counts after all.
        ("spend hp 2", ["counter add hp 5 Vane"], ["7"], 8),
        ("spend hp 5", ["counter add hp 5 Vane"], ["2", "9", "5"], 10),
        ("spend hp 5", ["counter set hp 4 Vane"], ["1"], 4),
        ("spend hp 5", ["day next", "counter spend hp 1 Vane"], ["1"], 9),
        ("spend hp 5", ["counter add hp 5 Vane", "counter reset hp"], ["8"], 10),
        ("spend hp 5", ["counter change hp --max 20 --clear reset", "counter add hp 9 Vane"], ["1"], 18),
        ("set hp 4", ["counter spend hp 1 Vane"], ["7"], 6),
        ("add xp 100", ["counter spend xp 80 Vane", "counter add xp 500 Vane"], ["50"], 470),
    ],
)
def test_a_counter_ends_as_if_it_had_been_right(table, wrong, since, rights, now):
    entry = table(f"counter {wrong} Vane")["entry"]
    table(*since, *(f"amend {entry} --amount {right}" for right in rights))
    assert vanes(table, wrong.split()[1]) == now


def test_what_has_been_spent_cannot_be_taken_back(table):
    entry = table("counter add xp 100")["entry"]
    table("counter spend xp 80 Vane")
    assert "30 more xp" in table.refused(f"amend {entry} 50", "G13")
    table(f"amend {entry} 50 --overrule 'keep the level'")
    assert table("counter show xp")["values"] == {"Vane": 0, "Mira": 50}


def test_a_clock_is_amended_and_a_second_correction_tells_of_the_first(table):
    entry = table("clock new Doom", "clock tick Doom 4")["entry"]
    assert "corrected_before" not in table(f"amend {entry} 3")
    assert f"Entry {entry + 1} has corrected it before" in table.text(f"amend {entry} 1")
    assert table(f"clock tick Doom --corrects {entry}")["corrected_before"] == [entry + 1, entry + 2]
    assert table("clock list")["clocks"][0]["filled"] == 2


def test_a_count_of_items_falls_to_the_heir(table):
    entry = table("item buy Arrow --count 20 --by Vane --price 1gp")["entry"]
    table("pc retire Vane --heir Mira", "session start", f"amend {entry} --count 12")
    assert table("item show Arrow")["held"] == {"Mira": 12}
    assert "buys 12 x Arrow" in table.text("report recap")
    moves = table("sql 'select count from item_moves'")["rows"]
    assert [each["count"] for each in moves] == [20, 8, 20, 8]


def owed(table):
    return [each["amount"] for each in table("debt list")["debts"]]


def test_a_schedule_is_amended_whole_or_a_payment_at_a_time(table):
    schedule = table("schedule add Vane Widow 4gp --every day --for rent")["entry"]
    wait = table("day next 5")["entry"]
    assert (table("balance")["balances"]["Vane"], owed(table)) == (200, [1200])
    assert f"amend {wait} --amount 1gp --which 2" in table.not_understood(f"amend {wait} 1gp")
    table(f"amend {wait} 1gp --which 2", f"amend {schedule} 3gp")
    assert (table("balance")["balances"]["Vane"], owed(table)) == (600, [900])
    table(f"amend {wait} 1gp --which 5", "day next")
    assert (table("balance")["balances"]["Vane"], owed(table)) == (300, [700])
    notes = [each["note"] for each in table("report statement Vane")["postings"] if each["entry"] == wait]
    assert notes == [f"amended to 3gp by {wait + 2}", f"amended to 1gp by {wait + 1}"]
    assert "stops paying Widow 3gp" in table.text("schedule stop 1")


def test_misses_add_up_while_their_debt_is_open(table):
    table("schedule add Mira Widow 1gp --every day", "day next 3", "debt forgive 1 --amount 1gp", "day next")
    assert owed(table) == [300]
    assert [each["amount"] for each in table("debt list --at day:3")["debts"]] == [200]
    table("debt pay 1 --from Vane", "day next 2")
    assert [(each["id"], each["amount"]) for each in table("debt list")["debts"]] == [(2, 200)]


def test_interest_outlasts_an_amendment_of_the_debt(table):
    debt = table("debt add Vane Widow 5gp")["entry"]
    table("debt raise 1 5sp --for interest", f"amend {debt} 4gp")
    assert owed(table) == [450]
    table("debt pay 1", f"amend {debt + 1} 4sp")
    assert table("balance")["balances"]["Vane"] == 560
    table.refused("debt raise 1 1sp", "G14")


def test_several_debts_are_paid_in_one_entry(table):
    table(
        *(f"debt add Vane {whom}" for whom in ("Widow 2gp", "Mira 3gp", "Widow 9gp")),
        "debt add Mira Vane 1gp",
    )
    assert "Vane owes 14gp and is owed 1gp." in table.text("balance")
    table.refused("debt pay Vane", "G2")
    table.seat("Kim").refused("debt pay 1,4", "G11")
    assert "twice" in table.not_understood("debt pay 1,1")
    entry = table.seat("Kim")("debt pay Vane 6gp")["entry"]
    assert owed(table) == [800, 100]
    table(f"amend {entry} 1gp --which 2", "debt pay 2,4")
    assert owed(table) == [800]


def test_one_who_returns_is_offered_what_the_heir_still_has(table):
    table("item add Arrow --count 9 --to Vane", "item add Rope --to Vane", "item add Lute --to Mira")
    table("pc retire Vane --heir Mira", "pay Mira world 4gp", "item use Rope", "item use Arrow --count 2")
    offered = table("pc return Vane")["offered"]
    assert [each["what"] for each in offered] == ["6gp", "7 x Arrow"]
    table("undo", "pc return Vane --reclaim")
    assert (table("balance")["balances"]["Vane"], table("item show Arrow")["held"]) == (600, {"Vane": 7})


def test_an_overturned_entry_is_marked_and_what_followed_is_listed(table):
    entry = table("pay Vane Widow 1gp")["entry"]
    table("pay Widow Mira 1gp", "pay world Mira 1gp", "counter add xp 5 Vane", "pay Vane world 1gp", "undo")
    ruled = table(f"dispute open {entry} 'never paid'", "dispute rule 1 --overturn agreed")
    assert [each["entry"] for each in ruled["later"]] == [entry + 1, entry + 3]
    assert ["[overturned]" in each["text"] for each in table("npc show Widow")["dealings"]] == [True, False]
    assert table("report standing")["standing"][0]["overturned"] == [f"entry {entry}"]
