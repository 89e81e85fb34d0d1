"""House rules that act by themselves, and what their steps and expressions can reach."""

import runpy
from pathlib import Path

import pytest

from tests.docs.transcripts import ROOT

TOLL = """triggers = [{ on = "day", rule = "TO1", steps = [
  { do = "pay Vane Warden 2gp --for toll" }, { do = "pay world Mira 1cp" },
] }]"""
INTEREST = """
[[triggers]]
on = "month"
steps = [{ for = "each in debts()", do = "debt raise {each.id} {each.owed / 10} --for interest" }]
"""


def values(table, counter, more=""):
    return table(f"counter show {counter} {more}")["values"]


def test_each_day_of_a_wait_has_its_own_date(table, campaign):
    table("rules add travel", "item add Ration --count 2 --to Vane", "day next 4")
    assert values(table, "exhaustion") == {"Vane": 2, "Mira": 4}
    assert values(table, "exhaustion", "--at day:3") == {"Vane": 0, "Mira": 2}
    assert table("item list --at day:2")["items"][0]["count"] == 1
    table("undo")
    assert values(table, "exhaustion") == {"Vane": 0, "Mira": 0}


def test_reports_choose_a_triggers_steps_by_their_own_days(table, written):
    body = """triggers = [{ on = "day", steps = [{ do = "debt add Mira world 1gp" }, { do = "pay Mira world 1gp" }] }]"""
    table(
        "rules add travel", f"rules add {written(body)}", "item add Ration --count 9 --to Vane", "day next 6"
    )
    for days in ("--day 3-4", "--day 3-9 --at day:4"):
        gains = {each["name"]: each for each in table(f"report recap {days}")["gains"]}
        assert (gains["Vane"]["lost"], gains["Mira"]["gained"]) == (["2 x Ration"], ["2 exhaustion"])
    assert [each["day"] for each in table("report items --moves --day 3-4")["item_moves"]] == [3, 4]
    assert [each["day"] for each in table("report consequences --day 3-4")["consequences"]] == [2, 3, 4]
    assert [each["id"] for each in table("report debts --day 3-4")["debts"]] == [1, 2, 3]
    assert [each["day"] for each in table("item show Ration")["history"]] == [1, 2, 3, 4, 5, 6, 7]


def test_a_triggers_payment_is_dated_its_day_among_scheduled_ones(table, written, campaign):
    table(
        f"rules add {written(TOLL)}",
        "pay world Vane 50gp",
        "schedule add Vane world 1gp --every day",
        "day next 3",
    )
    rows = table(["sql", "SELECT day, amount FROM postings WHERE holder = 'Vane' AND amount < 0"])["rows"]
    assert sorted((row["day"], row["amount"]) for row in rows) == [
        (day, amount) for day in (2, 3, 4) for amount in (-200, -100)
    ]
    assert table("balance Warden --at day:3")["balances"]["Warden"] == 400
    campaign("export money books.csv")
    assert Path("books.csv").read_text("utf-8").count("toll") >= 3


def test_a_refused_step_is_left_pending_and_the_day_goes_on(table, written):
    table(f"rules add {written(TOLL)}")
    assert table("day next 4 --overrule nothing")["day"] == 5
    assert table("balance")["balances"].items() >= {"Vane": 100, "Mira": 4}.items()
    assert table.text("consequence list").count("pay Vane Warden 2gp --for toll (stopped by rule G2)") == 2


def test_a_triggers_steps_are_held_to_limits_and_their_dice_stand(table, written, campaign):
    body = """decks.omens = {}
limits = [{ each = "pc", measure = "load(who)", most = 2 }]
moves.find.steps = [{ do = "deck draw omens" }, { do = "roll d6" }, { do = "item add Egg --to Vane" }]
triggers = [{ on = "day", steps = [{ do = "do find" }, { require = "day() < 3" }, { do = "pay world Mira 1cp" }] }]"""
    table(f"rules add {written(body)}", "day next 4")
    assert table("item list")["items"][0]["count"] == 2
    assert table("deck show omens")["left"] == 48
    assert table("balance Mira")["balances"]["Mira"] == 1
    assert len(table("consequence list")["consequences"]) == 2 + 3
    campaign("export journal players.jsonl", "verify players.jsonl --deep")
    ok, message = runpy.run_path(str(ROOT / "docs" / "verify_journal.py"))["verify"]("players.jsonl")
    assert ok, message


def test_ten_years_of_a_daily_trigger_are_refused_before_any_is_played(table):
    table("rules add travel")
    assert "at most 400 days" in table.not_understood("day next 3650")


def test_interest_is_added_as_each_month_begins(table, written):
    table(f"rules add {written(INTEREST)}", "debt add Vane Warden 100gp", "day next 29")
    assert table("debt list")["debts"][0]["amount"] == 10_000
    table("day next 31")
    assert table("debt list")["debts"][0]["amount"] == 12_100
    table(["day", "label", "27 February 2001"], "day next")
    assert table("debt list")["debts"][0]["amount"] == 12_100
    table("day next")
    assert table("debt list")["debts"][0]["amount"] == 13_310
    table("debt forgive 1", "day next 3650")


def test_a_counters_change_sets_a_trigger_off_whichever_command_made_it(table):
    table("rules add travel")
    award = table("counter add xp 3000 Vane")["entry"]
    table(["effect", "apply", "gain 1000 counter xp", "--to", "Mira"])
    assert values(table, "level") == {"Vane": 3, "Mira": 2}
    table(f"amend {award} --amount 300")
    assert values(table, "level") == {"Vane": 1, "Mira": 2}


def test_a_triggers_steps_set_off_no_trigger(table, written):
    body = """counters = { luck = { locked = false }, echo = {} }
[[triggers]]
on = "counter luck"
steps = [{ do = "counter add luck 1 {who}" }, { do = "counter add echo {max(now - was, was - now)} {who}" }]
[[triggers]]
on = "session"
steps = [{ do = "counter add luck 10 {all_pcs()}" }]"""
    table(f"rules add {written(body)}", "session start --absent Mira")
    table.seat("Kim")("counter spend luck 4 Vane")
    assert (values(table, "luck"), values(table, "echo")) == ({"Vane": 7, "Mira": 10}, {"Vane": 4, "Mira": 0})


def test_expressions_read_the_campaign(table, written):
    body = """[moves.look]
steps = [{ do = "effect apply 'condition Poisoned for 2 days' --to Vane" }, { do = "thread close {threads()[0].id}" }]
[moves.look.gives]
items = "[items('Vane'), load('Vane'), count('Chalk', 'Vane'), count('Nothing', 'Vane')]"
sheet = "[field('Vane', 'Class'), number(field('Vane', 'str')), field('Vane', 'none'), conditions('Vane')]"
owed = "[[each.creditor for each in debts('Vane')], debts('Mira'), number(debt(1).owed), len(threads())]"
date = "[date().day, date().month, date().year]"
"""
    table(f"rules add {written(body)}", "item add Bag --to Vane", "item add Chalk --count 3 --to Bag")
    table(
        "pc set Vane --field class=Rogue --field 'str=14 (+2)'",
        "debt add Vane Warden 3gp",
        "thread add Ghost",
    )
    seen = table(["day", "label", "27 February 2001"], "do look")
    assert seen["items"] == [["Bag", "Chalk"], 4, 3, 0]
    assert seen["sheet"] == ["Rogue", 14, "", ["poisoned"]]
    assert seen["owed"] == [["Warden"], [], 300, 0]
    assert seen["date"] == [27, "February", 2001]


def test_a_value_can_be_left_out_and_a_list_can_be_empty(table, written):
    body = """counters.xp = {}
[moves.tip]
takes = { who = "pc", bonus = "number", friends = "pc..." }
optional = ["bonus", "friends"]
steps = [{ rule = "TI1", require = "true" }, { do = "pay world {who} {1 + (bonus or 0)}gp" },
  { do = "counter add xp 1 {friends}" }]"""
    table(f"rules add {written(body)}")
    assert "allows" not in table.text("do tip Vane")
    assert "world pays Vane 1gp" in table.text("log").splitlines()[-1]
    assert values(table, "xp") == {"Vane": 0, "Mira": 0}
    table("do tip Vane 2 Mira")
    assert values(table, "xp") == {"Vane": 0, "Mira": 1}
    assert table("balance Vane")["balances"]["Vane"] == 900
    assert [move.arguments for move in table.moves() if move.command == "do"] == [
        {"move": "tip", "first": "Vane"}
    ]


@pytest.mark.parametrize("origin", ["--from {who}", ""])
def test_a_player_cannot_name_a_card_that_they_cannot_see(table, written, campaign, origin):
    body = f"""decks.hand = {{}}
moves.play = {{ by = "player", takes = {{ who = "pc", card = "card" }}, steps = [
  {{ do = "deck discard hand {{card}} {origin}" }},
] }}"""
    table(f"rules add {written(body)}", "deck draw hand --to Vane --blind --cards AS")
    table("deck draw hand 2 --to Vane --face-down --cards '2H 3H'")
    kim = table.seat("Kim")
    assert kim.refused("do play Vane AS", "G5").replace("AS", "KD") == kim.refused("do play Vane KD", "G5")
    assert "error" not in kim("do play Vane 3H")
    campaign("export journal players.jsonl", "verify players.jsonl --deep")


def test_triggers_limits_and_locks_hold_on_a_server(served):
    served("pc add Vane --player Kim --purse 9gp", "rules add travel", "rules add blackjack")
    served("item add Ration --count 2 --to Vane", "day next 4", "do blackjack Vane 1gp --as Kim")
    served.refused("item add Rock --count 41 --to Vane", "TR3")
    served.refused("counter spend exhaustion 1 Vane --as Kim", "G11")
    assert served("counter show exhaustion --at day:4")["values"] == {"Vane": 1}
    served("do stand Vane --as Kim", "verify --deep")
