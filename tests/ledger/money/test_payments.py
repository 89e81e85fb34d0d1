import pytest


@pytest.fixture(autouse=True)
def people(campaign):
    campaign("pc add Ada --purse 10gp", "pc add Bo", "pc add Cy", "npc add Smith", "account add Fund")


def balances(campaign, *options):
    return campaign(" ".join(["balance", *options]))["balances"]


def test_g2_every_payment_has_two_sides(campaign):
    campaign("pay Ada Bo 2gp 5sp")
    assert balances(campaign) == {"Ada": 750, "Bo": 250, "Cy": 0, "Fund": 0, "world": -1000}


@pytest.mark.parametrize("payer", ["Bo", "Fund"])
def test_g2_pcs_and_accounts_cannot_go_below_zero(campaign, payer):
    assert "1cp short" in campaign.refused(f"pay {payer} Ada 1cp", "G2")


def test_g2_an_npc_can_go_below_zero(campaign):
    assert campaign("pay Smith Ada 3gp")["balances"] == {"Smith": -300, "Ada": 1300}


def test_g2_a_split_leaves_the_remainder_with_the_payer(campaign):
    campaign("pay world Fund 10gp")
    assert campaign("split Fund 10gp")["balances"] == {"Fund": 1, "Ada": 1333, "Bo": 333, "Cy": 333}


def test_g2_a_payer_who_shares_keeps_their_share(campaign):
    assert campaign("split Ada 10gp Ada Bo Cy")["balances"] == {"Ada": 334, "Bo": 333, "Cy": 333}


def test_g2_a_split_needs_the_whole_amount(campaign):
    campaign.refused("split Ada 12gp Ada Bo", "G2")


def test_g4_an_overrule_is_recorded_with_its_rule(campaign):
    entry = campaign("pay Bo world 1gp --overrule 'on credit'")["entry"]
    assert campaign(f"show {entry}")["overrule"] == {"reason": "on credit", "rules": ["G2"]}


def test_g4_an_overrule_that_was_not_needed_is_not_recorded(campaign):
    assert "no overrule is recorded" in campaign.text("pay Ada Bo 1gp --overrule 'just in case'")
    assert campaign("audit")["overrules"] == []


@pytest.mark.parametrize(
    "command",
    [
        "pay Ada Ada 1gp",
        "pay Ada Bo 0",
        "pay Ada Nobody 1 --overrule x",
        "split Ada 1cp Bo Cy",
        "split Ada 1gp Bo Bo",
    ],
)
def test_a_senseless_payment_is_not_understood(campaign, command):
    campaign.not_understood(command)


def test_coins_can_be_added_but_not_revalued_once_there_is_money(campaign):
    campaign.refused("house set coins decimal", "G2")
    campaign("house set coins 5e")
    assert campaign("pay Ada Bo 1ep")["amount"] == 50


def test_a_balance_can_be_read_as_of_an_entry_a_day_or_a_game_session(campaign):
    first = campaign("session start", "pay Ada Bo 1gp")["entry"]
    campaign("pay Ada Bo 1gp", "day next 5", "pay Ada Bo 1gp", "session end", "pay Ada Bo 1gp")
    moments = [first, "day:1", "day:3", "session:1", "day:6"]
    assert [balances(campaign, f"--at {moment}")["Bo"] for moment in moments] == [100, 200, 200, 300, 400]
    for future in ("day:7", "session:2", "999", "March"):
        campaign.not_understood(f"balance --at {future}")
