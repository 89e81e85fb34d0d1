"""G10, G15: what a retired PC would have, pay or get falls to their heir."""

import pytest


@pytest.fixture
def family(table):
    table("pc add Ilsa --purse 100gp", "pc add Brom", "pc add Cass", "npc add Widow --purse 100gp")
    return table


def gold(table):
    found = table("balance Ilsa Brom Cass")["balances"]
    for name, balance in found.items():
        assert (table(f"report statement {name}")["closing"] or 0) == balance
    return [balance // 100 for balance in found.values()]


def held(table, flag="--gm"):
    return {(each["holder"], each["name"]): each["count"] for each in table(f"item list {flag}")["items"]}


def test_a_secret_item_follows_the_heirs_with_no_entry_of_its_own(family):
    secret = family("item add Coin --to Ilsa --secret")["entry"]
    assert family("pc retire Ilsa --heir Brom")["entry"] == secret + 1
    assert (held(family), held(family, "")) == ({("Brom", "Coin"): 1}, {})
    family("pc retire Brom --heir Cass", "pc return Ilsa", f"reveal {secret}")
    assert held(family, "") == {("Cass", "Coin"): 1}


def test_only_the_secret_part_of_a_stack_is_inherited_again(family):
    family(
        "item add Rope --to Ilsa --count 2", "item add Rope --to Ilsa --secret", "pc retire Ilsa --heir Brom"
    )
    family("pc return Ilsa", "item add Rope --to Ilsa --count 5")
    assert held(family) == {("Ilsa", "Rope"): 5, ("Brom", "Rope"): 3}


def test_secret_dealings_before_and_after_a_retirement_keep_their_order(family):
    secret = family("item add Dart --to Ilsa --count 5 --secret")["entry"]
    family("item give Dart --to Cass --count 2 --gm", "pc retire Ilsa --heir Brom")
    family("item use Dart --from Brom --gm")
    expected = {("Brom", "Dart"): 2, ("Cass", "Dart"): 2}
    assert held(family) == expected
    family(f"reveal {secret}")
    assert held(family, "") == expected


def test_a_secret_gift_still_holds_once_the_item_alone_is_revealed(family):
    secret = family("item add Dart --to Ilsa --secret")["entry"]
    family("npc add Shade --secret", "item give Dart --to Shade --gm", "pc retire Ilsa --heir Brom")
    family(f"reveal {secret}")
    assert held(family) == {("Shade", "Dart"): 1}


def test_an_undone_retirement_passes_on_nothing(family):
    family("item add Coin --to Ilsa --secret", "pc retire Ilsa --heir Brom", "undo")
    assert held(family) == {("Ilsa", "Coin"): 1}


@pytest.mark.parametrize("payment", ["Ilsa Widow", "Widow Ilsa"])
def test_an_undo_reverses_the_payment_and_carries_it_to_or_from_the_heir(family, payment):
    paid = family(f"pay {payment} 30gp")["entry"]
    retired = family("pc retire Ilsa --heir Brom")["entry"]
    undo = family(f"undo {paid}")["entry"]
    assert gold(family) == [0, 100, 0]
    first = family(f"sql 'select payee, payer from payments where entry = {undo}'")["rows"][0]
    assert " ".join(first.values()) == payment
    family(f"undo {retired}")
    assert gold(family) == [100, 0, 0]


def test_it_goes_down_a_line_of_heirs_and_is_refused_if_the_last_is_short(family):
    paid = family("pay Widow Ilsa 30gp")["entry"]
    spent = family("pc retire Ilsa --heir Brom", "pc retire Brom --heir Cass", "pay Cass world 110gp")[
        "entry"
    ]
    assert "Cass cannot pay 30gp" in family.refused(f"undo {paid}", "G2")
    family(f"undo {spent}", f"undo {paid}")
    assert gold(family) == [0, 0, 100]


def test_what_was_paid_to_them_after_retiring_is_their_own(family):
    paid = family("pc retire Ilsa --heir Brom", "pay world Ilsa 10gp")["entry"]
    family(f"amend {paid} --amount 4gp")
    assert gold(family) == [4, 100, 0]
    family("undo", f"undo {paid}")
    assert gold(family) == [0, 100, 0]


def test_a_thing_that_an_undo_gives_back_goes_to_the_heir(family):
    sold = family("item add Harp --to Ilsa", "item sell Harp --price 5gp")["entry"]
    family("pc retire Ilsa --heir Brom", f"undo {sold}")
    assert (held(family), gold(family)) == ({("Brom", "Harp"): 1}, [0, 100, 0])


@pytest.mark.parametrize(
    "amendments",
    [
        ["6 80", "7 30"],
        ["6 8", "6 80", "7 30"],
        ["6 8", "7 30", "6 80"],
        ["7 90", "6 20", "7 5", "6 80", "7 30"],
    ],
)
def test_a_loan_ends_the_same_however_many_amendments_it_took(family, amendments):
    family("debt add Ilsa Widow 100gp --lend", "debt pay 1 --amount 60gp")
    family(*(f"amend {each.replace(' ', ' --amount ')}" for each in amendments))
    assert (gold(family)[0], family("debt list")["debts"][0]["amount"]) == (150, 5000)


def test_nobody_is_their_own_heir(family):
    assert "own heir" in family.not_understood("pc retire Brom --heir Brom")


def test_a_secret_line_of_a_command_file_sees_every_line_before_it(family, campaign, tmp_path):
    lines = ["item add Coin --to Ilsa --secret", "pc retire Ilsa", "undo", "pc retire Ilsa --heir Brom"]
    (tmp_path / "evening.txt").write_text("\n".join([*lines, "item give Coin --from Brom --to Cass --gm"]))
    campaign("run evening.txt --gm")
    assert held(family) == {("Cass", "Coin"): 1}


@pytest.mark.parametrize("amendments", [["6 10", "7 5"], ["7 5", "6 10"]])
def test_spending_counts_an_amended_loan_and_its_repayment_apart(family, amendments):
    family("debt add Ilsa Widow 50gp --lend", "debt pay 1 --amount 20gp")
    family(*(f"amend {each.replace(' ', ' --amount ')}" for each in amendments))
    rows = {
        row["purpose"]: (row["income"], row["spending"]) for row in family("report spending Ilsa")["purposes"]
    }
    assert (rows["loan"], rows["debt repayment"]) == ((1000, 0), (0, 500))


def test_an_amended_repayment_leaves_what_the_amended_loan_leaves(family):
    family("debt add Ilsa Widow 50gp --lend", "debt pay 1 --amount 20gp", "amend 6 --amount 10gp")
    assert "5gp of debt 1, leaving 5gp" in family.text("amend 7 --amount 5gp")
