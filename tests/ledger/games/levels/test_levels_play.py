import pytest


@pytest.fixture
def table(campaign):
    campaign("pc add Vane --geometry 6 --nemesis 7")
    return campaign


def earn(campaign, successes=0, failures=0, facet="Enigma"):
    """A plain pass with exactly these levels. Returns the test's entry."""
    entry = campaign(f"levels test Vane --difficulty 15 --roll 16 --facet {facet}")["entry"]
    campaign(f"levels add Vane --successes {successes} --failures {failures} --why luck")
    return entry


def left(report):
    return report["successes"], report["failures"]


def test_l1_the_roll_is_given_or_rolled_by_the_table_or_the_ledger(table):
    assert table("levels test Vane --difficulty 9 --roll 2d10+3 --dice '4 5'")["score"] == 12
    assert 2 <= table("levels test Vane --difficulty 9 --roll 2d6")["roll"] <= 12
    table.refused("levels test Vane --difficulty 9 --roll d6 --dice 7", "G5")
    table.not_understood("levels test Vane --difficulty 9 --roll 7 --dice 7")


def test_l1_the_setting_leaves_a_borderline_undecided(table):
    test = "levels test Vane --difficulty 17 --roll 12 --trump enigma --facet enig"
    assert (table(test)["passed"], left(table(test))) == (True, (1, 1))
    stalemate = table("house set levels.borderline stalemate", test)
    assert (stalemate["passed"], stalemate["result"], left(stalemate)) == (None, "stalemate", (1, 0))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--difficulty 0 --roll 5", "difficulty"),
        ("--difficulty 5", "--roll"),
        ("--difficulty 5 --roll lots", "lots"),
        ("--difficulty 5 --roll 5 --facet Enigna", "Enigma"),
        ("--difficulty 5 --roll 5 --facet Key --trump Bravery", "Bravery"),
        ("--difficulty 5 --roll 5 --trump Key", "--facet"),
        ("--difficulty 5 --roll 5 --waive", "--trump"),
        ("--difficulty 5 --ordeal 1X", "1X"),
    ],
)
def test_an_impossible_test_is_not_understood(table, options, cause):
    assert cause in table.not_understood(f"levels test Vane {options}")


def test_l4_numerology_needs_its_setting_and_the_sheets_numbers(table):
    assert left(table("levels test Vane --difficulty 20 --roll 24")) == (0, 0)
    table("house set levels.numerology true", "pc add Mira")
    assert left(table("levels test Vane --difficulty 20 --roll 24")) == (1, 0)
    assert left(table("levels test Vane --difficulty 20 --roll 25")) == (0, 1)
    assert "--geometry" in table.text("levels test Mira --difficulty 20 --roll 24")


def test_l5_ordeal_pips_are_counted_beside_the_score(table):
    test = "levels test Vane --difficulty 10 --trump Enigma --facet Jeer"
    made = table(f"{test} --roll 12 --ordeal '7H 3S'")
    assert (made["score"], made["pips"]) == (12, 12)
    table.refused(f"{test} --roll 12 --ordeal '7H 7H'", "G5")


def test_l5_with_no_roll_the_pips_are_scored_and_make_no_doubles(table):
    made = table("levels test Vane --difficulty 20 --trump Enigma --ordeal '10H 10D'")
    assert (made["score"], made["passed"], left(made)) == (22, True, (0, 0))


def test_t5_a_heart_card_among_the_ordeals_is_a_benefit(table):
    made = table("pc set Vane --heart '7 of Cups'", "levels test Vane --difficulty 5 --ordeal 7H")
    assert made["stakes"] == [{"pc": "Vane", "card": "7H", "effect": "benefit"}]


def test_l6_levels_need_a_test_and_added_ones_a_reason(table):
    for command in ("add Vane --failures 1 --why nerves", "spend Vane Drop", "list Vane"):
        assert "levels test Vane" in table.refused(f"levels {command}", "L6")
    earn(table, 1)
    for options in ("--failures 1 --why ' '", "--why nerves", "--failures -1 --why nerves"):
        table.not_understood(f"levels add Vane {options}")


def test_l6_successes_and_failures_never_cancel_or_stand_in_for_each_other(table):
    earn(table, 5, 1)
    assert left(table("levels spend Vane Precision --overrule 'its Root'")) == (4, 1)
    assert "has 1 unspent" in table.refused("levels spend Vane Hurt", "L6")
    assert left(table("levels spend Vane drop")) == (4, 0)
    table.refused("levels spend Vane drop", "L6")


def test_l6_a_generic_effect_costs_1_2_or_5(table):
    earn(table, 8)
    spent = [table(f"levels spend Vane {name}") for name in ("fend off", "havocs hope", "second wind")]
    assert [(each["levels"], each["successes"]) for each in spent] == [(1, 7), (2, 5), (5, 0)]
    table.not_understood("levels spend Vane Mighty --levels 1")


def test_l6_a_facets_effect_is_for_its_own_tests_and_takes_any_number(table):
    earn(table, 6, 2)
    assert "used Enigma" in table.refused("levels spend Vane Artistic", "L6")
    table.refused("levels spend Vane Covert --levels 7", "L6")
    table.not_understood("levels spend Vane Covert --levels 0")
    assert "face down" in table("levels spend Vane Covert --levels 4")["text"]
    assert left(table("levels spend Vane Questions --levels 2")) == (2, 0)


def test_l6_of_two_effects_with_one_name_it_is_the_affordable_one_or_else_the_one_named(table):
    earn(table, 1, 4)
    assert "--failure" in table.not_understood("levels spend Vane Limit Divergence")
    assert left(table("levels spend Vane Limit Divergence --success")) == (0, 4)
    assert left(table("levels spend Vane Limit Divergence")) == (0, 3)
    assert "--levels 2" in table.not_understood("levels spend Vane Stressful")
    assert left(table("levels spend Vane Stressful --levels 2")) == (0, 1)
    assert left(table("levels spend Vane Stressful")) == (0, 0)


def test_l6_a_facets_effect_and_a_generic_one_may_share_a_name(table):
    earn(table, 1)
    assert table("levels spend Vane Relief")["category"] == "Stress"
    earn(table, 1, facet="Phoenix")
    table.not_understood("levels spend Vane Relief")
    assert table("levels spend Vane Relief --category phoenix")["category"] == "Phoenix"


def test_l6_levels_belong_to_their_test(table):
    first = earn(table, 0, 1)
    assert f"--test {first}" in table.text("levels test Vane --difficulty 15 --roll 16")
    table.refused("levels spend Vane Drop", "L6")
    assert table(f"levels spend Vane Drop --test {first}")["test"] == first
    table("npc add Guard", "levels test Guard --difficulty 60 --roll 10")
    table.not_understood(f"levels spend Guard Drop --test {first}")
    assert left(table("levels spend Guard Drop")) == (0, 3)


def test_l6_the_list_holds_just_what_can_be_afforded(table):
    assert len(table("levels list")["effects"]) == 48 + 118
    earn(table, 2, 1)
    listed = table("levels list Vane")["effects"]
    assert len(listed) == 2 + 22 + 18 + 21
    assert [(each["name"], len(each["prices"])) for each in listed if each["facet"]] == [
        ("Covert", 2),
        ("Questions", 1),
    ]
    names = [each["name"] for each in table("levels list Vane --category combat --success")["effects"]]
    assert names == ["Create Opening", "Deadliness", "Fend Off", "Snap-fire"]


def test_g4_an_overruled_spend_leaves_no_debt(table):
    earn(table, 1)
    assert left(table("levels spend Vane Maven --overrule 'rule of cool'")) == (0, 0)


def test_g6_undo_gives_levels_back_and_brings_back_the_earlier_test(table):
    first = earn(table, 2)
    table("levels spend Vane Mighty")
    table.refused(f"undo {first}", "G6")
    table("levels test Vane --difficulty 60 --roll 10", "undo", "undo")
    assert left(table("levels show Vane")) == (2, 0)


def test_unspent_levels_show_in_status_on_the_sheet_and_as_loose_ends(table):
    earn(table, 1, 1)
    table("levels spend Vane Drop")
    assert [(each["name"], *left(each)) for each in table("status")["unspent_levels"]] == [("Vane", 1, 0)]
    assert table("pc show Vane")["levels"]["spent"] == [{"effect": "Drop", "kind": "failure", "levels": 1}]
    assert "1 success" in table("pc retire Vane")["loose_ends"][0]
    assert table("levels")["unspent_levels"] == []
    table.refused("levels test Vane --difficulty 5 --roll 6", "G10")


@pytest.mark.parametrize(("difficulty", "rolled"), [(30, (2, 0)), (40, (1, 1))])
def test_l3_a_value_that_is_not_rolled_earns_no_doubles_or_numerology(table, difficulty, rolled):
    # 33 is a double, and its digits make Vane's Geometry.
    table("house set levels.numerology true")
    assert left(table(f"levels test Vane --difficulty {difficulty} --roll 33")) == rolled
    tested = table(f"levels test Vane --difficulty {difficulty} --value 33")
    assert (tested["score"], tested["roll"], left(tested)) == (33, None, (0, 0))


def test_a_value_earns_multiples_and_the_trump_and_stands_in_place_of_a_roll(table):
    tested = table("levels test Vane --difficulty 9 --value 22 --trump Key --facet Key --ordeal 9S")
    assert (tested["score"], left(tested)) == (27, (2, 0))
    assert table("levels test Vane --difficulty 2 --value 0")["passed"] is False
    table.not_understood("levels test Vane --difficulty 9 --value 22 --roll 22")
    table.not_understood("levels test Vane --difficulty 9 --value -1")
