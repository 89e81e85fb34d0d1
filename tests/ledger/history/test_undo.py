import pytest


def test_g6_an_undone_entry_stays_in_the_log_marked(campaign):
    entry = campaign("pc add Ada")["entry"]
    campaign("undo --why oops")
    assert [(each["entry"], each["undone"]) for each in campaign("log")["entries"]] == [
        (1, False),
        (entry, True),
        (3, False),
    ]
    assert campaign("pc list")["pcs"] == []
    campaign.refused(f"undo {entry}", "G6")
    campaign("npc add Ada")


def test_g6_a_refusal_names_the_entries_that_depend_on_it(campaign):
    added = campaign("pc add Ada")["entry"]
    campaign("pay world Ada 1gp", "pc add Bo", "pc set Ada --skill lore=1")
    refusal = campaign.refused(f"undo {added} --overrule please", "G6")
    assert "entries 3, 5 depend" in refusal
    assert f"--corrects {added}" in refusal
    campaign("undo 5", "undo 3", f"undo {added}")
    assert [pc["name"] for pc in campaign("pc list")["pcs"]] == ["Bo"]


def test_g6_reading_is_a_dependency(campaign):
    campaign(
        "pc add Ada", "npc add Smith", "consequence add debt Ada Smith --amount 1cp", "pay world Ada 1gp"
    )
    paid = campaign("consequence pay 1")["entry"]
    campaign("persuade record Ada Smith --won")
    campaign.refused(f"undo {paid}", "G6")


def test_a_payment_is_negated_at_any_age_while_g2_holds(campaign):
    campaign("pc add Ada")
    old = campaign("pay world Ada 5gp")["entry"]
    campaign("pay Ada world 3gp", "day next 400")
    campaign.refused(f"undo {old}", "G2")
    campaign("pay world Ada 4gp", f"undo {old}")
    assert campaign("balance")["balances"]["Ada"] == 100


def test_an_unrelated_consequence_does_not_stand_in_the_way(campaign):
    first = campaign("pc add Ada", "consequence add grudge Ada --days 2")["entry"]
    campaign("consequence add grudge Ada --days 3", f"undo {first}")
    assert campaign("consequence add grudge Ada --days 4")["id"] == 3
    assert campaign("undo", "consequence add grudge Ada --days 5")["id"] == 3


@pytest.mark.parametrize(
    "commands",
    [[], ["cut salt"], ["session start", "session end"], ["day next", "undo"], ["dispute open 1 no"]],
)
def test_some_entries_can_never_be_undone(campaign, commands):
    entry = campaign(*commands)["entry"] if commands else 1
    assert "never" in campaign.refused(f"undo {entry}", "G6")


def test_a_bare_undo_steps_back_again_and_again(campaign):
    campaign("day next", "day next 2", "cut salt")
    assert [campaign("undo")["undone"] for _ in range(2)] == [3, 2]
    assert campaign("day")["day"] == 1
    campaign.refused("undo", "G6")


def test_a_bare_undo_needs_the_number_of_another_authors_entry(campaign):
    campaign("day next --author Kim")
    assert "campaign undo 2" in campaign.not_understood("undo")
    campaign("undo 2")


def test_a_long_run_of_changes_and_undos_lands_on_the_right_state(campaign, tmp_path):
    lines = ["day next 1", "day next 10", "day next 100", "undo", "undo"] * 15
    (tmp_path / "days.txt").write_text("\n".join(lines))
    campaign("run days.txt", "undo")
    assert campaign("day")["day"] == 15
    assert campaign("day --at 74")["day"] == 1 + 14 + 111
