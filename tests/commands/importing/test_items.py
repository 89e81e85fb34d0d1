from pathlib import Path

import pytest

from commands.formats.things import gear_in

COMMAND = "import items loot.csv"


@pytest.fixture
def party(campaign):
    campaign("pc add Vane", "pc add Mira")
    return campaign


def listed(campaign):
    return [
        (each["holder"], each["count"], each["name"], each["value"])
        for each in campaign("item list")["items"]
    ]


@pytest.mark.parametrize(
    ("cell", "things"),
    [
        ("Sabre, 3 torches, 1,000 beads", [("Sabre", 1), ("torches", 3), ("beads", 1000)]),
        ("Sword, rusty; Arrow x20\n- 2× Oil", [("Sword, rusty", 1), ("Arrow", 20), ("Oil", 2)]),
        ("Pack (flint, steel), Bolts (12)", [("Pack (flint, steel)", 1), ("Bolts", 12)]),
        ("50 ft rope, 10-foot pole, Axe +1", [("50 ft rope", 1), ("10-foot pole", 1), ("Axe +1", 1)]),
        ("2 handed sword", [("2 handed sword", 1)]),
        ("None", []),
    ],
)
def test_gear_is_read_as_players_write_it(cell, things):
    assert [thing[:2] for thing in gear_in(cell)] == things


def test_a_loot_list_gives_each_thing_to_its_holder_or_to_the_party(party):
    Path("loot.csv").write_text(
        "The barrow\nItem;Qty;Value (sp);Carried by;Weight\nGem;2;2,5;vane;1\nGem;;3gp each;Mira;\n3x Torch;;?;;\nTotal;6;;;\n"
    )
    result = party(COMMAND)
    assert (result["added"], result["unused"], len(result["warnings"])) == (3, ["Weight"], 2)
    assert listed(party) == [
        ("Vane", 2, "Gem", 25),
        ("Mira", 1, "Gem (3gp)", 300),
        ("The party", 3, "Torch", None),
    ]


def test_a_value_may_have_a_column_for_each_coin(party):
    Path("loot.csv").write_text("Item,GP,SP\nPearl,2,5\nRope,,8\n")
    party(f"{COMMAND} --to Mira")
    assert listed(party) == [("Mira", 1, "Pearl", 250), ("Mira", 1, "Rope", 80)]


def test_line_breaks_in_a_notes_cell_part_the_gear(campaign):
    Path("party.md").write_text("| Name | Gear |\n|---|---|\n| Oto | Cup<br>3 Torch |\n")
    campaign("import characters party.md")
    assert listed(campaign) == [("Oto", 1, "Cup", None), ("Oto", 3, "Torch", None)]


def test_a_total_gives_the_value_of_one(party):
    Path("loot.csv").write_text("Item,Count,Total GP\nPearl,4,10\n")
    party(f"{COMMAND} --to Mira")
    assert listed(party) == [("Mira", 4, "Pearl", 250)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("loot.txt", "The barrow:\n- 3 Torch\n- Cup\n"),
        ("loot.csv", "Item,#\n,-\nTorch,3\nCup,1\n"),
        ("loot.csv", "Item,Nr\nTorch,3\nCup,1\nAverage,2\n"),
        ("loot.md", "- [x] Cup\n  - [x] 3 Torch\n- ~~Shield~~\n"),
        ("loot.csv", "Qty,Item\n3,Torch\n1,Cup\n4,Total\n"),
        ("loot.md", "# Loot\n| Item | Qty |\n|---|---|\n| [[Torch]] | 3 |\n| *Cup* | 1 |\n\nSell these.\n"),
    ],
)
def test_every_form_of_list_gives_the_same_things(party, name, text):
    Path(name).write_text(text)
    party(f"import items {name} --to Mira")
    assert sorted(listed(party)) == [("Mira", 1, "Cup", None), ("Mira", 3, "Torch", None)]


def test_importing_again_adds_only_new_rows_unless_told_otherwise(party):
    Path("loot.csv").write_text("item,count\nOil,1\nOil,1\n")
    assert party(f"{COMMAND} --dry-run")["added"] == party(COMMAND)["added"] == 2
    party("item use Oil --all")
    Path("loot.csv").write_text("item,count\nOil,1\nOil,5\nOil,1\n")
    result = party(COMMAND)
    assert (result["added"], result["known"]) == (1, 2)
    party(f"{COMMAND} --again")
    assert listed(party) == [("The party", 12, "Oil", None)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("item,holder\nA,Vane\nB,Osk\n", '"Osk" (row 3)'),
        ("item,count\nA,1\nB,some\n", 'The count in "some" (row 3)'),
        ("item,count\nA,-1\n", "not a plain number"),
        ("item,value\nA,-1\n", "below zero"),
        ("item,count\n,1\n", "no name"),
        ("item,count,value,total\nA,2,5,5\n", "the total is not the count times"),
        ("Rope,1\nOil,2\n", 'no column is headed "item"'),
    ],
)
def test_one_bad_row_stops_them_all(party, text, cause):
    Path("loot.csv").write_text(text)
    assert cause in party.not_understood(COMMAND)
