"""G15."""

from pathlib import Path

import pytest


@pytest.fixture
def party(table):
    table("pc add Vane --player Kim", "pc add Mira", "pc add Oto", "account add Kitty")
    return table


def purses(table):
    return [table("balance")["balances"][name] for name in ("Vane", "Mira", "Oto", "Kitty")]


def owed(table):
    return [(each["debtor"], each["creditor"], each["amount"]) for each in table("debt list")["debts"]]


def test_only_the_difference_moves_however_often_an_entry_is_amended(party):
    party("pay world Vane 10gp", "amend 6 --amount 12gp", "amend 6 --amount 7gp")
    assert purses(party) == [700, 0, 0, 0]
    party.refused("undo 6", "G6")
    party.refused("undo 7", "G6")
    party("undo 8")
    assert purses(party) == [1200, 0, 0, 0]
    party("undo 7", "undo 6")
    party.refused("amend 6 --amount 1gp", "G6")


def test_a_split_is_shared_out_again_and_the_payers_own_share_stays(party):
    party("pay world Vane 100cp", "split Vane 10cp Vane Mira Oto", "amend 7 --amount 20cp")
    assert purses(party) == [88, 6, 6, 0]
    assert (
        "2cp is left over"
        in party("sql 'select text from steps where entry = 7 and line = 2'")["rows"][0]["text"]
    )
    assert "too little" in party.not_understood("amend 7 --amount 2cp")


def test_what_a_purse_cannot_cover_is_refused_unless_it_stands_as_a_debt(party):
    party("pay world Mira 10gp", "pay Mira world 9gp")
    assert "amend 6 --amount 4gp --owe" in party.refused("amend 6 --amount 4gp", "G2")
    assert party("amend 6 --amount 4gp --owe")["debts"] == [1]
    assert (purses(party), owed(party)) == ([0, 0, 0, 0], [("Mira", "world", 500)])


def test_amending_back_first_cancels_the_debt_that_an_amendment_left(party):
    party(
        "pay world Kitty 10gp", "pay Kitty Vane 10gp", "amend 7 --amount 15gp --owe", "amend 7 --amount 9gp"
    )
    assert (purses(party), owed(party)) == ([900, 0, 0, 100], [])


def test_a_retired_pcs_part_falls_to_their_heir_and_then_to_that_ones(party):
    party(
        "pay world Oto 10gp",
        "pc retire Oto --heir Mira",
        "pc retire Mira --heir Vane",
        "amend 6 --amount 13gp",
    )
    assert purses(party) == [1300, 0, 0, 0]
    party("pc return Oto", "amend 6 --amount 14gp")
    assert purses(party) == [1300, 0, 100, 0]


def test_nothing_moves_between_a_pc_and_their_own_heir(party):
    party("pay world Oto 10gp", "pay Oto Vane 4gp", "pc retire Oto --heir Vane", "amend 7 --amount 9gp")
    assert purses(party) == [1000, 0, 0, 0]


def test_a_debt_amended_below_what_was_repaid_gives_back_the_rest_to_whoever_paid_it(party):
    party("split world 30gp", "debt add 'The party' Kitty 10gp", "debt pay 1 --amount 6gp --from Vane")
    party("debt pay 1 --amount 2gp --from Mira", "amend 7 --amount 5gp")
    assert (purses(party), owed(party)) == ([500, 1000, 1000, 500], [])
    party("amend 7 --amount 9gp")
    assert (purses(party), owed(party)) == ([400, 800, 1000, 800], [("The party", "Kitty", 100)])


def test_a_settled_debt_that_is_amended_upward_falls_due_again_but_a_forgiven_one_stays_forgiven(party):
    party(
        "debt add world Vane 2gp --due +3", "debt add world Mira 2gp --due +3", "debt pay 1", "debt forgive 2"
    )
    party("amend 6 --amount 3gp", "amend 7 --amount 3gp")
    assert [(each["id"], each["amount"]) for each in party("day next 3")["due"]] == [(1, 100)]


def test_a_loan_and_a_repayment_change_both_the_purses_and_the_debt(party):
    party("pay world Kitty 20gp", "debt add Vane Kitty 10gp --lend", "debt pay 1 --amount 4gp")
    party("amend 7 --amount 12gp", "amend 8 --amount 3gp")
    assert (purses(party), owed(party)) == ([900, 0, 0, 1100], [("Vane", "Kitty", 900)])
    assert "Only 9gp more" in party.not_understood("amend 8 --amount 13gp")


def test_a_price_and_an_opening_purse_can_be_amended(table):
    table("pc add Vane --purse 10gp", "item buy Rope --by Vane --price 3gp", "amend 2 --amount 20gp")
    assert table("amend 3 --amount 1gp")["balances"]["Vane"] == 1900


def test_amended_words_reach_whatever_keeps_them(party):
    party(
        "debt add Vane Mira 1gp --for boot",
        "thread add Bel",
        "schedule add world Oto 1gp --every 1 --for wags",
    )
    party("session start --title Frist", "amend 6 --for boat", "amend 7 --text Bell", "amend 8 --for wages")
    party("amend 9 --title First")
    assert party("debt list")["debts"][0]["purpose"] == "boat"
    assert party("thread list")["threads"][0]["text"] == "Bell"
    assert party("day next")["due"][0]["purpose"] == "wages"
    assert party("session list")["sessions"][0]["title"] == "First"


@pytest.mark.parametrize("gm", ["", "--gm"])
def test_the_log_and_search_show_what_stands_with_the_old_a_step_away(party, gm):
    party("pay world Vane 437gp --for chets", "note The ogre", "amend 6 --amount 347gp --for chest")
    party("amend 7 --text 'The troll'")

    def found(command):
        return [each["entry"] for each in party(f"{command} {gm}")["entries"]]

    assert "world pays Vane 347gp for chest. [amended by 8]" in party.text(f"log {gm}")
    for search in ("log --text", "report search"):
        assert found(f"{search} troll") == [7, 9]
        assert found(f"{search} ogre") == []
        assert found(f"{search} ogre --at 8") == [7]
        assert found(f"{search} troll --at 8") == []
    assert "437gp for chets" in party.text("show 6")
    assert "It now reads: world pays Vane 347gp for chest." in party.text("show 6")
    party("undo")
    assert found("report search ogre") == [7]


def test_reports_and_exports_count_the_amount_and_the_purpose_that_stand(party, campaign):
    party("pay world Vane 437gp --for chets", "amend 6 --amount 347gp", "amend 6 --for chest")
    row = {"purpose": "chest", "payments": 1, "income": 34700, "spending": 0, "net": 34700}
    assert party("report spending")["purposes"] == [row]
    first, second = party("report statement Vane")["postings"]
    assert (first["note"], second["purpose"], second["balance"]) == ("amended to 347gp by 8", "chest", 34700)
    assert party("sql 'select distinct purpose from payments'")["rows"] == [{"purpose": "chest"}]
    campaign("export money money.csv", "chronicle told.html")
    assert "chets" not in Path("money.csv").read_text()
    assert "world pays Vane 347gp for chest." in Path("told.html").read_text()


def test_paying_again_to_correct_an_entry_warns_and_names_amend(party):
    party("pay world Vane 10gp")
    assert "amend 6 --amount" in party("pay world Vane 12gp --corrects 6")["warnings"][0]
    assert "warnings" not in party("pay Vane world 2gp --corrects 6")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("amend 6", "amend 6 --amount AMOUNT"),
        ("amend 6 --amount 0", "undo 6"),
        ("amend 6 --amount 2gp", "2gp already"),
        ("amend 6 --title x", "no title"),
        ("amend 6 --amount 3gp --corrects 2", "cannot correct"),
        ("amend 7 --amount 3gp", "amend 6"),
        ("amend 8 --text x", "no text"),
        ("amend 2 --amount 3gp", "no amount"),
        ("amend 99 --amount 3gp", "no entry 99"),
    ],
)
def test_what_cannot_be_amended_is_told_with_its_cause(party, command, cause):
    party("pay world Vane 1gp", "amend 6 --amount 2gp", "note hush --secret")
    assert cause in party.not_understood(command)


def test_only_the_gm_amends(party):
    party("pay world Vane 1gp")
    party.seat("Kim").refused("amend 6 --amount 9gp", "G11")


def test_debts_fall_due_and_are_amended_in_every_kind_of_store(anywhere):
    anywhere("pc add Vane", "pay world Vane 3gp", "schedule add Vane world 2gp --every 7")
    assert [each["kind"] for each in anywhere("day next 14")["due"]] == ["payment", "debt"]
    anywhere("amend 3 --amount 1gp --owe")
    assert [each["amount"] for each in anywhere("debt list")["debts"]] == [200, 100]
    assert anywhere("log --kind pay")["entries"][0]["amended_by"] == [6]
    assert anywhere("verify --deep")["rebuilt"] == []


def test_what_an_amendment_left_owing_and_was_forgiven_is_not_paid_back(party):
    paid = party("pay world Vane 30cp", "pay Vane Mira 10cp")["entry"]
    party(f"amend {paid} --amount 100cp --owe", "debt forgive 1", f"amend {paid} --amount 10cp")
    assert purses(party) == [20, 10, 0, 0]


def test_a_debt_that_amendments_left_and_lowered_opens_again_if_less_was_repaid(party):
    paid = party("pay world Vane 30cp", "pay Vane Mira 10cp")["entry"]
    party(f"amend {paid} --amount 100cp --owe", "pay world Vane 30cp")
    repaid = party("debt pay 1 --amount 30cp")["entry"]
    party(f"amend {paid} --amount 60cp", f"amend {repaid} --amount 10cp")
    assert (purses(party), party("debt list")["debts"][0]["amount"]) == ([20, 40, 0, 0], 20)


def test_an_amended_price_stays_one_line_of_spending_after_the_item_is_renamed(party):
    bought = party("pay world Vane 9gp", "item buy Stick --by Vane --price 5gp")["entry"]
    party("item rename Stick Wand", f"amend {bought} --amount 2gp")
    spent = {each["purpose"]: each["spending"] for each in party("report spending")["purposes"]}
    assert spent == {"(none given)": 0, "Stick": 200}


@pytest.mark.parametrize("owe", ["", "--owe"])
def test_nobody_is_short_of_what_the_same_amendment_pays_them(table, owe):
    table("pc add Oto", "account add Kitty")
    loan = table("debt add Oto world 8gp --lend")["entry"]
    table("debt pay 1 --to Kitty", f"amend {loan} --amount 5gp {owe}")
    # Kitty gives 3gp of the repayment back, and Oto returns it to the lender.
    assert table("balance Oto Kitty")["balances"] == {"Oto": 0, "Kitty": 500}
    assert table("debt list")["debts"] == []


def test_an_items_history_has_the_amended_purpose(campaign):
    campaign("pc add Ash", "item add Ring --to Ash --for 'a gift'", "amend last --for stolen")
    assert [each["text"] for each in campaign("item show Ring")["history"]] == ["Ash gets Ring (stolen)."]
