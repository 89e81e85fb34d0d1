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
    "spaces.txt": "d6 Weather\n1-3 Rain, then fog\n4 Café\n5–6 Sun\n",
    "dots.txt": "Weather\n\n1-3. Rain, then fog\n4) Café\n5-6: Sun\n",
    "new-lines.txt": "d6\nWeather\n1-3\nRain, then fog\n\n4\nCafé\n\n5-6\nSun\n",
    "marks.txt": "[1-3] Rain, then fog\n4—Café\n5-6 = Sun\n",
    "bold.md": "**1-3.** Rain, then fog\n\n**4.** Café\n\n**5-6.** Sun\n",
    "broken.md": "|d6|Sky|\n|---|---|\n|1-3|Rain, then fog|\n\n|4|Café|\n|5-6|Sun|\n",
    "no-break.md": "- 1-3 Rain, then fog\n-\xa04 Café\n- 5-6 Sun\n",
    "figures.csv": 'd6,Appearing,Encounter\n-,-,\n1-3,2d4,"Rain, then fog"\n4E+00,1,Café\n5-6,1,Sun\n',
    "wrapped.txt": "1-3 Rain, then\nfog\n4 - Café\n5 to 6 Sun\n",
    "one-column.csv": '"1-3 Rain, then fog"\n4 Café\n5-6 Sun\n',
    "note.md": "---\ntags:\n  - sky\n---\n# Sky\nSome prose, of 2d8 words.\n\n| `dice: 1d6` | **Sky** |\n|:-:|---|\n"
    "| 1-3 | *Rain*,<br>then [[Mist\\|fog]] |\n| 4 | [Caf&eacute;](cafe.md) |\n| 5\\-6 | Sun %%check%% |\n^sky\n\nMore.\n",
    "list.md": "# Sky\n\n- 1-3 Rain, then\n  fog\n- 4 **Café**\n- 5-6 Sun\n",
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


@pytest.mark.parametrize("heading", ["", "Encounter\n", "Results\n", "Skies\nBy Ann\n\nEncounter\n"])
def test_a_plain_list_keeps_its_commas_and_loses_its_heading(campaign, heading):
    bring(campaign, heading + "Rain, then fog\nCafé\nSun, wind, dust\nHail\n")
    assert rows(campaign) == [("1", "Rain, then fog"), ("2", "Café"), ("3", "Sun, wind, dust"), ("4", "Hail")]


@pytest.mark.parametrize(
    ("name", "text", "dice", "expected"),
    [
        ("t.txt", 'd4 It was built by...\nElves.\nNobody; the sea.\n"Us," they say\nMe\n', "d4",
         {"1": "Elves.", "2": "Nobody; the sea.", "3": '"Us," they say', "4": "Me"}),
        ("t.txt", "Moods (2d2)\nSad\nCalm\nGlad\n", "2d2", {"2": "Sad", "3": "Calm", "4": "Glad"}),
        ("t.txt", "1d2 wolves\nA bear\nA fox\n", "d3", {"1": "1d2 wolves", "2": "A bear", "3": "A fox"}),
        ("t.txt", "2 wolves\n7 geese\nA fox\n", "d3", {"1": "2 wolves", "2": "7 geese", "3": "A fox"}),
        ("t.txt", "A fox\n2 wolves\n3 geese\n", "d3", {"1": "A fox", "2": "2 wolves", "3": "3 geese"}),
        ("t.txt", "1-2A fox\n5-6 Geese\n", "d6", {"1-2": "A fox", "5-6": "Geese"}),
        ("t.md", "2. moth\n3. midge\n4. gnat\n", "d4", {"2": "moth", "3": "midge", "4": "gnat"}),
        ("t.txt", "1 A purse of\n30 coins\n2 A key\n", "d2", {"1": "A purse of 30 coins", "2": "A key"}),
        ("t.txt", "1\n2 wolves\n2\n3 bears\n", "d2", {"1": "2 wolves", "2": "3 bears"}),
        ("t.csv", "Roll 1d4+1d8\n2-6,Rain\n7+,Sun\n", "1d4+1d8", {"2-6": "Rain", "7-12": "Sun"}),
        ("t.csv", "Beasts (1d4 a day)\n1-5,Fox\n6,Elk\n", "d6", {"1-5": "Fox", "6": "Elk"}),
        ("t.csv", "d10,text\n0-2,Fox\n3-9,Elk\n", "d10", {"1-2": "Fox", "10": "Fox", "3-9": "Elk"}),
        ("t.csv", "d10,text\n1-8,Fox\n9-0,Elk\n", "d10", {"1-8": "Fox", "9-10": "Elk"}),
        ("t.csv", "d10,text\n0,Fox\n1-10,Elk\n", "d10", {"0": "Fox", "1-10": "Elk"}),
        ("t.csv", "4dF,text\n−4 to −1,Bad\n0,Even\n+1 or more,Good\n", "4df", {"-4--1": "Bad", "0": "Even", "1-4": "Good"}),
        ("t.csv", "d2,Beast,Description\n1,Fox,Sly\n2,Elk,\n", "d2", {"1": "Fox: Sly", "2": "Elk"}),
        ("t.csv", "d2,Beast,Effect\n1,Fox,Sly\n2,Elk,\n", "d2", {"1": "Fox: Sly", "2": "Elk"}),
        ("t.csv", "Beast,Chance\nFox,70%\nElk,30%\n", "d100", {"1-70": "Fox", "71-100": "Elk"}),
        ("t.csv", "Description,Name,d2\nSly,Fox,1\nTall,Elk,2\n", "d2", {"1": "Fox: Sly", "2": "Elk: Tall"}),
        ("t.csv", "Name,Effect\nFox,Sly\nElk,Tall\n", "d2", {"1": "Fox: Sly", "2": "Elk: Tall"}),
        ("t.csv", "card,text\nThe Magus,a\nII. Papess/High Priestess,b\n", None,
         {"The Magician": "a", "The High Priestess": "b"}),
        ("t.csv", "word,text\nFortune,a\nRuin,b\nDebt,c\n", None, {"fortune": "a", "ruin": "b", "debt": "c"}),
        ("t.md", "| Vermin |\n|---|\n| moth \\| midge |\n| 2d6*10 or 1d4*5 ants |\n", "d2",
         {"1": "moth | midge", "2": "2d6*10 or 1d4*5 ants"}),
        ("t.csv", "2d6,text\n<4,Bad\n4-9,Even\n> 9,Good\n", "2d6", {"2-3": "Bad", "4-9": "Even", "10-12": "Good"}),
        ("t.txt", "2d6 Mood\n≤3 Bad\n4-9 Even\n>9 Good\n", "2d6", {"2-3": "Bad", "4-9": "Even", "10-12": "Good"}),
        ("t.csv", "d6,text\n1…2,Fox\n3~4,Elk\n5...6,Owl\n", "d6", {"1-2": "Fox", "3-4": "Elk", "5-6": "Owl"}),
        ("t.txt", "1…2 Fox\n3~4 Elk\n5..6 Owl\n", "d6", {"1-2": "Fox", "3-4": "Elk", "5-6": "Owl"}),
        ("t.csv", "d100,text\n01-50%,Fox\n51-00%,Elk\n", "d100", {"1-50": "Fox", "51-100": "Elk"}),
        ("t.md", "- [ ] A <b>big</b> <beast>\n- [x] A<br>fox\n  - red\n", "d2", {"1": "A big <beast>", "2": "A fox red"}),
        ("t.md", "## Vermin\n1. moth\n1. midge\n", "d2", {"1": "moth", "2": "midge"}),
        ("t.json", foundry({"text": "a", "weight": None, "range": []}, {"text": "b", "weight": 2}, formula=""), "d3",
         {"1": "a", "2-3": "b"}),
    ],
)  # fmt: skip
def test_a_table_is_read_as_its_writer_meant(campaign, name, text, dice, expected):
    assert bring(campaign, text, name, "--as-read")["dice"] == dice
    assert dict(rows(campaign)) == expected


def test_of_several_tables_in_a_note_one_is_chosen_by_its_heading(campaign):
    Path("t.md").write_text("# Road\nd2|a\n---|---\n1-2|Mud\n# Sky\nd2|a\n---|---\n1-2|Sun\n")
    assert "Road and Sky" in campaign.not_understood("import table t.md")
    campaign("import table t.md --name weather --sheet sky")
    assert rows(campaign) == [("1-2", "Sun")]


def test_a_table_is_shown_under_headings_with_the_normal_meaning_first(campaign):
    _, headings, first, *_ = campaign.text("table show faction-meanings").splitlines()
    assert headings.split() == ["Key", "Normal", "Reversed"]
    assert first.index("a first warmth") < first.index("a guarded heart")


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


def test_gaps_and_overlaps_are_named_and_can_be_rolled(campaign):
    result = bring(
        campaign, "d10,text\n2-3,a\n3-4,b\n7-9,c\n11,d\n", options="--roll d10 --answer overlap=together"
    )
    assert (result["gaps"], result["overlaps"], result["unreachable"]) == (["1", "5-6", "10"], ["3"], ["11"])
    assert campaign("table roll weather --dice 3")["text"] == "a; b"
    assert "no row covers it" in campaign.text("table roll weather --dice 5")


@pytest.mark.parametrize(
    ("keys", "dice"),
    [
        (["01-50", "51-00"], "d100"),
        (["2-6", "7-12"], "2d6"),
        (["3-18"], "3d6"),
        (["0-9"], "d10"),
        (["0-5"], "d6-1"),
        (["00-49", "50-99"], "d100"),
        (["11-48", "51-88"], "d8*10+d8"),
        (["111-366", "411-666"], "d6*100+d6*10+d6"),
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
        ("t.toml", 'die = "d6"\n[rows]\n1 = "a"', "`die`: There is no such field"),
        ("t.toml", "[rows]\n1 = “a”", "not valid TOML"),
        ("t.json", '{"cards": []}', "not a Foundry VTT roll table"),
        ("t.json", foundry({"text": "a", "range": [1]}), "`results 1 range 2`: It is missing"),
        ("t.json", foundry({"text": "a", "range": [1, 2]}, formula="1d6+@luck"), "--roll"),
        ("t.json", foundry(), "no rows"),
        ("t.md", "d4|Sky\n---|---\n1-4|Rain|Sun\n", "row 3: It has more cells than the header"),
        ("t.md", "| Sky |\n|---|\n", "no rows under it"),
        ("t.txt", "The Sun\nDeath\n", "only one column"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(campaign, name, text, cause):
    Path(name).write_text(text, "utf-8")
    assert cause in campaign.not_understood(f"import table {name}")
