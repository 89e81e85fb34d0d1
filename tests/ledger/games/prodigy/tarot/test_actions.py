import pytest

# Wands and Cups by turns, so that no neighbours share a suit. The rows sum to 1+3+6, 1+4+6, 2+4+7, 2+5+7 and 3+5+8.
SPREAD = [f"{at // 2 + 1} of {('Wands', 'Cups')[at % 2]}" for at in range(15)]
READ = f"tarot read Vane --cards 'The Hanged Man | {', '.join(SPREAD)}'"


def test_t1_to_t4_a_reading_gives_the_heart_card_attributes_month_and_circle(town):
    read = town(READ)
    assert (read["sums"], read["attributes"]) == ([10, 11, 13, 14, 16], [2, 2, 3, 3, 3])
    assert (read["month"], read["month_name"], read["circle"]) == (13, "Equivocation", 3)
    sheet = town("pc show Vane")
    assert (sheet["heart"], sheet["reading"]["attributes"]) == ("The Hanged Man", [2, 2, 3, 3, 3])
    assert not town(f"show {read['entry']}")["declared"]
    assert town("status")["heart_cards"] == {"Vane": "The Hanged Man"}


def test_t1_the_grid_has_each_card_over_its_meaning(town):
    lines = town(READ) and town.text("tarot show Vane").splitlines()
    row = next(at for at, line in enumerate(lines) if line.startswith(" 3 "))
    for card, meaning in (
        ("2 of Wands", "their past"),
        ("4 of Cups", "their present"),
        ("7 of Wands", "their goals"),
    ):
        assert lines[row].index(card) == lines[row + 1].index(meaning)


def test_t1_it_takes_sixteen_different_cards_from_a_whole_deck(town):
    town.refused(READ.replace("The Hanged Man", "2 of Cups"), "G5")
    assert "Too few" in town.not_understood(READ.replace("The Hanged Man", ""))
    assert "Too many" in town.not_understood(READ.replace("The Hanged Man", "Sun, Moon"))
    town(READ, "pc add Mira", READ.replace("Vane", "Mira"), "pc add Oto")
    dealt = town("tarot read Oto")
    assert len({dealt["heart"], *dealt["cards"]}) == 16
    assert [each["pc"] for each in town("tarot list")["readings"]] == ["Vane", "Mira", "Oto"]


def test_t1_a_second_reading_needs_the_gms_word_and_starts_afresh(town):
    town.refused("tarot show Vane", "T1")
    town("pc set Vane --heart Sun")
    assert "replaces their earlier heart card, The Sun" in town.text(READ)
    town("tarot person Vane mentor Baba")
    town.refused(READ, "T1")
    assert town(f"{READ} --overrule reborn", "tarot show Vane")["people"] == {}


def test_t2_and_t3_house_defaults_are_labelled_and_can_be_replaced(town, table_file):
    assert town.text(READ).count("(house default)") == 6
    town("undo", table_file("tarot-attributes", "roll,text", "0-12,8", "13-60,16"))
    town(table_file("tarot-months", "card,text", "The Hanged Man,Mourning"))
    assert "house default" not in town.text(READ)
    read = town("tarot show Vane")
    assert (read["attributes"], read["month"], read["month_name"]) == ([8, 8, 16, 16, 16], None, "Mourning")


@pytest.mark.parametrize("rows", [["0-12,strong"], ["0-12,1", "12-60,2"], ["low,1"]])
def test_t2_a_table_must_give_one_number_for_each_sum(town, table_file, rows):
    assert "tarot-attributes" in town.not_understood(table_file("tarot-attributes", "roll,text", *rows))


def test_t4_a_new_name_adds_an_npc_and_a_known_one_is_shared(town):
    town(READ, "pc add Mira", "tarot read Mira")
    added = town("tarot person Vane mentor Ward --about 'a witch'")
    assert (added["added"], added["name"], added["cards"]) == (
        True,
        "Ward",
        ["2 of Cups", "5 of Wands", "7 of Cups"],
    )
    assert town("tarot person Mira bond ward")["added"] is False
    town("npc rename Ward Baba")
    assert town("npc show Baba")["in_readings"] == [
        {"pc": "Vane", "role": "mentor"},
        {"pc": "Mira", "role": "bond"},
    ]


def test_t4_only_the_closest_may_also_be_another_of_the_circle(town):
    town(READ, "tarot person Vane leader Warden")
    town.refused("tarot person Vane core Warden", "T4")
    town.refused("tarot person Vane mentor Warden", "T4")
    town("tarot person Vane closest Warden", "tarot person Vane leader Baba")
    assert town("tarot show Vane")["people"] == {"leader": "Baba", "closest": "Warden"}


def test_t4_another_pc_is_in_a_reading_only_on_the_gms_word(town):
    town(READ, "pc add Mira")
    town.not_understood("tarot person Vane bond Vane")
    town.not_understood("tarot person Vane uncle Bob")
    town.refused("tarot person Vane bond Mira", "T4")
    assert town("tarot person Vane bond Mira --overrule 'a story game'")["name"] == "Mira"


@pytest.mark.parametrize("command", ["pc show Vane", "tarot show Vane", "tarot list"])
def test_g8_a_declared_heart_card_takes_the_place_of_the_one_drawn(town, command):
    town(READ, "pc set Vane --heart sun")
    sheet = town.text(command).partition("Latest")[0]
    assert "The Sun" in sheet
    assert "The Hanged Man" not in sheet
    reading = town("tarot show Vane")
    assert (reading["heart"], reading["heart_drawn"], reading["month"]) == ("The Sun", "The Hanged Man", 13)
