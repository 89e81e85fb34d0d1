"""G20: what a file marks as the GM's comes in as a secret."""

from pathlib import Path

import openpyxl
import pytest

from tests.support.questions import asked, bring


def in_the_open(table, campaign):
    campaign("export journal players.jsonl")
    return Path("players.jsonl").read_text().lower() + table.text("log --all").lower()


@pytest.mark.parametrize(
    ("what", "name", "text", "options"),
    [
        ("characters", "a.csv", "Name,Kind,HP,Gear,Rank,Private\nClerk,npc,4,,,no\nZorn,npc,9/12,Zorn's knife,3,yes\n", ""),
        ("characters", "a.csv", "Name,Secret?\nClerk,not yet\nZorn,Y\n", ""),
        ("characters", "a.txt", "Name: Clerk\nLevel: 1\n\nName: Zorn\nLevel: 2\nHidden: yes\n", ""),
        ("characters", "a.md", "## Clerk\n- Level: 1\n## Zorn\n- Level: 2\n- Private: yes\n", ""),
        ("characters", "a.md", "## Clerk\n- Level: 1\n## Zorn (secret)\n- Level: 2\n", ""),
        ("characters", "a.md", "## Clerk\n- Level: 1\n## Zorn - GM only\n- Level: 2\n", ""),
        ("characters", "a.md", "## Clerk\n- Level: 1\n## Zorn %%hidden%%\n- Level: 2\n", ""),
        ("characters", "a.md", "- Clerk\n- Zorn - hidden\n", ""),
        ("characters", "a.md", "- Clerk\n- Zorn\n  - Private: yes\n", ""),
        ("items", "a.md", "- Clerk's key\n- [GM] Zorn's ring\n- ||Zorn's cup||\n", ""),
        ("items", "a.md", "- Clerk's key\n- Secret:\n  - Zorn's ring\n", ""),
        ("items", "a.txt", "Clerk's key\n\nDM ONLY - do not share\nZorn's ring\n", ""),
        ("items", "a.csv", "Item,Qty\nClerk's key,1\n--- GM ONLY ---,\nZorn's ring,\n", ""),
        ("items", "a.csv", "Item,Qty\nClerk's key,1\nGM only,\nZorn's ring,\nWeapons,\nZorn's axe,1\n", "--as-read"),
        ("items", "a.csv", "Item,Notes\nClerk's key,\nZorn's ring,GM only - not found yet\n", ""),
        ("table", "a.csv", "d2,Result,Notes\n1,Clerk,\n2,Zorn,spoiler\n", ""),
        ("characters", "a.csv", "Name,Revealed\nClerk,x\nZorn,\n", ""),
        ("characters", "a.csv", "Name,Visibility\nClerk,public\nZorn,GM only\n", ""),
        ("characters", "a.csv", "Name,Known to players?\nClerk,yes\nZorn,no\n", ""),
        ("characters", "a.csv", "Name,DM notes\nClerk,works for Zorn\n", ""),
        ("characters", "a.csv", "Name,Twist\nClerk,works for Zorn\n", "--column secret=Twist"),
        ("characters", "a.csv", "Name,Notes\nClerk,Keeps the tolls. GM: works for Zorn\n", ""),
        ("characters", "a.md", "# NPCs\n- Clerk - keeps tolls\n  - Secret: is Zorn\n", ""),
        ("characters", "a.md", "## NPCs\n- Clerk\n## GM only\n- Zorn\n", ""),
        ("characters", "a.txt", "Clerk\nZorn (hidden)\n", ""),
        ("items", "a.md", "|Item|Notes|\n|--|--|\n|Clerk's key|cold <!-- opens | Zorn -->|\n", ""),
        ("items", "a.md", "- Clerk's key\n%%\n- Zorn's ring\n%%\n", ""),
        ("items", "a.md", "- Clerk's key\n\n> [!secret]- Not yet\n> - Zorn's ring\n> - Zorn's ring\n", ""),
        ("items", "a.md", "- Clerk's key\n\n<details><summary>Spoilers</summary>\n\n- Zorn's ring\n</details>\n", ""),
        ("items", "a.txt", "Clerk's key ||from Zorn||\nCup\n", ""),
        ("items", "a.csv", "Item,Hidden,Spoiler\nClerk's key,,\nZorn's ring,TRUE,cursed by Zorn\n", ""),
        ("table", "a.csv", "d2,Result,GM notes\n1,Clerk,is Zorn\n2,Rain,\n", ""),
        ("table", "a.csv", "d2,Result,Where,Secret\n1,Clerk,Quay,\n2,Zorn,Zorn's lair,yes\n", ""),
        ("table", "a.txt", "1 Clerk (GM: is Zorn)\n2 Rain\n", ""),
        ("table", "a.md", "|d2|Who|\n|--|--|\n|1|Clerk %%Zorn%%|\n|2|Rain|\n", ""),
        ("deck", "a.csv", "Card,Text,Secret\nClerk,Pay a toll,He is Zorn\n", ""),
        ("counters", "a.csv", "Who,XP gained,For,Private\nVane,5,Clerk,\nVane,7,Zorn,yes\n", ""),
    ],
)  # fmt: skip
def test_it_is_kept_from_the_players_and_for_the_gm(table, campaign, what, name, text, options):
    table("pc add Vane")
    assert "zorn" not in str(bring(table, what, name, text, options=f"{options} --dry-run")).lower()
    assert "zorn" not in table.text(f"import {what} {name} {options}").lower()
    assert "zorn" not in (seen := in_the_open(table, campaign)) and "clerk" in seen
    assert "Zorn" in table.text("table show a --gm" if what == "table" else "report prep --gm")
    if what not in ("table", "deck"):
        entries = table("status")["entries"]
        table(f"import {what} {name}")
        assert table("status")["entries"] == entries


def test_a_secret_character_is_revealed_whole_but_for_the_gms_notes(table, campaign):
    bring(
        table,
        "characters",
        "a.csv",
        "Name,HP,Gold,Gear,GM notes\nZorn,9/12,5,Knife,a spy\n",
        options="--secret",
    )
    assert "zorn" not in in_the_open(table, campaign)
    table("reveal 3")
    zorn = table("npc show Zorn")
    assert (zorn["counters"], [each["name"] for each in zorn["items"]]) == ({"HP": 9}, ["Knife"])
    assert "spy" not in table.text("log --all")


def test_a_whole_list_of_things_can_be_secret(table):
    bring(table, "items", "a.csv", "Item,Qty\nOpal,2\nOpal,1\n", options="--secret")
    assert table("item list")["items"] == []
    assert [(each["name"], each["count"]) for each in table("item list --gm")["items"]] == [("Opal", 3)]


@pytest.mark.parametrize("properties", ["private: true", "tags:\n  - loot\n  - gm-only", "visibility: DM"])
def test_a_notes_properties_can_make_it_secret(table, properties):
    assert bring(table, "items", "a.md", f"---\n{properties}\n---\n- Opal\n")["secret"] == 1
    assert table("item list")["items"] == []


def test_a_question_about_a_private_row_does_not_quote_it(table):
    Path("a.csv").write_text("Item,Qty,Holder,Private\nZorn's ring,Zorn,Zorn,yes\n")
    assert "zorn" not in table.not_understood("import items a.csv").lower()


def test_a_rank_may_be_private(table):
    assert bring(table, "characters", "a.csv", "Name,Rank\nOsk,Private\n", ["hidden 2=open"])["names"] == [
        "Osk"
    ]


def test_what_a_workbook_hides_is_asked_about(table, campaign):
    book = openpyxl.Workbook()
    for row in (("Item", "Notes"), ("Key", "opens Zorn's crypt"), ("Zorn's ring", "")):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["B"].hidden = True
    book.save("a.xlsx")
    assert set(asked(table, "import items a.xlsx")) == {"hidden notes", "hidden rows"}
    table("import items a.xlsx --as-read")
    assert "zorn" not in in_the_open(table, campaign)


def test_with_gm_a_secret_is_shown_and_can_hold_things(table, campaign):
    assert bring(table, "characters", "a.csv", "Name,HP\nZorn,9\n", options="--secret --gm")["names"] == [
        "Zorn"
    ]
    bring(table, "items", "b.csv", "Item,Holder,GM notes\nKnife,Zorn,poisoned\n", options="--gm")
    assert [each["holder"] for each in table("item list --gm")["items"]] == ["Zorn"]
    assert table("import items b.csv --gm")["added"] == 0
    assert "knife" not in in_the_open(table, campaign)


@pytest.mark.parametrize("more", ["", "--secret"])
def test_a_remark_that_is_added_to_a_row_of_loot_comes_in_once(campaign, more):
    campaign("pc add Ash")
    for remark, new in (("", 1), ("sentient", 1), ("sentient", 0)):
        Path("l.csv").write_text(f"Item,Holder,GM notes\nSword,Ash,{remark}\nRing,Ash,cursed\n")
        assert campaign(f"import items l.csv {more}")["secret"] == new + 2 * bool(more and not remark)
    assert "Note on Sword: GM notes: sentient" in campaign.text("reveal --gm")


def test_a_remark_on_a_payment_says_which(campaign):
    campaign("pc add Ash --purse 20gp")
    Path("m.csv").write_text("Character,For,Out,GM notes\nAsh,Horse,5,stolen\nAsh,Ring,5,stolen\n")
    campaign("import money m.csv")
    assert all(f"stolen (Ash, {what})" in campaign.text("reveal --gm") for what in ("Horse", "Ring"))
