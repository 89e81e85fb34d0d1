"""G14: debts."""

import pytest


def owed(table, words=""):
    return [
        (each["debtor"], each["creditor"], each["amount"]) for each in table(f"debt list {words}")["debts"]
    ]


def test_a_debt_is_paid_in_parts_and_never_beyond_what_is_owed(town):
    town("debt add Mira Widow 10gp --for boat")
    assert town("debt pay 1 --amount 4gp")["owed"] == 600
    assert "Only 6gp" in town.not_understood("debt pay 1 --amount 7gp")
    assert town("debt pay 1")["balances"] == {"Mira": 1000, "Widow": 1000}
    town.refused("debt pay 1", "G14")
    assert owed(town) == []
    assert town("debt list --all")["debts"][0]["status"] == "paid"


def test_a_debt_is_not_paid_from_a_purse_that_cannot_cover_it(town):
    town("debt add Vane Widow 10gp")
    town.refused("debt pay 1", "G2")


def test_forgiving_moves_no_money(town):
    town("debt add Vane Mira 10gp", "debt forgive 1 --amount 3gp")
    assert owed(town) == [("Vane", "Mira", 700)]
    town("debt forgive 1")
    assert owed(town) == []
    assert town("balance")["balances"].items() >= {"Vane": 500, "Mira": 2000}.items()


def test_a_loan_hands_the_money_over(town):
    assert town("debt add Vane Mira 10gp --lend")["balances"] == {"Vane": 1500, "Mira": 1000}
    assert "no purse" in town.not_understood("debt add 'The party' Mira 1gp --lend")


def test_whoever_pays_or_receives_for_a_party_or_a_place_is_named(town):
    town("place add Quay", "debt add 'The party' Quay 4gp")
    assert "--from NAME" in town.not_understood("debt pay 1")
    assert "--to NAME" in town.not_understood("debt pay 1 --from Mira")
    assert town("debt pay 1 --from Mira --to Widow")["balances"] == {"Mira": 1600, "Widow": 400}


def test_the_list_holds_the_consequences_that_are_owed_too(town):
    town("debt add Vane Mira 1gp", "consequence add loan Vane Widow --amount 3gp")
    town("consequence add grudge Vane Widow --days 3")
    assert owed(town) == [("Vane", "Mira", 100), ("Vane", "Widow", 300)]
    assert owed(town, "Widow") == [("Vane", "Widow", 300)]
    assert "consequence pay 1" in town.text("debt list")


def test_a_player_pays_only_from_their_own_purse(town):
    town("debt add Mira Widow 2gp", "debt add 'The party' Widow 2gp")
    kim = town.seat("Kim")
    for command in (
        "debt pay 1",
        "debt pay 2 --from Mira",
        "debt pay 1 --from Vane --to Mira",
        "debt forgive 1",
    ):
        kim.refused(command, "G11")
    for command in ("debt add Mira Vane 1gp", "thread add x", "schedule add Mira Vane 1gp --every 1"):
        kim.refused(command, "G11")
    assert kim("debt pay 2 --from Vane")["owed"] == 0
    assert owed(kim) == [("Mira", "Widow", 200)]


def test_sheets_and_loose_ends_show_what_is_open(town):
    town(
        "debt add Vane Widow 2gp",
        "thread add 'Find the bell' --about Vane",
        "schedule add Vane Widow 1gp --every 7",
    )
    sheet = town("pc show Vane")
    assert [len(sheet[key]) for key in ("debts", "threads", "schedules")] == [1, 1, 1]
    assert town("pc show Mira")["debts"] == []
    assert len(town("pc retire Vane --heir Mira")["loose_ends"]) == 3


def test_the_coins_keep_their_meaning_once_something_is_owed(table):
    table("pc add Vane", "debt add Vane world 2gp")
    table.refused("house set coins 'gp=7,cp=1'", "G2")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("debt add Vane Vane 1gp", "both sides"),
        ("debt add Vane Widow 0", "more than nothing"),
        ("debt add Vane Nobody 1gp", "Nobody"),
        ("debt add Vane Widow 1gp --due day:2", "in the past"),
        ("debt pay 9", "no debt 9"),
        ("thread add ' '", "empty"),
        ("thread add x --due 10", "day:10 or +10"),
        ("thread add x --due '3 March 1492'", "no dates yet"),
        ("thread close bell", "No open thread"),
        ("schedule add Vane Widow 1gp --every 0", "from 1 to"),
        ("schedule add Vane Widow 1gp --every often", "not a length of time"),
        ("schedule add Vane Widow 1gp --every month", "day label"),
        ("schedule add Vane Widow 1gp --every 7 --first day:1", "in the past"),
        ("schedule stop 1", "no schedule 1"),
    ],
)
def test_bad_input_names_its_cause(town, command, cause):
    town("day next 2")
    assert cause in town.not_understood(command)
