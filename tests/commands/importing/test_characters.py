from pathlib import Path

import pytest

from ledger.world.names import find, name_of
from ledger.world.sheet import Sheet
from tests.support.questions import bring

ROSTER = """Our party
Character;Type;Player;Class;Level;Alignment;Orator;Skills;Heart;GP;SP;Party
Vane;PC;Ann;Thief;3,0;Chaotic Good;2;"stealth=4, lore 1";xviii;12;5;
Warden;NPC;;;;LN;;;;;;
Zoë;pc;Bo;;1;;;;;1.200,5;;Scouts
Total;;;;;;;;;1212,5;5;
"""
COMMAND = "import characters roster.csv"


def sheet(campaign, name):
    with campaign.view() as view:
        found = view.rely_on(Sheet, find(view, name, "pc", "npc"))
        return found.skills, found.details, found.party and name_of(view, found.party)


def test_each_row_becomes_a_character_with_its_sheet_purse_and_party(campaign):
    Path("roster.csv").write_text(ROSTER)
    result = campaign(COMMAND)
    assert (result["names"], result["fields"]) == (["Vane", "Warden", "Zoë"], ["Class"])
    assert sheet(campaign, "Vane") == (
        {"orator": 2, "stealth": 4, "lore": 1},
        {"player": "Ann", "heart": "The Moon", "alignment": "chaotic", "level": 3},
        "The party",
    )
    assert sheet(campaign, "Warden") == ({}, {"alignment": "lawful"}, None)
    assert sheet(campaign, "Zoë")[2] == "Scouts"
    assert campaign("balance")["balances"] == {"Vane": 1250, "Zoë": 120050, "world": -121300}


def test_importing_again_changes_a_sheet_only_when_asked_and_never_a_purse(campaign):
    Path("roster.csv").write_text("name,level,purse\nVane,1,5\n")
    assert campaign(COMMAND, COMMAND)["entry"] is None
    Path("roster.csv").write_text("name,level,purse,Swim\nVane,2,9,3\nMira,1,,\n")
    assert "--update" in campaign.not_understood(COMMAND)
    campaign(f"{COMMAND} --as-read")
    assert sheet(campaign, "Vane")[1] == {"level": 1}
    assert campaign(f"{COMMAND} --update --skill swim")["updated"] == 1
    assert sheet(campaign, "Vane")[:2] == ({"swim": 3}, {"level": 2})
    assert campaign("balance Vane")["balances"] == {"Vane": 500}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,orator\nA,1\nB,11\n", "row 3: The tier in orator must be from 0 to 10"),
        ("name\nAnn\nann\n", "One name is in rows 2 and 3"),
        ("name,level\n,1\n", "There is no name in row 2"),
        ("name\nworld\n", "is taken"),
        ("name,purse\nA,-5\n", "below zero"),
        ("name,purse,gold\nA,5,5\n", "may hold the same money"),
        ("kind,player\npc,Ann\nnpc,\n", 'no column is headed "name"'),
    ],
)
def test_one_bad_row_stops_them_all(campaign, text, cause):
    Path("roster.csv").write_text(text)
    assert cause in campaign.not_understood(COMMAND)


@pytest.mark.parametrize(
    ("text", "purse"), [("Name,PP,AC,GP\nVane,13,15,5\n", 500), ("Name,PP,GP\nVane,1,5\n", 1500)]
)
def test_pp_is_platinum_only_beside_other_coins(campaign, text, purse):
    Path("roster.csv").write_text(text)
    campaign("house set coins 5e", f"{COMMAND} --as-read")
    assert campaign("balance Vane")["balances"] == {"Vane": purse}


def test_a_party_can_be_a_table_in_a_note(campaign):
    Path("party.md").write_text("| Name | Coins |\n|---|---|\n| [[Vane]] | 2gp, 3sp |\n\nWe met at an inn.\n")
    assert campaign("import characters party.md", "balance Vane")["balances"] == {"Vane": 230}


def test_a_name_beside_a_character_is_the_players(campaign):
    Path("roster.csv").write_text("Name,Character\nAnn,Vane\n")
    assert campaign(f"{COMMAND} --as-read")["names"] == ["Vane"]
    assert sheet(campaign, "Vane")[1] == {"player": "Ann"}


def test_a_total_and_a_remark_are_nobody(campaign):
    Path("roster.csv").write_text("No,Name\n#7,Vane\n,Sum\n# the hirelings,\n,Pip\nTotal,3\n")
    result = campaign(COMMAND)
    assert result["names"] == ["Vane", "Sum", "Pip"]
    assert [each[:5] for each in result["warnings"]] == ["Row 6"]


def test_a_dry_run_adds_nobody(campaign):
    Path("roster.csv").write_text("name\nAnn\n")
    assert campaign(f"{COMMAND} --kind npc --dry-run")["added"] == 1
    assert campaign("status")["entries"] == 1


def test_numbers_become_counters_and_gear_items_and_other_columns_fields(campaign):
    Path("roster.csv").write_text(
        "No,Name,XP,HP,Init,CR,Gear,Home town,GM notes,Snacks\n"
        '1,Vane,"4,200",9/14,-1,1/2,"Sabre, 3 torches",Quay,A spy,crisps\n'
        "2,Mira,n/a,11,+2,,-,,,\n"
    )
    result = campaign(f"{COMMAND} --skip snacks")
    assert result["unused"] == ["No", "Snacks"]
    vane = campaign("pc show Vane")
    assert vane["counters"] == {"XP": 4200, "HP": 9, "Init": -1}
    assert vane["fields"] == {"cr": "1/2", "home town": "Quay"}
    assert [(each["name"], each["count"]) for each in vane["items"]] == [("Sabre", 1), ("torches", 3)]
    assert campaign("counter add hp 99")["values"] == {"Vane": 14, "Mira": 110}
    assert "spy" not in campaign.text("log --all")


def test_importing_again_never_doubles_gear_and_sets_counters_only_when_asked(campaign):
    Path("roster.csv").write_text("name,xp,gear\nVane,10,Rope\n")
    assert campaign(COMMAND, COMMAND)["entry"] is None
    campaign("counter add xp 5", f"{COMMAND} --as-read")
    assert campaign("counter show xp")["values"] == {"Vane": 15}
    campaign(f"{COMMAND} --update")
    assert campaign("counter show xp")["values"] == {"Vane": 10}
    assert [each["count"] for each in campaign("item list")["items"]] == [1]


def test_a_column_of_numbers_with_a_word_in_it_is_asked_about(campaign):
    Path("roster.csv").write_text("name,xp\nVane,10\nMira,lots\n")
    assert "not in row 3" in campaign.not_understood(COMMAND)
    assert campaign(f"{COMMAND} --column counter=xp", "pc show Vane")["counters"] == {"xp": 10}
    assert campaign("pc show Mira")["fields"] == {"xp": "lots"}


@pytest.mark.parametrize(
    ("name", "text", "answers"),
    [
        ("a.csv", "Character,Player,Level,Current HP,Max HP,Gold\nIlsa,Kim,3,9,14,12\n", []),
        ("a.csv", "Character,Player,Lvl,HP (max),HP,GP\nIlsa,Kim,3,14,9,12\n", []),
        ("a.csv", "Name,Player,Level,HP,Max,GP\nIlsa,Kim,3,9,14,12\n", []),
        ("a.csv", ",,,HP,,\nName,Player,Level,Current,Max,GP\nIlsa,Kim,3,9,14,12\n", []),
        ("a.txt", "Name: Ilsa\nPlayer: Kim\nLevel: 3\nHP: 9/14\nGold: 12\n", []),
        ("a.md", "---\nplayer: Kim\nlevel: 3\nHP: 9/14\ngold: 12\n---\n# Ilsa\n", []),
        ("a.csv", ",Ilsa\nPlayer,Kim\nLevel,3\nHP,9/14\nGold,12\n", []),
        ("a.md", "# Party\n## Ilsa\n- **Player:** Kim\n- Level: 3\n- HP: 9/14\n- Gold: 12\n", []),
        ("a.csv", "Who,Player,Level,HP,Gold\nIlsa,Kim,3,9/14,12\n", ["names=who"]),
        ("a.csv", "Name,Character,Level,HP,Gold\nKim,Ilsa,3,9/14,12\n", ["column name=player"]),
        ("a.csv", "Name,Player,Level,HP,Gold,Status\nIlsa,Kim,3,9/14,12,alive\nOsk,Bo,1,0/5,3,Dead\n", ["marked dead=leave"]),
        ("a.csv", "Name,Player,Level,HP,Gold,Gear\nIlsa,Kim,3,9/14,10,2 gp\n", ["coins=money"]),
        ("a.csv", "Name,Player,Level,HP,Gold,Purse\nIlsa,Kim,3,9/14,12,12\n", ["column purse=field"]),
        ("a.csv", "Name,Player,Level,HP,Gold\nIlsa,Kim,2,5/5,1\nIlsa,Kim,3,9/14,12\n", ["twice 3=last"]),
        ("a.csv", "Name,Player,Level,HP,Gold,Skills\nIlsa,Kim,3,9/14,12,Stealth\n", ["column skills=field"]),
    ],
)  # fmt: skip
def test_every_form_of_sheet_gives_the_same_character(table, campaign, name, text, answers):
    assert bring(table, "characters", name, text, answers)["names"] == ["Ilsa"]
    assert table(f"import characters {name}")["added"] == 0
    assert sheet(campaign, "Ilsa")[1] == {"player": "Kim", "level": 3}
    assert (table("pc show Ilsa")["counters"], table("balance Ilsa")["balances"]) == (
        {"HP": 9},
        {"Ilsa": 1200},
    )
    assert table("counter add HP 20 Ilsa")["values"] == {"Ilsa": 14}


@pytest.mark.parametrize(
    ("name", "text", "answers"),
    [
        (
            "a.md",
            "# Cast\n## Player characters\n- Ilsa (played by Kim)\n## NPCs\n- **Osk** - a ferryman\n",
            [],
        ),
        (
            "a.md",
            "## Party\n- Ilsa (Kim)\n## NPCs\n|Name|About|\n|--|--|\n|Osk|a ferryman|\n",
            ["brackets=player"],
        ),
        ("a.csv", "Name,Player,About\nIlsa,Kim,\nNPCs,,\nOsk,,a ferryman\n", []),
        ("a.csv", "Name,Player,Type,About\nIlsa,Kim,PC,\nOsk,,Ally,a ferryman\n", ["kind ally=npc"]),
        ("a.csv", "Name,Player,About\nIlsa,Kim,\nOsk,NPC,a ferryman\n", []),
        ("a.csv", "Name,Player,NPC?,About\nIlsa,Kim,no,\nOsk,,yes,a ferryman\n", []),
    ],
)
def test_pcs_and_npcs_are_told_apart(table, campaign, name, text, answers):
    bring(table, "characters", name, text, answers)
    assert sheet(campaign, "Ilsa")[1:] == ({"player": "Kim"}, "The party")
    assert sheet(campaign, "Osk")[1:] == ({"about": "a ferryman"}, None)


def test_a_sheet_that_looks_like_npcs_is_asked_about(table, campaign):
    bring(table, "characters", "a.csv", "Name,Location\nOsk,Quay\n", ["kind=npc"])
    assert sheet(campaign, "Osk")[2] is None


def test_a_rename_makes_nobody_new(table):
    bring(table, "characters", "a.csv", "Name,Gold\nIlsa,5\n")
    assert table("pc rename Ilsa Osk", "import characters a.csv")["added"] == 0


def test_money_for_someone_who_is_here_already_is_asked_about(table):
    table("pc add Ilsa")
    bring(table, "characters", "a.csv", "Name,Gold\nIlsa,5\n", ["belongings=add"])
    bring(table, "characters", "a.csv", "Name,Gold\nIlsa,8\n", ["purse=match"])
    assert table("balance Ilsa")["balances"] == {"Ilsa": 800}
