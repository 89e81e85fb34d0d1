"""G13, G14, G18: `--happened` goes by how things stood then."""

import pytest

from tests.support.terminal import Terminal


@pytest.fixture
def regrouped(table):
    """Ada and Bram played days 1 to 3. Then Cora came, and Bram left for the Scouts."""
    table("pc add Bram", "pc add Ada", "counter new xp", "session start", "day next 2", "session end")
    table("day next", "pc add Cora", "party add Scouts", "pc set Bram --party Scouts", "day next 3")
    return table


def shares(table, when):
    table(f"split world 60gp --happened {when}")
    return {name: gold // 100 for name, gold in table("balance Ada Bram Cora")["balances"].items() if gold}


@pytest.mark.parametrize("when", ["day:1", "day:2", "day:3", "session:1", "2024-03-02"])
def test_a_split_and_an_award_go_to_the_party_as_it_then_was(regrouped, when):
    regrouped("day label 2024-03-07")
    assert shares(regrouped, when) == {"Ada": 30, "Bram": 30}
    assert "Then: Bram 9, Ada 9. On day 7: Bram 9, Ada 9." in regrouped.text(
        f"counter add xp 9 --happened {when}"
    )
    if when != "day:1":
        assert (
            regrouped("sql 'select session from entries where happened is not null'")["rows"]
            == [{"session": 1}] * 2
        )


def test_a_day_after_the_party_changed_has_the_new_one(regrouped):
    assert shares(regrouped, "day:4") == {"Ada": 30, "Cora": 30}


def test_whoever_missed_that_days_game_session_has_no_share(regrouped):
    regrouped("session start --absent Cora", "note Fog", "session end", "day next")
    assert shares(regrouped, "day:7") == {"Ada": 60}


def test_days_that_were_undone_and_played_again_go_by_the_second_time(table):
    table("pc add Ada", "day next 5", "undo", "pc add Bram", "day next 5", "pc add Cora", "day next")
    assert shares(table, "day:3") == {"Ada": 30, "Bram": 30}


def test_a_pc_whose_adding_was_recorded_late_was_there(table):
    table("pc add Ada", "day next 5", "pc add Bram --happened day:2", "pc add Cora --happened day:4")
    assert shares(table, "day:3") == {"Ada": 30, "Bram": 30}


def test_earlier_lines_of_a_command_file_count(campaign, tmp_path):
    lines = ["pc add Ada", "pc add Bram", "day next 2", "pc add Cora", "split world 60gp --happened day:2"]
    (tmp_path / "evening.txt").write_text("\n".join(lines))
    assert campaign("run evening.txt", "balance Ada Cora")["balances"] == {"Ada": 3000, "Cora": 0}


@pytest.mark.parametrize("verb", ["pay", "forgive"])
@pytest.mark.parametrize("when", ["day:6", "session:1"])
def test_no_debt_is_settled_before_it_arose(regrouped, verb, when):
    regrouped("debt add Ada world 5gp --lend", "day next")
    assert "arose on day 7" in regrouped.not_understood(f"debt {verb} 1 --happened {when}")
    regrouped(f"debt {verb} 1 --happened day:7")


def test_a_debt_that_was_recorded_late_can_be_paid_from_its_own_day(regrouped):
    regrouped("debt add Ada world 5gp --lend --happened day:4")
    assert "arose on day 4" in regrouped.not_understood("debt pay 1 --happened day:3")
    regrouped("debt pay 1 --happened day:5")


def test_what_cannot_be_moved_in_time_says_so(regrouped):
    assert "only from today" in regrouped.not_understood("day next --happened day:2")
    paid = regrouped("pay world Ada 5gp --happened day:5")["entry"]
    assert "counts from where the amended" in regrouped.text(f"amend {paid} --amount 6gp --happened day:6")
    assert "counts from where the undone" in regrouped.text("undo --happened day:6")


def test_the_audit_lists_what_changed_the_past(regrouped):
    paid = regrouped("pay world Ada 5gp")["entry"]
    regrouped("undo --why slip", "roll d6", "undo", *["pay world Ada 1gp --happened day:2"] * 23)
    audit = regrouped("audit")
    assert [(each["entry"], each["why"]) for each in audit["undone"]] == [(paid, "slip")]
    assert [each["entry"] for each in audit["late"]] == [*range(paid + 4, paid + 24)]
    assert (audit["late"][-1]["happened"], audit["late"][-1]["through"]) == ("day:2", paid + 26)


def test_a_late_split_leaves_out_whoever_is_now_known_to_have_retired(campaign):
    campaign(
        "pc add Vane --purse 10gp", "pc add Oto", "day next 9", "pc retire Vane --heir Oto --happened day:2"
    )
    campaign("split world 12gp --happened day:6")
    assert campaign("balance Vane Oto")["balances"] == {"Vane": 0, "Oto": 2200}


def test_no_more_is_repaid_late_than_was_then_owed(campaign):
    campaign("pc add Vane --purse 50gp", "debt add Vane world 10gp", "day next 4", "debt raise 1 5gp")
    campaign("debt pay 1 --amount 2gp", "day next")
    assert "2gp more than was owed" in campaign.not_understood("debt pay 1 --amount 12gp --happened day:2")
    campaign("debt pay 1 --amount 10gp --happened day:2")
    assert campaign("debt list")["debts"][0]["amount"] == 300


def test_a_late_roll_is_that_of_whoever_played_the_pc_then(campaign):
    campaign("pc add Oto --player Lee", "day next 5", "pc set Oto --player Kim")
    campaign("roll d20 --by Oto --dice 20 --happened day:2")
    assert [each["player"] for each in campaign("report dice")["luck"]] == ["Lee"]


def test_a_late_rest_brings_nobody_into_the_past(campaign):
    campaign("pc add Vane", "counter new hp --max 10 --start 10 --reset rest", "counter spend hp 2 Vane")
    campaign("day next 9", "pc add Newt", "npc add Ogre", "counter spend hp 4 Newt Ogre")
    campaign("counter reset rest --happened day:2")
    assert list(campaign("balance --at day:3")["balances"]) == ["Vane", "world"]
    assert campaign("counter show hp --at day:3")["values"] == {"Vane": 10}


def test_a_late_rest_heals_a_first_wound_that_is_recorded_later_still(campaign):
    campaign("pc add Mira", "counter new hp --max 8 --start 8 --reset rest", "day next 9")
    campaign("counter reset rest --happened day:5", "counter spend hp 2 Mira --happened day:3")
    assert [campaign(f"counter show hp --at day:{day}")["values"]["Mira"] for day in (2, 4, 6)] == [8, 6, 8]


def test_a_thing_has_its_counter_from_a_late_first_change(campaign):
    campaign("pc add Mira", "item add Wand --to Mira", "counter new charges --of item", "day next 9")
    campaign("counter add charges 4 Wand", "counter add charges 3 Wand --happened day:3")
    assert campaign("counter show charges --at day:4")["values"] == {"Wand": 3}


def test_an_undone_late_payment_leaves_nothing_with_the_heir(campaign):
    campaign("pc add Oto --purse 1gp", "pc add Mira", "day next 2", "pc retire Oto --heir Mira", "day next 2")
    campaign("pay world Oto 5cp --happened day:2", "undo 7", "day next")
    assert campaign("balance Oto Mira --at day:3")["balances"] == {"Oto": 0, "Mira": 100}


def test_an_amendment_takes_back_no_refund_before_it_was_made(table):
    table("pc add Oto", "debt add Oto world 90cp --lend", "debt pay 1 --amount 40cp", "day next 4")
    table("amend 3 --amount 10cp", "amend 3 --amount 60cp --happened day:2")
    assert [table(f"balance --at day:{day}")["balances"]["Oto"] for day in (1, 2, 5)] == [20, 20, 20]


@pytest.fixture
def day_twenty(table):
    table("pc add Vane --purse 10gp", "day label 1492-01-29", "day next 19")
    return table


@pytest.mark.parametrize(
    ("due", "day"), [("+7", 10), ("+30", 33), ("'in 1 month'", 32), ("day:5", 5), ("tomorrow", 4)]
)
def test_a_late_debt_or_thread_counts_its_due_day_from_when_it_happened(day_twenty, due, day):
    """Day 3 is 31 January, and day 32 is the last of a leap year's February."""
    day_twenty(f"debt add Vane world 1gp --due {due} --happened day:3")
    secret = day_twenty(f"thread add Ransom --due {due} --happened day:3 --secret")["entry"]
    assert day_twenty("thread list --gm")["threads"][0]["due"] == day
    day_twenty("day next", f"reveal {secret}")
    assert day_twenty("debt list")["debts"][0]["due"] == day_twenty("thread list")["threads"][0]["due"] == day
    assert Terminal(day_twenty.open.location)("verify --deep")["ok"]


def test_nothing_falls_due_before_it_happened(day_twenty):
    assert "happened on day 3" in day_twenty.not_understood("thread add Ransom --due day:2 --happened day:3")
    assert "it is day 20" in day_twenty.not_understood("thread add Ransom --due day:19 --secret")


def test_a_late_schedule_catches_up_when_a_day_next_passes(day_twenty):
    assert "when a day next passes" in day_twenty.text(
        "schedule add Vane world 1gp --every 7 --happened day:3"
    )
    day_twenty("schedule add Vane world 1cp --every month --happened day:3")
    paid = [(each["day"], each.get("was_due"), each["amount"]) for each in day_twenty("day next 12")["due"]]
    assert paid == [(21, 10, 100), (21, 17, 100), (24, None, 100), (31, None, 100), (32, None, 1)]
    assert [day_twenty(f"balance --at day:{day}")["balances"]["Vane"] for day in (20, 21)] == [1000, 800]
    assert day_twenty("schedule list")["schedules"][1]["due"] == 63


def test_a_late_debt_thread_or_schedule_is_there_from_its_own_day(day_twenty):
    day_twenty("debt add Vane world 8gp --happened day:5", "thread add Bell --due +3 --happened day:5")
    day_twenty("schedule add Vane world 1gp --every 30 --happened day:5", "thread close 1 --happened day:12")
    assert (
        day_twenty("debt list")["debts"][0]["day"]
        == day_twenty("thread list --all")["threads"][0]["day"]
        == 5
    )
    for kind, counts in (("thread", [0, 1, 0]), ("schedule", [0, 1, 1])):
        assert [len(day_twenty(f"{kind} list --at day:{day}")[f"{kind}s"]) for day in (4, 10, 12)] == counts
    assert [(each["kind"], each["day"]) for each in day_twenty("due --at day:10")["due"]] == [
        ("thread", 8),
        ("payment", 35),
    ]


def test_a_stop_loses_no_payment_and_comes_before_none(day_twenty):
    day_twenty("schedule add Vane world 1gp --every 7 --happened day:5")
    for late in ("", "--happened day:12"):
        assert "payment of day 12" in day_twenty.refused(f"schedule stop 1 {late}", "G14")
    day_twenty("schedule stop 1 --overrule waived", "undo", "schedule stop 1 --happened day:11", "undo")
    day_twenty("day next 7")
    assert "fell due on day 26" in day_twenty.not_understood("schedule stop 1 --happened day:25")
    day_twenty("schedule stop 1 --happened day:26", "day next 30")
    assert day_twenty("balance")["balances"]["Vane"] == 700


def test_a_schedule_that_has_caught_up_can_be_stopped_from_its_last_payment(day_twenty):
    day_twenty("schedule add Vane world 1gp --every 10 --happened day:5", "day next")
    assert "fell due on day 15" in day_twenty.not_understood("schedule stop 1 --happened day:14")
    day_twenty("schedule stop 1 --happened day:15", "day next 30")
    assert day_twenty("balance")["balances"]["Vane"] == 900


@pytest.mark.parametrize(
    ("beginning", "end"),
    [("thread add Bell", "thread close 1"), ("schedule add Vane world 1gp --every 30", "schedule stop 1")],
)
def test_nothing_ends_before_it_began(day_twenty, beginning, end):
    began = day_twenty(f"{beginning} --happened day:10")["entry"]
    assert f"began in entry {began}" in day_twenty.not_understood(f"{end} --happened day:9")
    day_twenty(f"{end} --happened day:10")


@pytest.mark.parametrize("change", ["pay world Vane 9gp", "pay Vane world 10gp", "item add Rope --to Vane"])
def test_an_heir_inherits_only_what_there_was_then(day_twenty, change):
    changed = day_twenty("pc add Bo --happened day:1", change)["entry"]
    assert f"Entry {changed}" in day_twenty.not_understood("pc retire Vane --heir Bo --happened day:6")
    day_twenty("undo", "amend 2 --amount 20gp", "pc retire Vane --heir Bo --happened day:6")
    assert day_twenty("balance --at day:7")["balances"]["Bo"] == 2000
