"""G18 in recaps, statements, sheets and exports. Each expected figure is worked out from the ruling."""

import csv
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from ledger.errors import BadInput


def gains(table, recap):
    return {it["name"]: (it["gained"], it["lost"]) for it in table(f"report recap {recap}")["gains"]}


def test_an_amended_thing_passes_to_the_heir_in_the_session_of_the_retirement(table):
    table("pc add Cora", "pc add Dov", "session start", "item add Gem --count 5 --to Dov", "session end")
    table("day next", "session start", "pc retire Dov --heir Cora", "session end", "amend 5 --count 7")
    assert gains(table, 1) == gains(table, "1 --at session:1") == {"Dov": (["7 x Gem"], [])}
    assert gains(table, 2) == {"Cora": (["7 x Gem"], []), "Dov": ([], ["7 x Gem"])}


@pytest.mark.parametrize("at", ["", "--at session:1"])
def test_an_old_recap_agrees_with_itself(table, at):
    table("pc add Ada", "npc add Widow", "npc add Smith", "session start")
    debt, bounty = (table(each)["entry"] for each in ("debt add Ada Widow 20gp", "pay world Ada 80gp"))
    table("session end", "day next", f"amend {debt} --amount 23gp", f"undo {bounty}")
    table("debt add Ada Smith 4gp --happened session:1")
    told = table(f"report recap 1 {at}")
    assert [it["text"] for it in told["story"][:2]] == [
        "Ada now owes Widow 23gp. (As corrected later.)",
        "Ada gains 80gp. (This was undone later.)",
    ]
    assert [it["text"] for it in told["open"]] == ["Ada owes Widow 23gp.", "Ada owes Smith 4gp."]
    assert told["gains"] == []


def test_a_recap_tells_only_an_evenings_last_correction_and_says_if_that_was_replaced(table):
    table("pc add Ada", "pay world Ada 1gp", "session start", "amend 3 --amount 2gp", "amend 3 --amount 3gp")
    table("session end", "amend 3 --amount 4gp")
    assert [it["text"] for it in table("report recap 1")["story"]] == [
        "A correction to day 1: Ada gains 3gp. (This was corrected again later.)"
    ]


def test_a_statement_adds_up_across_what_its_filters_pass_over(table):
    table("pc add Ada --purse 10cp", "session start", "pay world Ada 1cp", "session end", "pay Ada world 4cp")
    table("pay Ada world 1cp", "session start", "pay world Ada 2cp", "session end", "pay Ada world 3cp")
    told = table("report statement Ada --session 1-")
    assert [(it["amount"], it["balance"]) for it in told["postings"]] == [(1, 11), (-5, 6), (2, 8)]
    assert told["postings"][1]["purpose"] == "2 other payments"
    assert "Before: 1sp. In: 3cp. Out: 0gp. Other payments: -5cp. After: 8cp." in table.text(
        "report statement Ada --session 1-"
    )


def test_a_statement_that_opens_below_zero_says_why(table):
    table("pc add Ada", "pay world Ada 100cp", "pay Ada world 70cp", "day next 3", "pay world Ada 200cp")
    table("amend 3 --amount 10cp")
    assert table("report statement Ada --day 4-")["opening"] == -60
    assert "balance --at day:3" in table.text("report statement Ada --day 4-")


@pytest.mark.parametrize(("right", "purse", "owed"), [(100, 5, []), (70, 0, [25]), (120, 25, [])])
def test_what_a_later_amendment_sets_off_was_never_owed(table, right, purse, owed):
    table(
        "pc add Ada", "pay world Ada 100cp", "pay Ada world 95cp", "day next", "amend 3 --amount 50cp --owe"
    )
    table("day next", f"amend 3 --amount {right}cp")
    for day in (2, 3):
        assert table(f"balance --at day:{day}")["balances"]["Ada"] == purse
        assert table(f"report statement Ada --day -{day}")["closing"] == purse
        assert [it["amount"] for it in table(f"debt list --at day:{day}")["debts"]] == owed


def test_a_range_hides_what_was_secret_at_its_end_as_at_does(table):
    table(
        "pc add Ada --purse 50cp", "npc add Spy --secret", "item add Ring --to Ada", "day next 4", "reveal 3"
    )
    table("day next 2", "pay Ada Spy 5cp --happened day:2", "item give Ring --to Spy --happened day:2")
    assert table("report statement Ada --day 1-3")["closing"] == 50
    for read in ("statement Ada", "history Ada", "items --moves"):
        assert "Spy" not in table.text(f"report {read} --day 1-3")
        assert "Spy" in table.text(f"report {read} --day 1-3 --gm")
        assert "Spy" in table.text(f"report {read} --day 1-5")
    assert [table(f"report spending --day 1-{day}")["spending"] for day in (3, 5)] == [0, 5]


def test_a_sheet_of_the_past_lists_the_dealings_that_its_purse_counts(table):
    table("pc add Ada --purse 10cp", "pay world Ada 80cp", "pay world Ada 1cp", "day next", "undo 3")
    table("pay world Ada 7cp --happened day:1", "amend 4 --amount 2cp")
    assert [it["text"] for it in table("pc show Ada --at day:1")["dealings"]] == [
        "world pays Ada 2cp.",
        "world pays Ada 7cp.",
    ]
    assert [it["entry"] for it in table("pc show Ada --at 4")["dealings"]] == [3, 4]


@pytest.mark.parametrize("at", ["session:1", "day:1"])
def test_a_vault_of_the_past_has_no_later_game_session(table, at):
    table("pc add Ada", "session start", "pay world Ada 5gp", "session end", "day next", "session start")
    table("amend 4 --amount 6gp", f"export vault v --at {at}")
    (page,) = Path("v").rglob("Session *.md")
    assert page.name == "Session 1.md" and "6gp" in page.read_text("utf-8")


def test_the_past_takes_todays_names_too(table):
    table("pc add Ada --purse 5cp", "day next", "pc rename Ada Adele", "pc add Cora")
    for name in ("Ada", "Adele"):
        assert table(f"balance {name} --at day:1")["balances"] == {"Ada": 5}
    with pytest.raises(BadInput, match="came into the record later"):
        table("balance Cora --at day:1")


def test_the_money_export_adds_up_to_each_days_balances(table):
    table(
        "pc add Ada --purse 100gp", "pc add Dov", "pay world Dov 8gp", "schedule add Ada world 1gp --every 1"
    )
    table("day next 2", "pc retire Dov --heir Ada")
    wait = table("day next 2")["entry"]
    table(f"undo {wait}", "day next", "undo 4")
    for at, last in (("", 4), ("--at day:2", 2)):
        table(f"export money money.csv --replace {at}")
        rows = list(csv.DictReader(Path("money.csv").read_text("utf-8-sig").splitlines()))
        for kept in (rows, [row for row in rows if not (row["undoes"] or row["undone by"])]):
            for day in range(1, last + 1):
                purses = Counter()
                for row in (row for row in kept if int(row["day"]) <= day):
                    purses[row["from"]] -= Decimal(row["amount (gp)"])
                    purses[row["to"]] += Decimal(row["amount (gp)"])
                assert (purses["Ada"], purses["Dov"]) == (101 - day, 0)


@pytest.mark.parametrize("report", ["items --day 99", "counters --session 9", "debts --day 2-5"])
def test_how_things_stand_is_refused_for_a_time_still_to_come(table, report):
    with pytest.raises(BadInput, match="There has been no"):
        table(f"report {report}")


@pytest.mark.parametrize(
    ("correction", "reward"), [("amend 4 25gp", 25), ("amend 4 15gp", 15), ("undo 4", 0)]
)
def test_a_correction_is_the_heirs_until_the_inheritance_is_reclaimed(campaign, correction, reward):
    campaign("pc add Oto --purse 10gp", "pc add Mira", "pay world Oto 20gp", "day next")
    campaign("pc retire Oto --heir Mira", "day next", "pc return Oto --reclaim", "day next", correction)
    whole = (10 + reward) * 100
    for day, expected in ((1, [whole, 0]), (2, [0, whole]), (3, [whole, 0]), (4, [whole, 0])):
        assert list(campaign(f"balance Oto Mira --at day:{day}")["balances"].values()) == expected
    for name, closing in (("Oto", whole), ("Mira", 0)):
        assert campaign(f"report statement {name}")["closing"] == closing
        assert "below zero" not in campaign.text(f"report statement {name}")


def test_an_heirs_share_of_amended_wages_is_in_their_own_spending(campaign):
    campaign("pc add Vane", "pc add Oto", "schedule add world Vane 10gp --every 1 --first today")
    campaign("pc retire Vane --heir Oto", "day next 2", "amend 4 12gp")
    assert campaign("report spending --character Oto")["net"] == (10 + 3 * 2) * 100
