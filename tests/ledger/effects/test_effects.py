import pytest


@pytest.fixture
def table(table):
    table("pc add Pip --purse 10gp", "pc add Bo")
    return table


def bring_in(table, tmp_path, *effects):
    path = tmp_path / "luck.csv"
    rows = (f'{key},Row {key},"{effect}"' for key, effect in enumerate(effects, 1))
    path.write_text("\n".join(["d4,Result,Applies", *rows]))
    return ["import", "table", str(path), "--name", "luck"]


def waiting(table, command="status"):
    return [(each["who"], each["text"]) for each in table(command).get("waiting_effects", ())]


def purse(table):
    return table("status")["balances"]["Pip"]


@pytest.mark.parametrize(
    ("effect", "left"),
    [
        ("gain 3gp", 1300),
        ("Lose 5 silver.", 950),
        ("gain 2 coins", 1200),
        ("gain 1,000 cp", 2000),
        ("lose 99 gp", 0),
    ],
)
def test_money_is_gained_and_a_loss_stops_at_the_purse(table, effect, left):
    table(["effect", "apply", effect, "--to", "Pip"])
    assert purse(table) == left


def test_a_row_is_applied_with_its_dice_and_undo_takes_it_all_back(table, tmp_path):
    row = "lose 2d6*10 cp; gain 2 item Rope; gain d4 counter Stress; +2 on next roll; pending The guild hears"
    table(bring_in(table, tmp_path, row))
    applied = table('table roll luck --by Pip --dice "1 3 4 2"')["applied"]
    assert [(each["kind"], each.get("amount")) for each in applied] == [
        ("money", -70),
        ("item", 2),
        ("counter", 2),
        ("bonus", 2),
        ("pending", None),
    ]
    assert purse(table) == 930
    assert table("pc show Pip")["counters"] == {"Stress": 2}
    assert "Rope" in table.text("pc show Pip")
    assert waiting(table) == waiting(table, "pc show Pip") == [("Pip", "+2 on the next roll")]
    assert waiting(table, "pc show Bo") == []
    assert "The guild hears" in table.text("status")
    table("undo")
    assert (purse(table), waiting(table), table("counter list")["counters"]) == (1000, [], [])
    assert "Rope" not in table.text("pc show Pip")
    assert "The guild hears" not in table.text("status")


def test_items_and_counters_are_lost_only_as_far_as_they_are_held(table):
    table("effect apply 'gain 2 item Pick; gain 1 counter Luck' --to Pip")
    lost = table("effect apply 'lose 3 items pick; lose 5 counter luck; lose 1 item Lamp' --to Pip")
    assert [each["amount"] for each in lost["applied"]] == [-2, -1, 0]


def test_with_nobody_named_the_party_has_it_and_money_is_left_pending(table, tmp_path):
    table(bring_in(table, tmp_path, "gain 3 gp; take -1 on next 2 social rolls"), "table roll luck --dice 1")
    assert waiting(table, "pc show Bo") == [("The party", "-1 on the next 2 social rolls")]
    assert purse(table) == 1000
    assert "someone is to gain 3 gp" in table.text("status")


def test_a_bar_for_three_days_from_day_1_is_over_on_day_4(table):
    table("effect apply 'world: bar haggling against the Miller for 3 days'", "day next", "day next")
    assert waiting(table) == [("everyone", "no haggling roll against the Miller until day 4")]
    table("day next")
    assert waiting(table) == []


def test_a_free_roll_uses_what_waits_for_its_kind_once_and_undo_gives_it_back(table):
    table("effect apply '+2 on next stealth roll; -1 on every roll for 1 day' --to Pip")
    assert table("roll d20 --by Bo --for stealth --dice 10")["total"] == 10
    assert table("roll d20 --by Pip --for climbing --dice 10")["total"] == 9
    assert table("roll d20 --by Pip --for Stealth --dice 10")["total"] == 11
    assert table("undo", "roll d20 --by Pip --for stealth --dice 10")["total"] == 11
    assert table("roll d20 --by Pip --for stealth --dice 10")["total"] == 9
    assert table("day next", "roll d20 --by Pip --for stealth --dice 10")["total"] == 10


def test_a_bonus_that_has_been_used_cannot_be_undone_first(table):
    granted = table("effect apply '+2 on next roll' --to Pip")["entry"]
    table("roll d20 --by Pip")
    table.refused(f"undo {granted}", "G6")


def test_a_secret_roll_leaves_a_bonus_waiting(table):
    table("effect apply '+2 on next roll' --to Pip")
    kept = table("roll d20 --by Pip --dice 10 --secret")["entry"]
    assert table(f"reveal {kept}")["total"] == 10
    assert len(waiting(table)) == 1


def test_a_bar_refuses_only_its_own_rolls_and_can_be_overruled(table):
    table("effect apply 'party: bar haggling until day 3' --for 'an insult'")
    assert "until day 3 (an insult)" in table.refused("roll d20 --by Bo --for haggling", "G17")
    table("roll d20 --by Bo --for climbing", "roll d20 --by Bo --for haggling --overrule 'a new stall'")


def test_an_overturned_entry_says_how_to_end_what_it_left_waiting(table):
    granted = table("effect apply '+2 on next roll' --to Pip")["entry"]
    table(f"dispute open {granted} 'that was Bo'")
    assert f"effect end 1 --corrects {granted}" in table.text("dispute rule 1 --overturn 'it was'")


def test_what_waits_for_a_retired_pc_is_out_of_sight_until_they_return(table):
    table("effect apply '+2 on next roll' --to Bo", "pc retire Bo")
    assert waiting(table) == []
    table("pc return Bo")
    assert len(waiting(table)) == 1


def test_the_gm_can_end_what_lasts_for_good(table):
    table("effect apply 'bar rolls against the vault for good' --to Pip", "effect end 1")
    assert waiting(table) == []
    assert "No effect 1 is waiting" in table.not_understood("effect end 1")


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ("win the lottery", "not a gain or a loss"),
        ("gain 3 ropes", 'no coin "ropes"'),
        ("gain 3 healing potions", "a coin alone"),
        ("gain 2 item", "does not name the item"),
        ("gain 0 gp", "An amount must be from 1"),
        ("gain -3 gp", "negative"),
        ("gain 2d0 gp", "2d0"),
        ("party: gain 3 gp", "by a character"),
        ("bar haggling", "A bar ends with"),
        ("+1 on every roll for a while", "It may end with"),
    ],
)
def test_a_row_whose_effect_cannot_be_read_is_refused_on_import(table, tmp_path, effect, cause):
    message = table.not_understood(bring_in(table, tmp_path, "gain 1 gp", effect))
    assert message.startswith("Row 2 of luck: ")
    assert cause in message


def test_what_came_in_unread_while_effects_were_off_is_left_pending(table, tmp_path):
    table("house set effects recorded", bring_in(table, tmp_path, "only to elves"))
    assert "applied" not in table("table roll luck --dice 1")
    table("house set effects applied", "table roll luck --dice 1")
    assert "a story event: only to elves" in table.text("status")


def test_a_bonus_waits_and_is_used_on_a_server_too(served):
    served("pc add Pip", "table roll explore-rewards --by Pip --dice 2")
    assert [served("roll d20 --by Pip --dice 10")["total"] for _ in range(2)] == [12, 10]
    assert served("verify --deep")["ok"]
