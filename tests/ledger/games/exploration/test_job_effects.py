import pytest


@pytest.fixture
def job(table):
    table("pc add Pip --purse 50gp", "pc add Bo", "explore start --stars 4 --need grain=6 --grid 4x3")
    return table


def play(table, card, dice, options="", pc="Pip"):
    return table(f"explore flip --cards {card}", f"explore resolve {pc} --dice '{dice}' {options}")


def bonus_on(table, card, stat, pc="Pip"):
    """A 2 fails whatever waits, so no other die is rolled."""
    return play(table, card, 2, f"--stat {stat}", pc)["total"] - 2


def bring_in(table, tmp_path, name, *lines):
    path = tmp_path / f"explore-{name}.csv"
    path.write_text("\n".join(lines))
    return ["import", "table", str(path)]


@pytest.mark.parametrize(
    ("dice", "on_combat", "on_social", "on_foraging"),
    [
        ("1 2", -2, 0, 0),
        ("1 3", 0, -2, 0),
        ("1 4", 0, 0, -2),
        ("1 5", -2, 0, 0),
        ("1 9", -1, 0, 0),
        ("20 2", 2, 0, 0),
        ("20 3", 0, 2, 0),
        ("20 4", 0, 0, 2),
        ("20 5", 2, 0, 0),
        ("20 6", 1, 1, 0),
    ],
)
def test_e6_a_bonus_waits_for_its_kind_of_roll_and_is_used_up(job, dice, on_combat, on_social, on_foraging):
    play(job, "AS", dice)
    rolls = (("2C", "combat"), ("3C", "social"), ("4C", "foraging"))
    assert [bonus_on(job, card, stat) for card, stat in rolls] == [on_combat, on_social, on_foraging]
    assert job("effect list")["waiting_effects"] == []


def test_e6_a_bonus_is_for_the_pc_who_earned_it(job):
    play(job, "AS", "20 2")
    assert (bonus_on(job, "2C", "combat", "Bo"), bonus_on(job, "3C", "combat")) == (0, 2)


def test_e6_lost_portions_come_off_the_job_first_and_can_make_it_fail(job):
    job("pantry add spice=20")
    play(job, "AH", "11 6", "--stat foraging")
    assert play(job, "AS", "1 1")["missing"] == {"grain": 2}
    assert job("pantry")["portions"] == {"grain": 4, "spice": 20}
    assert job("report jobs")["jobs"][0]["gathered"] == ["4 grain"]
    assert job("explore end")["status"] == "failed"


def test_e6_what_the_job_lacks_is_lost_from_the_pantry_and_no_more_than_there_is(job):
    job("pantry add spice=2")
    play(job, "AH", "11 1", "--stat foraging")
    play(job, "AS", "1 1")
    assert (job("pantry")["portions"], job("explore show")["gathered"]) == ({"spice": 1}, {})
    assert play(job, "2S", "1 1")["applied"][0]["amount"] == -1
    assert job("pantry")["portions"] == {}


def test_e6_a_reward_of_portions_goes_to_what_the_job_needs(job):
    assert play(job, "AS", "20 10")["missing"] == {"grain": 3}
    assert job("undo", "pantry")["portions"] == {}


def test_e6_whoever_is_lost_flips_the_farthest_card_next(job):
    play(job, "AS", "1 6")
    assert [move.choices for move in job.moves() if move.command == "explore flip"] == [{"cell": ["D3"]}]
    assert "flip D3" in job.refused("explore flip B1", "E6")
    assert [job("explore flip")["cell"] for _ in range(2)] == ["D3", "B1"]


def test_e6_a_merchant_sells_their_stock_at_their_price(job):
    job("explore flip --cards JH")
    assert "asks 2gp" in job.refused("explore buy Pip 1gp --ingredient spice=2", "E6")
    assert job("explore buy Pip --ingredient spice=2")["amount"] == 200
    assert "only 1 portion at 1gp each and the rope for 2gp" in job.refused(
        "explore buy Pip --ingredient a=2", "E6"
    )
    job.refused("explore buy Pip 1gp --for ladle", "E6")
    job.refused("explore buy Bo --for rope", "G2")
    assert job("explore buy Pip --for 'a rope' --ingredient grain=1")["amount"] == 300
    assert "sold out" in job.refused("explore buy Pip --for rope", "E6")
    assert job("explore buy Pip 1sp --for gossip --overrule haggled")["amount"] == 10


@pytest.mark.parametrize(
    ("card", "goods", "price", "bonuses"),
    [
        ("JH", "rope", 2, [1, 0]),
        ("JD", "net", 4, [2, 0]),
        ("JC", "boots", 10, [1, 1]),
        ("JS", "ladle", 20, [2, 2]),
    ],
)
def test_e6_goods_give_their_bonus_for_one_roll_or_until_the_job_ends(job, card, goods, price, bonuses):
    job(f"explore flip --cards {card}", f"explore buy Pip --for {goods}")
    assert job("pc show Pip")["balance"] == (50 - price) * 100
    assert goods in job("pc show Pip")["items"][0]["name"]
    assert [bonus_on(job, each, "combat") for each in ("2C", "3C")] == bonuses
    job("explore end", "explore start")
    assert bonus_on(job, "2C", "combat") == 0


def test_e6_an_events_row_befalls_a_failure_and_any_other_is_earned(job, tmp_path):
    job(bring_in(job, tmp_path, "events", "key,text,applies", "1-10,Thieves,lose 1 gp"))
    job(bring_in(job, tmp_path, "social", "key,text,applies", "1-10,A patron,gain 5 gp"))
    purses = []
    for card, dice in (("2C", 15), ("3C", 5), ("2S", 5), ("3S", 15)):
        play(job, card, dice, "--stat social")
        purses.append(job("pc show Pip")["balance"])
    assert purses == [5000, 4900, 4900, 5400]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [("hat,lots,", "not an amount"), (",2,", 'no "goods"'), ("hat,2,be lucky", "cannot be read")],
)
def test_e6_a_merchant_whose_wares_cannot_be_read_is_refused_on_import(job, tmp_path, cells, cause):
    command = bring_in(job, tmp_path, "merchants", "key,text,goods,price,grants", f"1,A hatter,{cells}")
    assert cause in job.not_understood(command)


def test_g17_recorded_effects_change_nothing(job):
    job("house set effects recorded", "pantry add spice=5")
    for card, dice in (("AS", "1 1"), ("2S", "1 6"), ("3S", "20 2")):
        assert "applied" not in play(job, card, dice)
    assert job("pantry")["portions"] == {"spice": 5}
    assert bonus_on(job, "2C", "combat") == 0
    assert job("explore show")["grid"][0] == ["AS", "2S", "3S", "2C"]
