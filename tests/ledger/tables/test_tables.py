import json
from pathlib import Path

import pytest

from ledger.tables import table as tables

WEATHER = [("1-3", "Rain, then fog"), ("4", "Café"), ("5-6", "Sun")]


def bring(campaign, text, name="t.csv", options=""):
    Path(name).write_text(text, "utf-8")
    return campaign(f"import table {name} --name weather {options}")


def rows(campaign):
    return [(row["key"], row["text"]) for row in campaign("table show weather")["rows"]]


def foundry(*results, **more):
    return json.dumps({"name": "Weather", "results": list(results), **more})


FORMS = {
    "t.csv": 'roll,text\n1-3,"Rain, then fog"\n4,Café\n5-6,Sun\n',
    "title.csv": "Weather;\nBy Ann;2024\n\nResult;d6\nRain, then fog;01–03\nCafé;4.0\n;\nSun;5 to 6\nPrinted in March;\n",
    "weights.csv": 'Weight,Result\n3,"Rain, then fog"\n1,Café\n2,Sun\n',
    "weights-last.csv": 'Result,Weight\n"Rain, then fog",3\nCafé,\nSun,2\n',
    "ends.csv": 'From,To,Encounter\n1,3,"Rain, then fog"\n4,,Café\n5,6,Sun\n',
    "open.csv": 'd6,Result\n3 or less,"Rain, then fog"\n4,Café\n5+,Sun\n',
    "halves.csv": 'd6,Result,,d6,Result\n1-3,"Rain, then fog",,5-6,Sun\n4,Café,,,\n',
    "bare.tsv": "1-3\tRain, then fog\n4\tCafé\n5-6\tSun\n",
    "t.toml": 'dice = "d6"\n[rows]\n"1-3" = "Rain, then fog"\n4 = { text = "Café" }\n"5-6" = "Sun"\n',
    "old.json": foundry(
        {"type": 0, "text": "Rain, then fog", "range": [1, 3]},
        {"type": 2, "text": "Café", "rangeL": 4, "rangeH": 4},
        {"type": 0, "text": "<b>Sun</b>", "weight": 2},
    ),
    "new.json": foundry(
        {
            "type": "text",
            "name": "",
            "description": "<p>Rain,</p><p>then @UUID[Item.x]{fog}</p>",
            "range": [1, 3],
        },
        {"type": "document", "name": "Café", "description": "", "documentUuid": "Item.y", "range": [4, 4]},
        {"type": "text", "name": "Sun", "range": [5, 6]},
        formula="1d6",
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_table(campaign, name):
    result = bring(campaign, FORMS[name], name)
    assert rows(campaign) == WEATHER
    assert (result["gaps"], result["overlaps"], result["unreachable"]) == ([], [], [])
    assert campaign("table roll weather --dice 3")["text"] == "Rain, then fog"
    campaign.refused("table roll weather --dice 7", "G5")


def test_a_table_by_card_keeps_its_other_columns_and_is_drawn_on(campaign):
    bring(campaign, "card,text,Hazard\ntower,Rocks,fall\nthree of cups,Carters,\n")
    assert campaign("table roll weather --cards XVI")["row"] == {
        "key": "The Tower",
        "text": "Rocks",
        "hazard": "fall",
    }
    assert campaign("table roll weather")["card"] in ("The Tower", "3 of Cups")


@pytest.mark.parametrize("heading", ["", "Encounter\n", "Results\n"])
def test_a_plain_list_keeps_its_commas_and_loses_its_heading(campaign, heading):
    bring(campaign, heading + "Rain, then fog\nCafé\nSun, wind, dust\nHail\n")
    assert rows(campaign) == [("1", "Rain, then fog"), ("2", "Café"), ("3", "Sun, wind, dust"), ("4", "Hail")]


def test_a_first_line_that_may_be_a_heading_is_named(campaign):
    assert '"Skies"' in bring(campaign, "Skies\nRain\nFog\nSun\nHail\n")["warnings"][0]


def test_a_weight_that_is_taken_for_a_chance_is_named(campaign):
    assert "how likely" in bring(campaign, "Item,Weight\nRope,10\n")["warnings"][0]


def test_a_key_can_list_numbers(campaign):
    bring(campaign, 'd4,text\n"1,2",Rain\n3 or 4,Sun\n')
    assert rows(campaign) == [("1", "Rain"), ("2", "Rain"), ("3", "Sun"), ("4", "Sun")]


def test_an_open_range_ends_where_the_dice_do(campaign):
    Path("t.csv").write_text("6-,Miss\n7-9,Cost\n10+,Hit\n")
    assert "--roll" in campaign.not_understood("import table t.csv")
    campaign("import table t.csv --name weather --roll 2d6+1")
    assert rows(campaign) == [("3-6", "Miss"), ("7-9", "Cost"), ("10-13", "Hit")]


def test_a_table_by_word_is_shown_but_not_rolled(campaign):
    bring(campaign, "word,text\nSilver Bell,Rings\n")
    assert rows(campaign) == [("silver bell", "Rings")]
    assert "neither dice nor cards" in campaign.not_understood("table roll weather")


def test_a_misspelt_card_is_pointed_out(campaign):
    (warning,) = bring(campaign, "card,text\nThe Sun,a\nDeath,b\nThe Towre,c\n")["warnings"]
    assert "Did you mean The Tower?" in warning


def test_gaps_and_overlaps_are_named_and_can_be_rolled(campaign):
    result = bring(campaign, "d10,text\n2-3,a\n3-4,b\n7-9,c\n11,d\n")
    assert (result["gaps"], result["overlaps"], result["unreachable"]) == (["1", "5-6", "10"], ["3"], ["11"])
    assert campaign("table roll weather --dice 3")["text"] == "a; b"
    assert "no row covers it" in campaign.text("table roll weather --dice 5")


@pytest.mark.parametrize(
    ("keys", "dice"),
    [
        (["01-50", "51-00"], "d100"),
        (["2-6", "7-12"], "2d6"),
        (["3-18"], "3d6"),
        (["0-9"], "d10-1"),
        ([f"{tens}1-{tens}6" for tens in range(1, 7)], "d6*10+d6"),
    ],
)
def test_the_dice_follow_from_the_rows_when_the_file_names_none(campaign, keys, dice):
    result = bring(campaign, "roll,text\n" + "".join(f"{key},x\n" for key in keys))
    assert (result["dice"], result["gaps"]) == (dice, [])


def test_a_plain_list_is_numbered(campaign):
    assert bring(campaign, "Rain\nFog\nSun\n")["dice"] == "d3"
    assert rows(campaign) == [("1", "Rain"), ("2", "Fog"), ("3", "Sun")]


def test_rows_replace_only_the_same_rows_of_a_house_default(fragile, monkeypatch):
    house = [{"key": "2-7", "text": "Low"}, {"key": "8-12", "text": "High"}]
    monkeypatch.setattr(tables, "house_tables", lambda: {"weather": ("game", "file")})
    monkeypatch.setattr(tables, "_house_default", lambda *_: ("2d6", house))
    Path("t.csv").write_text("roll,text\n7,Seven\n")
    result = fragile("import table t.csv --name weather")
    assert (result["dice"], result["gaps"], result["overlaps"]) == ("2d6", [], [])
    assert fragile("table roll weather --dice '3 4'")["text"] == "Seven"
    assert "Low (house default)" in fragile.text("table roll weather --dice '3 3'")
    fragile("verify --deep")


def test_a_replay_uses_the_table_of_its_day(campaign):
    bring(campaign, "d2,text\n1-2,Old\n")
    rolled = campaign("table roll weather")["entry"]
    assert bring(campaign, "d2,text\n1-2,New\n")["replaced"]
    assert "Old" in campaign.text(f"replay {rolled}")
    campaign("undo")
    assert rows(campaign) == [("1-2", "Old")]
    campaign.refused("undo 2", "G6")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.csv", "roll,text\n3-Jan,a\n4,b\n", 'row 2: "3-Jan" is a date'),
        ("t.csv", "roll,text\n1,a\n6-4,b\n", "row 3: The range"),
        ("t.csv", "roll,text\n1,a\n,b\n", "row 3: It has no card, number or word"),
        ("t.csv", "roll,text,hazard\n1,,a\n", 'the column "text" is empty'),
        ("t.csv", "roll,text\n", "no rows under it"),
        ("t.toml", 'die = "d6"\n[rows]\n1 = "a"', "no field `die`"),
        ("t.toml", "[rows]\n1 = “a”", "Curly quotation marks"),
        ("t.json", '{"cards": []}', "not a Foundry VTT roll table"),
        ("t.json", foundry({"text": "a", "range": [1]}), "result 1: `range` must be two numbers"),
        ("t.json", foundry({"text": "a", "range": [1, 2]}, formula="1d6+@luck"), "--roll"),
        ("t.json", foundry(), "no rows"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(campaign, name, text, cause):
    Path(name).write_text(text, "utf-8")
    assert cause in campaign.not_understood(f"import table {name}")
