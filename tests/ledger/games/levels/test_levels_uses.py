import pytest


@pytest.fixture
def table(table):
    table("pc add Ines", "pc add Bram")
    return table


def make_test(table, roll=50, difficulty=60, successes=5, failures=5, options=""):
    table(f"levels test Ines --difficulty {difficulty} --roll {roll} {options}")
    if successes or failures:
        table(f"levels add Ines --successes {successes} --failures {failures} --why drama")


def standing(table):
    shown = table("levels show Ines")
    return shown["score"], shown["result"], shown["successes"], shown["failures"]


def strain(table, who="Ines"):
    counters = table(f"pc show {who}").get("counters", {})
    return tuple(counters.get(name, 0) for name in ("Stress", "Strains", "Shocks", "Sway"))


def burden(table, who="Ines"):
    gains = "; ".join(f"gain 40 counter {name}" for name in ("Stress", "Strains", "Shocks", "Sway"))
    table(["effect", "apply", gains, "--to", who])


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        ("High-score", (59, "fail", 4, 5)),
        ("Mighty", (67, "pass", 3, 5)),
        ("Two-fold", (102, "pass", 0, 5)),
        ("Pathetic", (43, "fail", 5, 4)),
        ("Pitiful", (35, "fail", 5, 3)),
        # 25 is under half of 60, which is a new failure.
        ("Collapse", (25, "fail", 5, 1)),
    ],
)
def test_l7_a_score_effect_changes_the_score_and_the_test_is_judged_again(table, effect, after):
    make_test(table, 51)
    table(f"levels spend Ines {effect}")
    assert standing(table) == after
    table("undo")
    assert standing(table) == (51, "fail", 5, 5)


def test_l7_landing_on_the_difficulty_is_borderline_and_leaving_it_is_not(table):
    make_test(table, 52, successes=2, failures=0)
    table("levels spend Ines High-score")
    assert standing(table) == (60, "pass", 1, 1)
    table("levels spend Ines High-score")
    assert standing(table) == (68, "pass", 0, 0)


def test_l7_spent_levels_stay_spent_and_are_not_earned_twice(table):
    make_test(table, 30, 10, successes=0, failures=1)
    table("levels spend Ines Subtle", "levels spend Ines Pathetic")
    assert standing(table) == (22, "pass", 0, 0)
    assert table("levels add Ines --successes 1 --why luck")["successes"] == 1
    table("levels spend Ines High-score")
    assert standing(table) == (30, "pass", 0, 0)


def test_l7_precision_cancels_two_failures_a_level_only_when_chosen(table):
    make_test(table, failures=5, options="--facet Craft")
    assert "--use cancel" in table.text("levels spend Ines Precision")
    assert standing(table)[2:] == (4, 5)
    assert table("levels spend Ines Precision --use cancel --levels 2")["cancelled"] == 4
    assert table("levels spend Ines Precision --use cancel")["cancelled"] == 1
    assert standing(table)[2:] == (1, 0)
    table.refused("levels spend Ines Precision --use cancel", "L7")


@pytest.mark.parametrize(
    ("facet", "effect", "change"),
    [
        ("Key", "Stressful --levels 1", (9, 0, 0, 0)),
        ("Key", "Stressful --levels 1 --amount 4", (4, 0, 0, 0)),
        ("Key", "Stressful --levels 2", (16, 0, 0, 0)),
        ("Key", "Strained", (0, 3, 0, 0)),
        ("Key", "Shocked", (0, 0, 1, 0)),
        ("Key", "Snapped", (32, 0, 0, 0)),
        ("Key", "Snapped --use strains", (0, 8, 0, 0)),
        ("Key", "Snapped --use shocks", (0, 0, 3, 0)),
        ("Key", "Relief", (-9, 0, 0, 0)),
        ("Key", "Relief --use mix", (-2, -1, -1, 0)),
        ("Key", "Respite --use strains", (0, -5, 0, 0)),
        ("Key", "Respite --use mix", (-6, -2, -1, 0)),
        ("Key", "Second-wind", (-40, -40, -40, 0)),
        ("Key", "Costly", (0, 0, 0, -32)),
        ("Key", "Gain", (0, 0, 0, 0)),
        ("Key", "Gain --amount 7", (0, 0, 0, 7)),
        ("Key", "Loss --amount 7", (0, 0, 0, -7)),
        ("Fury", "Stress --amount 3", (3, 0, 0, 0)),
        ("Phoenix", "Relief --category Phoenix --use stress", (-5, 0, 0, 0)),
        ("Phoenix", "Relief --category Phoenix --levels 4 --use all", (-40, -40, -40, 0)),
        ("Virtue", "Radiant --use stress", (-1, 0, 0, 0)),
        ("Zeal", "Boost --levels 3 --use clear", (0, -40, -40, 0)),
    ],
)
def test_l7_stress_and_the_like_are_counters(table, facet, effect, change):
    burden(table)
    make_test(table, options=f"--facet {facet}")
    table(f"levels spend Ines {effect}")
    assert tuple(now - 40 for now in strain(table)) == change


def test_l7_a_counter_is_made_when_first_gained(table):
    make_test(table)
    assert table("levels spend Ines Shocked", "pc show Ines")["counters"] == {"Shocks": 1}


def test_l7_one_failure_never_fills_a_character_with_stress(table):
    table("counter new Stress --max 6")
    make_test(table)
    table("levels spend Ines Stressful --levels 1", "levels spend Ines Stressful --levels 1")
    assert strain(table)[0] == 5


def test_l7_relief_can_be_for_another_and_comic_is_for_the_whole_party(table):
    burden(table)
    burden(table, "Bram")
    make_test(table, options="--facet Phoenix")
    table("levels spend Ines Relief --category Phoenix --use stress --on Bram")
    make_test(table, options="--facet Jeer")
    table("levels spend Ines Comic --levels 3 --use stress --dice '2 6'")
    assert (strain(table)[0], strain(table, "Bram")[0]) == (38, 29)


@pytest.mark.parametrize(
    "options",
    [
        "Relief --use luck",
        "Subtle --use stress",
        "Relief --amount 10",
        "Shocked --amount 2",
        "Shocked --on Bram",
    ],
)
def test_l7_a_use_that_the_effect_lacks_is_not_understood(table, options):
    make_test(table)
    table.not_understood(f"levels spend Ines {options}")


def test_g17_a_waiting_bonus_adds_to_the_score_but_not_to_the_roll(table):
    table("effect apply '+2 on next Key roll' --to Ines")
    made = table("levels test Ines --difficulty 25 --roll 20 --facet Key --trump Key")
    assert (made["roll"], made["score"], made["successes"]) == (20, 27, 1)


def test_g17_recorded_effects_leave_the_test_as_it_stood(table):
    table("house set effects recorded")
    make_test(table, 59)
    table("levels spend Ines High-score", "levels spend Ines Shocked")
    assert (standing(table), strain(table)) == ((59, "fail", 4, 4), (0, 0, 0, 0))
    assert "house set effects applied" in table.refused("levels spend Ines Relief --use shocks", "G17")
