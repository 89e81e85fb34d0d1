"""Loot as it is really kept. Each file comes in rightly, at once or after the questions that are given with it."""

import pytest

from ledger.errors import BadInput
from tests.support.questions import bring

KIT = "Ilsa 1 Rapier, Ilsa 3 Torch, Brom 1 Shield"


@pytest.fixture
def party(table):
    table("pc add Ilsa --player Kim", "pc add Brom")
    return table


def held(table, options=""):
    found = table(f"item list {options}")["items"]
    lines = (
        f"{each['holder']} {each['count']} {each['name']}" + (f" @{each['value']}" if each["value"] else "")
        for each in found
    )
    return sorted(line.removeprefix("The party ") for line in lines)


@pytest.mark.parametrize(
    ("name", "text", "answers", "things"),
    [
        ("a.md", "# Gear\n## Ilsa\n- Rapier\n- Torch x3\n## Brom's pack\n- Shield\n", [], KIT),
        ("a.md", "**Ilsa**\n- Rapier\n- 3 Torch\n**Brom**\n- Shield\n", [], KIT),
        ("a.txt", "Ilsa:\nRapier\n3x Torch\n\nBrom:\nShield\n", [], KIT),
        ("a.txt", "Ilsa\nRapier\n3x Torch\n\nBrom\nShield\n", [], KIT),
        ("a.md", "- [[Ilsa]]\n  - Rapier\n  - 3 Torch\n- Brom\n  - Shield\n", [], KIT),
        ("a.txt", "Ilsa: Rapier, 3 Torch\nBrom: Shield\n", [], KIT),
        ("a.md", "- Rapier (Ilsa)\n- 3 Torch - Ilsa\n- Shield (carried by Brom)\n", [], KIT),
        ("a.md", "## Ilsa\n|Item|Qty|\n|-|--|\n|Rapier|1|\n|Torch|3|\n## Brom\n- Shield\n", [], KIT),
        ("a.md", "## Ilsa\n|Item|Qty|\n|-|--|\n|Rapier|1|\n|Torch|3|\n## Brom\n|Thing|Notes|\n|--|--|\n|Shield|dented|\n", [], KIT),
        ("a.csv", "Item,Ilsa,Brom\nRapier,1,\nTorch,3,0\nShield,,x\n", [], KIT),
        ("a.csv", "Ilsa,Brom\nRapier,Shield\n3 Torch,\n", [], KIT),
        ("a.csv", "Item,Qty\nIlsa,\nRapier,1\nTorch,3\nBrom,\nShield,1\n", [], KIT),
        ("a.csv", "Ilsa,\nItem,Qty\nRapier,1\nTorch,3\n,\nBrom,\nItem,Qty\nShield,1\n", [], KIT),
        ("a.csv", "Item,Qty,Has it\nRapier,1,Ilsa\nTorch,3,Ilsa\nShield,1,Brom\n", ["column has it=holder"], KIT),
        ("a.csv", "Item,Qty,Who\nRapier,1,Kim\nTorch,3,Ilsa\nShield,1,Bromm\n", ["who kim=is ilsa", "who bromm=is brom"], KIT),
        ("a.csv", "Rapier,1,Ilsa\nTorch,3,Ilsa\nShield,1,Brom\n", ["names=headless", "column column 2=count", "column column 3=holder"], KIT),
        ("a.csv", "Ding,Anzahl,Bei\nRapier,1,Ilsa\nTorch,3,Ilsa\nShield,1,Brom\n", ["names=ding", "column anzahl=count", "column bei=holder"], KIT),
        ("a.md", "## Ilsa\n- Rope\n## Sold\n- Cup\n## Wagon\n- Tent\n", ["others=read", "marked sold=leave", "who wagon=place"], "Ilsa 1 Rope, Wagon 1 Tent"),
        ("a.md", "# Loot\n## Session 1\n- Rope\n## Potions\n- 2 Oil\n", [], "1 Rope, 2 Oil"),
        ("a.csv", "Item,Status\nRope,Held\nCup,Sold\nOil,\n", ["marked sold=leave"], "1 Rope, 1 Oil"),
        ("a.csv", "Item,Sold?\nRope,FALSE\nCup,TRUE\n", ["only sold?=no"], "1 Rope"),
        ("a.csv", "Item,Still have\nRope,yes\nCup,no\n", ["only still have=yes"], "1 Rope"),
        ("a.csv", "Item,Attuned,Weight\nRing,yes,0\nCup,no,1\n", [], "1 Ring, 1 Cup"),
        ("a.csv", "Item,Holder,Notes\nRope,Party,used to climb\nCup,Sold,\nOil,Ilsa,used up\n", ["marked sold=leave", "marked used up=leave"], "1 Rope"),
        ("a.md", "- [x] Rope\n- [ ] Cup\n", ["only ticks=no"], "1 Cup"),
        ("a.md", "- Rope\n- Cup (sold)\n- ~~3~~ 2 Oil\n- ~~Lamp~~ broke\n", ["marked sold=leave"], "1 Rope, 2 Oil"),
        ("a.md", "|Who|Item|\n|--|--|\n|Ilsa|~~Rope~~|\n|Brom|Cup|\n", [], "Brom 1 Cup"),
        ("a.md", "- Ruby (50 gp)\n- 2 Opal - 10gp each\n- Lamp: it glows\n- Rope (silk)\n", [], "1 Ruby @5000, 2 Opal @1000, 1 Lamp, 1 Rope (silk)"),
        ("a.md", "- 4 Opal (20gp)\n", ["worth 1=all"], "4 Opal @500"),
        ("a.md", "- Lamp\n  - glows near water\n- Cup\n", ["inner=notes"], "1 Lamp, 1 Cup"),
        ("a.md", "- Potions\n  - Healing x2\n- Cup\n", [], "2 Healing, 1 Cup"),
        ("a.txt", "Rope, 3 Torch, Cup\n", ["parts 1=several"], "1 Rope, 3 Torch, 1 Cup"),
        ("a.md", "---\ntags: [s4]\n---\n# Session 4\nWe crossed the moor in the rain.\n\n## Events\n- The ogre fled to the north.\n- Brom fell in the well.\n\n## Loot\n- Cup\n", ["others=leave"], "1 Cup"),
        ("a.md", "## Loot\n|Item|Qty|\n|--|--|\n|Cup|1|\n\n## Quests\n|Quest|Giver|\n|--|--|\n|Rats|Osk|\n", ["names 7=leave"], "1 Cup"),
        ("a.csv", "Item,Qty,Value\nWEAPONS,,\nAxe,1,2gp\nGems,,\nOpal,2,5gp\n", [], "1 Axe @200, 2 Opal @500"),
        ("a.csv", "Item,Qty,Value\nAxe,1,2gp\n\nLast updated in May,,\n", ["lone 4=heading"], "1 Axe @200"),
        ("a.csv", "Item,Qty\nRope,50 ft\nOil,2 flasks\n", ["count 2=one", "count 3=number"], "1 Rope, 2 Oil"),
        ("a.csv", "Date,Item,Qty\n1 May,Oil,5\n2 May,Oil,-2\n", ["count 3=gone"], "3 Oil"),
        ("a.csv", "Item,Found,Left\nOil,5,3\n", ["column left=count", "column found=ignore"], "3 Oil"),
        ("a.csv", "Item,Qty,Used\nOil,5,2\nCup,1,\n", ["column used=less"], "3 Oil, 1 Cup"),
        ("a.csv", "Item,Qty,Value,Total\nOpal,2,5,5\n", ["total 2=total"], "2 Opal @250"),
        ("a.csv", "Item,Qty,Total,Sold\nCup,1,,FALSE\n,,0,FALSE\n,TOTAL,9,\n", [], "1 Cup"),
        ("a.csv", "Ilsa,,,Brom,\nItem,Qty,,Item,Qty\nRapier,1,,Shield,1\nTorch,3,,,\n", [], KIT),
        ("a.csv", "Character,Item,Qty\nIlsa,Rapier,1\n,Torch,3\nBrom,Shield,1\n", ["blanks=above"], KIT),
        ("a.csv", 'Character,Items\nIlsa,"Rapier, 3 Torch"\nBrom,Shield\n', ["parts 2=several"], KIT),
        ("a.txt", "- Rapier -> Ilsa\n- 3 Torch (bought by Ilsa)\n- Shield → Brom\n", ["named 2=holder"], KIT),
        ("a.md", "We searched the lair.\n\n**Treasure:** a crown, 3 rubies\n\nXP: 90 each\n", ["list 5=leave"], "1 a crown, 3 rubies"),
        ("a.md", "## Lamp\nIt glows near water.\n## Cup\nIt is never empty.\n", ["headings=names"], "1 Lamp, 1 Cup"),
        ("a.md", "- Rope\n- Gems\n- Ring worth 25gp\n", [], "1 Rope, 1 Gems, 1 Ring @2500"),
        ("a.csv", "Action,Item,Qty\nFound,Oil,3\nUsed,Oil,1\n", ["marked used=gone"], "2 Oil"),
        ("a.csv", 'Item,Qty,Holder\nOil,3,"Ilsa (2), Brom (1)"\n', [], "Ilsa 2 Oil, Brom 1 Oil"),
        ("a.csv", "Item,Qty,Value (total)\nOpal,4,20\n", [], "4 Opal @500"),
        ("a.csv", "Item,Value\nIdol,priceless\nMap,10-20gp\nCup,~5gp\n", ["value 3=none"], "1 Idol, 1 Map, 1 Cup @500"),
    ],
)  # fmt: skip
def test_loot_comes_in_as_its_keeper_meant(party, name, text, answers, things):
    bring(party, "items", name, text, answers)
    assert held(party) == sorted(things.split(", "))
    assert party(f"import items {name}")["added"] == 0


@pytest.mark.parametrize(
    ("name", "text", "answer", "balances"),
    [
        ("a.md", "## Ilsa\n- 12gp 5sp\n- Cup\n", "coins=money", {"Ilsa": 1250}),
        ("a.csv", "Item,Qty,Holder\nGold pieces,40,Brom\nCup,1,Ilsa\n", "coins=money", {"Brom": 4000}),
        ("a.csv", "Item,Value\nCoins,30gp\nCup,\n", "coins shared=split", {"Ilsa": 1500, "Brom": 1500}),
        ("a.txt", "1,200 gp\nCup\n", "coins shared=to kitty", {"Kitty": 120000}),
    ],
)
def test_coins_in_loot_reach_a_purse_once(party, name, text, answer, balances):
    party("account add Kitty")
    bring(party, "items", name, text, [answer])
    assert party(f"import items {name}")["added"] == 0
    assert {who: has for who, has in party("balance")["balances"].items() if has > 0} == balances
    assert [each["name"] for each in party("item list")["items"]] == ["Cup"]


def test_no_rename_makes_a_row_new(party):
    bring(party, "items", "a.csv", "Item,Qty,Holder\nOpal,3,Ilsa\n")
    party("pc rename Ilsa Osk", "item rename Opal Moonstone")
    assert party("import items a.csv")["added"] == 0


def test_a_copy_and_a_changed_count_are_asked_about(party):
    bring(party, "items", "a.csv", "Item,Qty\nOpal,3\nCup,1\nOil,1\n")
    bring(party, "items", "a (1).csv", "Item,Qty\nOpal,3\nCup,1\nOil,1\n", ["before=known"])
    bring(party, "items", "a.csv", "Item,Qty\nOpal,5\nCup,1\nOil,1\n", ["changed 2=update"])
    assert held(party) == ["1 Cup", "1 Oil", "5 Opal"]


def test_gear_that_came_with_a_sheet_is_not_doubled_in_silence(table):
    bring(table, "characters", "party.csv", "Name,Gear\nIlsa,Rope; Cup\n")
    bring(table, "items", "a.md", "## Ilsa\n- Rope\n- Cup\n- Oil\n", ["before=known"])
    assert held(table) == ["Ilsa 1 Cup", "Ilsa 1 Oil", "Ilsa 1 Rope"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "```dataview\nTABLE value\nFROM #loot\n```\n"),
        ("a.txt", '["Rope",\n"Cup"]'),
        ("a.txt", '{\n"name": "Rope"\n}'),
    ],
)
def test_a_query_or_json_is_never_a_list(party, name, text):
    with pytest.raises(BadInput, match=r"no list of things|not a list of things"):
        bring(party, "items", name, text)
