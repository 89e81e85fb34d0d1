import pytest


@pytest.fixture(autouse=True)
def people(campaign):
    campaign("pc add Ada --purse 10gp", "pc add Bo --purse 10gp", "npc add Smith")


def pending(campaign):
    return campaign("consequence list")["consequences"]


def test_g8_a_declared_consequence_is_marked_and_bars_the_party(campaign):
    campaign("consequence add story Ada Smith --text 'he spreads a rumour'", "day next")
    assert pending(campaign)[0]["declared"] is True
    for command in ("log", "status", "consequence list"):
        assert "[declared]" in campaign.text(command)
    assert "consequence done 1" in campaign.refused("persuade record Bo Smith --won", "P12")
    campaign("consequence cancel 1 --why 'he forgot'", "persuade record Bo Smith --won")


def test_a_loan_bars_nobody_and_can_be_paid_in_parts_by_anyone(campaign):
    campaign("consequence add loan Ada Smith --amount 5gp --lend", "persuade record Ada Smith --won")
    assert campaign("consequence pay 1 --amount 2gp --from Bo")["owed"] == 300
    campaign.not_understood("consequence pay 1 --amount 4gp")
    campaign("consequence pay 1")
    assert campaign("balance Ada Bo Smith")["balances"] == {"Ada": 1200, "Bo": 800, "Smith": 0}
    assert pending(campaign) == []
    campaign.refused("consequence pay 1", "P11")


def test_p11_three_days_from_day_1_end_on_day_4(campaign):
    campaign("consequence add grudge Ada Smith --days 3", "day next 2")
    assert pending(campaign)[0]["ends_on"] == 4
    campaign.refused("consequence done 1", "P11")
    campaign("day next")
    assert pending(campaign) == []
    assert len(campaign("consequence list --at day:3")["consequences"]) == 1


def test_g2_a_debt_cannot_be_paid_with_money_that_is_not_there(campaign):
    campaign("consequence add debt Ada Smith --amount 11gp --days 5", "day next")
    campaign.refused("consequence pay 1", "G2")
    campaign("consequence refuse 1")
    assert [(each["kind"], each["ends_on"]) for each in pending(campaign)] == [("grudge", 7)]


@pytest.mark.parametrize(
    "words",
    [
        "debt Ada Smith",
        "grudge Ada --days 0",
        "gang Ada --people 3 --amount 1",
        "curse Ada",
        "debt Ada Ada --amount 1",
    ],
)
def test_a_consequence_needs_the_terms_of_its_kind(campaign, words):
    campaign.not_understood(f"consequence add {words}")
