"""Guards, limits and locks hold however the thing is done."""

from pathlib import Path

import pytest

from ledger.campaign import StoredCampaign
from ledger.engine.decision import Call
from ledger.items.item import grant
from ledger.money.purse import pay
from ledger.play.free_roll import Roll
from ledger.rules.actions import AddRules

THRIFT = """guards = [{ on = "pay", rule = "HR1", require = "amount <= money('100gp')", else = "Too much: {amount}." }]\n"""
LOAD = """limits = [{ rule = "LO1", each = "pc", measure = "load(who)", most = 5 }]\n"""
ATTUNED = """
counters.attuned = { of = "item", max = 1 }
limits = [{ rule = "AT1", each = "pc", measure = "carried('attuned', who)", most = 3 }]
[moves.attune]
by = "player"
takes = { who = "pc", thing = "item" }
steps = [{ require = "count(thing, who) > 0" }, { do = "counter set attuned 1 {thing}" }]
"""


def purse(table, who):
    return table(f"balance {who}")["balances"][who]


def pending(table):
    return table.text("consequence list")


@pytest.fixture
def thrift(table, written):
    table("pay world Vane 995gp", f"rules add {written(THRIFT)}")
    return table


@pytest.fixture
def laden(table, written):
    table(
        f"rules add {written(LOAD)}", "item add Rock --count 4 --to Vane", "item add Gem --count 3 --to Mira"
    )
    return table


@pytest.mark.parametrize(
    "command",
    [
        "pay Vane Mira 120gp",
        "split Vane 240gp Mira Warden",
        "debt add Mira Vane 120gp --lend",
        "item buy Horse --by Vane --price 120gp",
        "pc add Oto --purse 120gp",
        "account add Kitty --purse 120gp",
    ],
)
def test_a_guard_on_pay_holds_for_every_payment(thrift, command):
    assert "Too much: 120gp" in thrift.refused(command, "HR1")
    assert thrift(f"{command} --overrule once")["overruled"] == ["HR1"]


def test_a_guard_sees_each_share_of_a_split(thrift):
    thrift("split Vane 200gp Mira Warden")


def test_a_guard_holds_for_an_import_and_a_repayment(thrift):
    Path("sheet.csv").write_text("from,to,amount,for\nVane,Mira,120gp,rent\n", "utf-8")
    thrift.refused("import money sheet.csv --as-read", "HR1")
    debt = thrift("debt add Vane Mira 150gp")["id"]
    thrift.seat("Kim").refused(f"debt pay {debt}", "HR1")


def test_a_guard_sees_an_amended_payment_whole(thrift):
    paid = thrift("pay Vane Mira 60gp")["entry"]
    thrift(f"amend {paid} --amount 90gp")
    assert "110gp" in thrift.refused(f"amend {paid} --amount 110gp", "HR1")
    large = thrift("pay Vane Mira 500gp --overrule dowry")["entry"]
    thrift(f"amend {large} --amount 50gp")


def test_a_guard_sees_the_campaign_as_it_was_before_each_payment(table, written):
    keep = """guards = [{ on = "pay", require = "purse(payer) - amount >= money('2gp')" }]"""
    table(f"rules add {written(keep)}")
    table.refused("split Vane 4gp Mira Warden", "house")
    table("split Vane 3gp Mira Warden")


def test_a_scheduled_payment_that_a_guard_stops_is_a_debt(thrift):
    thrift("schedule add Vane Warden 120gp --every day", "day next 2")
    assert purse(thrift, "Vane") == 100_000
    assert [each["amount"] for each in thrift("debt list")["debts"]] == [24_000]


def test_no_guard_refuses_an_undo_or_an_inheritance(thrift):
    thrift("pay Vane Mira 500gp --overrule dowry", "undo", "pc retire Vane --heir Mira")
    assert purse(thrift, "Mira") == 100_000


def test_a_guard_on_an_item_follows_it_into_bags_and_sales(table, written):
    cursed = """guards = [{ on = "item give", rule = "CU1", require = "name != 'Ring'" }]"""
    table(f"rules add {written(cursed)}", "item add Ring --to Vane", "item add Bag --to Vane")
    table("item add Sack --to Mira")
    kim = table.seat("Kim")
    kim.refused("item give Ring --to Sack", "CU1")
    kim("item give Ring --to Bag")
    kim.refused("item give Bag --to Mira", "CU1")
    table.refused("item sell Bag --price 1gp", "CU1")
    table.refused("item sell Ring --price 1gp --from Vane", "CU1")


def test_a_guard_on_a_new_character_holds_for_an_import(table, written):
    few = """guards = [{ on = "pc add", rule = "FE1", require = "len(all_pcs()) < 3 and name != 'Bob'" }]"""
    table(f"rules add {written(few)}")
    table.refused("pc add Bob", "FE1")
    Path("pcs.csv").write_text("name,player\nOto,Lee\nIlsa,Jo\n", "utf-8")
    table.refused("import characters pcs.csv --as-read", "FE1")
    table("pc add Oto")


@pytest.mark.parametrize(
    "command",
    [
        "item add Rock --count 2 --to Vane",
        "item give Gem --count 2 --to Vane",
        "item buy Rope --count 2 --by Vane --price 1cp",
        "item add Rope --count 2 --to Vane --secret",
        "amend 6 --count 6",
    ],
)
def test_no_command_raises_a_measure_above_its_limit(laden, command):
    assert "Vane would be over the limit: 6, with at most 5" in laden.refused(command, "LO1")


def test_what_goes_into_a_bag_counts_for_whoever_carries_it(laden):
    laden("item add Bag --to Vane")
    laden.seat("Ann").refused("item give Gem --count 1 --to Bag", "LO1")
    laden("item give Rock --count 4 --to Bag")
    laden.seat("Kim").refused("item give Bag --to Mira", "LO1")


def test_a_measure_that_is_too_high_can_be_lowered_and_not_raised(laden):
    laden("item add Rock --count 5 --to Vane --overrule belt", "pay Vane Mira 1gp")
    laden.seat("Kim")("item use Rock --count 1", "undo", "item use Rock --count 1")
    laden.refused("item add Rock --to Vane", "LO1")


def test_a_player_cannot_pass_a_limit_by_an_undo(laden):
    given = laden.seat("Kim")("item use Rock --count 4")["entry"]
    laden.seat("Ann")("item give Gem --count 3 --to Vane")
    laden.seat("Kim").refused(f"undo {given}", "G11")
    laden(f"undo {given}")


def test_no_limit_refuses_a_reveal_or_an_inheritance(laden):
    secret = laden("item add Map --to Vane --secret")["entry"]
    laden("item add Rock --to Vane", f"reveal {secret}", "pc retire Mira --heir Vane")
    assert sum(each["count"] for each in laden("item list Vane")["items"]) == 9


def test_an_effect_that_would_break_a_limit_is_left_pending(laden):
    laden(["effect", "apply", "gain 1d4+1 item Rock; gain 1 gp", "--to", "Vane"])
    assert laden("item list Vane")["items"][0]["count"] == 4
    assert purse(laden, "Vane") == 600
    assert "stopped by rule LO1" in pending(laden)


GAMBLE = """
[moves.gamble]
by = "player"
takes = { who = "pc", stake = "money" }
steps = [{ do = "pay {who} world {stake}" }, { do = "roll d6", as = "d" }, { do = "pay world {who} 20{d.total}gp" }]
"""


def test_once_the_ledger_has_dealt_the_roll_stands_and_the_change_is_pending(table, written):
    table("pay world Vane 995gp", f"rules add {written(THRIFT + GAMBLE)}")
    table.seat("Kim").refused("do gamble Vane 101gp", "HR1")
    table.refused("do gamble Vane 1gp --dice 3", "HR1")
    assert "error" not in table.seat("Kim")("do gamble Vane 1gp")
    assert purse(table, "Vane") == 99_900
    assert "pay world Vane 20" in pending(table)


def test_what_a_game_hands_out_after_its_dice_is_taken_back_and_left_pending(monkeypatch, table, written):
    roll = Roll.perform

    def roll_for_loot(action, decision):
        outcome = roll(action, decision)
        pay(decision, "world", "pc:2", 20_000)
        pay(decision, "world", "pc:2", 7)
        grant(decision, "pc:2", "Gem", 2)
        grant(decision, "pc:2", "Anvil", 4)
        return outcome

    monkeypatch.setattr(Roll, "perform", roll_for_loot)
    table(f"rules add {written(THRIFT + LOAD)}", "roll d6")
    assert purse(table, "Vane") == 507
    assert [each["name"] for each in table("item list Vane")["items"]] == ["Gem"]
    assert "to pay Vane 200gp" in pending(table) and "4 Anvil" in pending(table)


def test_three_attuned_items_are_the_most(table, written):
    table(f"rules add {written(ATTUNED)}", "item add Bag --to Mira")
    table(*(f"item add {name} --to Vane" for name in ("Axe", "Cloak", "Drum", "Egg")))
    kim, ann = table.seat("Kim"), table.seat("Ann")
    kim("do attune Vane Axe", "do attune Vane Cloak", "do attune Vane Drum")
    kim.refused("do attune Vane Egg", "AT1")
    kim.refused("counter spend attuned 1 Axe", "G11")
    kim("item give Egg --to Bag")
    ann("do attune Mira Egg")
    ann.refused("item give Bag --to Vane", "AT1")


LOCKS = """
counters = { own = {}, free = { locked = false }, quiet = {}, old = {}, taken = { locked = true }, deep = {} }
functions = { "depth(who)" = "counter('deep', who)" }
[moves.go]
by = "player"
takes = { who = "pc" }
steps = [{ do = "counter spend own 1 {who}" }, { do = "counter add free {depth(who)} {who}" }, { do = "counter add old 1 {who}" }]
"""


def test_what_a_file_makes_and_its_players_moves_name_is_locked(table, written):
    table("counter new old", "counter new taken", f"rules add {written(LOCKS)}")
    table(*(f"counter add {name} 5 Vane" for name in ("own", "free", "quiet", "old", "taken", "deep")))
    kim = table.seat("Kim")
    for _ in range(2):
        for name in ("own", "taken", "deep"):
            kim.refused(f"counter spend {name} 1 Vane", "G11")
        kim(*(f"counter spend {name} 1 Vane" for name in ("free", "quiet", "old")), "do go Vane", "undo")
        table("rules remove house", "rules add house.toml")
    other = 'moves.cheat = { by = "player", takes = { what = "text" }, steps = [{ do = "counter spend {what} 1 Vane" }] }'
    table(f"rules add {written(other, 'other')}", "counter rename own mine")
    kim.refused("do cheat mine", "G11")
    table("rules remove house")
    kim("counter spend mine 1 Vane")


def test_a_player_cannot_touch_the_cards_or_the_stake_of_blackjack(table):
    table("rules add blackjack", "do blackjack Vane 1gp --cards '10H 6S 10C 7D'")
    kim = table.seat("Kim")
    kim.refused("deck pass blackjack 6S --from Vane --to table", "G11")
    kim.refused("counter spend 'smallest coins staked' 1", "G11")
    assert [move.arguments["move"] for move in kim.moves()] == ["hit", "stand"]
    assert "7D" not in kim.text("deck show blackjack") + kim.text("log")
    assert kim("do stand Vane")["result"] == "loses"
    assert purse(table, "Vane") == 400


def test_players_spend_their_own_slots_under_rests(table):
    table("rules add rests", "do vitals Vane 10 2 3")
    table.seat("Kim")("counter spend slots 1 Vane", "counter spend hp 1 Vane")
    table.seat("Kim").refused("counter spend 'hit dice' 1 Vane", "G11")


def test_a_file_from_an_earlier_release_stays_as_it_was_until_it_is_added_again(table, written, campaign):
    table("pay world Vane 995gp")
    text = Path(written(THRIFT + LOCKS.replace(", taken = { locked = true }", ""))).read_text("utf-8")
    stored = StoredCampaign.open(campaign.path)
    with stored.changing() as work:
        work.perform(AddRules(text), Call("gm"))
    stored.close()
    table("counter add own 5 Vane")
    kim = table.seat("Kim")
    kim.refused("pay Vane Mira 120gp", "HR1")
    kim("split Vane 120gp Mira", "counter spend own 1 Vane")
    table("rules add house.toml")
    kim.refused("split Vane 120gp Mira", "HR1")
    kim.refused("counter spend own 1 Vane", "G11")


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("""limits = [{ each = "pc", measure = "load(who) > 3", most = 1 }]""", "is not a number"),
        ("""limits = [{ each = "pc", measure = "load(who)", most = "'ten'" }]""", "is not a number"),
        ("""limits = [{ each = "pc", measure = "load(who)", most = "ten" }]""", 'no name "ten"'),
        ("""limits = [{ each = "pc", measure = "load(who)", most = 2.5 }]""", "whole number"),
        ("""limits = [{ each = "pc", measure = "who + 'x'", most = 2 }]""", "must be a number, not a text"),
        ("""triggers = [{ on = "counter luck", steps = [{ say = "x" }] }]""", 'no counter "luck"'),
        ("""triggers = [{ on = "week", steps = [{ say = "x" }] }]""", 'cannot be on "week"'),
        ("""triggers = [{ on = "day", steps = [{ do = "day next" }] }]""", "cannot let days pass"),
        ("""functions = { "f(n)" = "g(n)", "g(n)" = "f(n)" }""", "cannot use itself"),
        ("""counters.a.locked = 'yes'""", "true or false"),
    ],
)
def test_a_fault_is_told_and_nothing_is_written(table, written, body, complaint):
    assert complaint in table.not_understood(f"rules add {written(body)}")
