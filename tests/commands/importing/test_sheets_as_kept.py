"""G20: files as GMs keep them. Each result is worked out from what the file means."""

from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment

from tests.support.questions import asked, bring

SHEET = "Name,Gold\nAsh,35\n"
LOG = "Date,For,GP\n2026-01-10,Bounty,150\n2026-01-11,Inn,-12\n"


@pytest.fixture
def party(table):
    table(*(f"pc add {name} --purse 100gp" for name in ("Vane", "Mira", "Pip")))
    return table


def gold(table):
    return {name: amount / 100 for name, amount in table("balance")["balances"].items() if name != "world"}


def held(table, options=""):
    return {(each["holder"], each["name"], each["count"]) for each in table(f"item list {options}")["items"]}


def workbook(name, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)
    return book


def is_only_the_gms(table, word):
    return word not in table.text("log --all") and word in table.text("report prep --gm")


NESSA = "## Inventory\n- Staff\n- 3x Berry\n\n## Secrets\n- Burned a grove\n"


@pytest.mark.parametrize(
    "text",
    [
        f"---\nplayer: Kim\ngold: 57\n---\n# Nessa\n{NESSA}",
        f"---\nplayer: Kim\ngold: 57\n---\n{NESSA}",
        f"# Nessa\n- Player: Kim\n- Gold: 57\n{NESSA}",
        f"# Nessa\n## Stats\n- Player: Kim\n- Gold: 57\n{NESSA}",
        "# The party\n## Nessa\nPlayer: Kim\nGold: 57\n" + NESSA.replace("##", "###"),
    ],
)
def test_a_characters_own_note_is_one_character(table, text):
    assert bring(table, "characters", "Nessa.md", text)["names"] == ["Nessa"]
    assert gold(table) == {"Nessa": 57}
    assert held(table) == {("Nessa", "Staff", 1), ("Nessa", "Berry", 3)}
    assert is_only_the_gms(table, "grove")


def test_a_partys_gear_is_no_character(table):
    text = "# Our heroes\n- Ilsa\n- Brom\n## Inventory\n- Rope\n"
    assert bring(table, "characters", "a.md", text, options="--as-read")["names"] == ["Ilsa", "Brom"]


def test_a_player_and_a_level_may_follow_a_name(table):
    bring(table, "characters", "a.txt", "Ilsa - Kim - Rogue 3\nBrom - Jo - Cleric 2\n", ["parts=player"])
    assert "Player Kim About Rogue Level 3" in " ".join(table.text("pc show Ilsa").split())


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Name,Starting gold\nAsh,20\n", []),
        ("Name,Starting gold,Gold\nAsh,5,20\n", ["column starting gold=field"]),
        ("Name,Gold in pouch\nAsh,20\n", ["column gold in pouch=purse"]),
        ("Name,Savings\nAsh,20gp\n", ["column savings=purse"]),
    ],
)
def test_a_column_of_money_is_never_passed_over(table, text, answers):
    bring(table, "characters", "a.csv", text, answers)
    assert gold(table) == {"Ash": 20}


def test_an_answer_outranks_a_general_option(party):
    text = "From,To,Amount\nMira,Party,20gp\nPip,Smith,5gp\n"
    bring(party, "money", "a.csv", text, options="--answer 'name party=account' --unknown world")
    assert gold(party) == {"Vane": 100, "Mira": 80, "Pip": 95, "Party": 20}


def test_sentences_say_who_paid(party):
    text = (
        "# Money\n- Vane paid 12gp for a mule\n- Mira got 30gp from the guild\n- Vane gave Pip 5gp\n"
        "- Pip owes Mira 10gp\n- Mira tipped 2gp\n- The mayor paid Pip 20gp\n"
    )
    bring(party, "money", "a.md", text, ["unpaid 5=skip", "word tipped=out"])
    assert gold(party) == {"Vane": 83, "Mira": 128, "Pip": 125}
    assert "12gp for a mule" in party.text("log --all")


@pytest.mark.parametrize("options", ["--as-read", "--account 'Party fund' --as-read"])
def test_the_partys_money_gets_an_account_and_is_not_asked_about_again(party, options):
    bring(party, "money", "a.csv", LOG, options=options)
    bring(party, "money", "a.csv", LOG + "2026-01-12,Escort,80\n")
    assert gold(party) == {"Vane": 100, "Mira": 100, "Pip": 100, "Party fund": 218}


def test_a_sheet_named_for_another_is_not_taken_for_the_same_purses(party):
    bring(party, "money", "Vane.csv", LOG, options="--account Vane")
    Path("Mira.csv").write_text(LOG)
    assert asked(party, "import money Mira.csv")["account"].choices[0].name == "Mira"


def test_the_partys_coins_get_an_account(party):
    bring(party, "items", "a.md", "- Opal\n- 250 gp\n- 50 sp\n", ["coins shared=to party fund"])
    assert gold(party)["Party fund"] == 255
    assert "for coins from a.md" in party.text("log --all")


def test_what_was_bought_is_the_purpose_and_the_way(party):
    bring(party, "money", "a.csv", "Bought,Qty,Price each,Paid by\nRations,10,5sp,Vane\nRope,2,1gp,Pip\n")
    assert gold(party) == {"Vane": 95, "Mira": 100, "Pip": 98}
    assert "5gp for Rations" in party.text("log --all")


def test_a_row_that_came_in_with_no_purpose_is_known_with_one(party):
    bring(party, "money", "a.csv", "Job,Reward\nRats,25\n", options="--account Pip --skip Job")
    assert party("import money a.csv --account Pip --column for=Job")["added"] == 0


@pytest.mark.parametrize(
    "column", ["Status\nRats,25,Paid\nWyvern,300,Failed", "Paid?\nRats,25,y\nWyvern,300,n"]
)
def test_money_in_doubt_does_not_count_at_first(party, column):
    bring(party, "money", "a.csv", f"Job,Reward,{column}\n", options="--account Pip --as-read")
    assert gold(party)["Pip"] == 125


@pytest.mark.parametrize(
    "text",
    [
        "Item,Status\nFrog,Kept\nSunblade,Not found yet\n",
        "Item,Found?\nFrog,yes\nSunblade,no\n",
        "# Session 12\n## NPCs met\n- Aldous\n## Loot\n- Frog\n## To do\n- [ ] Stat up the kraken\n",
        "# Session 12\n## NPCs met\n- Aldous\n## Loot\n|Item|Qty|\n|-|-|\n|Frog|1|\n## To do\n- Rest\n",
    ],
)
def test_things_in_doubt_take_one_question_and_stay_out_at_first(party, text):
    Path(name := "a.md" if text[0] == "#" else "a.csv").write_text(text)
    (doubt,) = asked(party, f"import items {name}").values()
    assert name == "a.csv" or '"NPCs met"' in doubt.cause
    party(f"import items {name} --as-read")
    assert {name for _, name, _ in held(party, "--gm")} == {"Frog"}


def test_what_is_not_found_yet_can_be_a_secret(party):
    bring(party, "items", "a.csv", "Item,Status\nSunblade,Not found\n", ["marked not found=secret"])
    assert is_only_the_gms(party, "Sunblade")


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("money --account Pip", "|For|GP|\n|--|--|\n|Chest|+40|\n"),
        ("items", "- Opal\n"),
        ("characters", "- Ilsa\n"),
        ("table", "1. Rain\n2. Fog\n"),
    ],
)
def test_a_secret_callout_is_kept(party, command, text):
    Path("a.md").write_text(f"{text}\n> [!secret] GM\n> The advance is counterfeit.\n")
    party(f"import {command} a.md")
    assert is_only_the_gms(party, "counterfeit")


def test_a_remark_of_one_word_is_kept_and_a_dm_may_speak(table):
    bring(table, "table", "a.md", "1. Gold in the mine %%false%%\n2. The DM: says hi\n3. Rain (GM: true)\n")
    assert "false" in table.text("table show a --gm") and "false" not in (shown := table.text("table show a"))
    assert "The DM: says hi" in shown and "Rain" in shown and "true" not in shown


def test_a_cells_comment_and_a_hidden_sheet_are_secrets(party):
    book = workbook("a.xlsx", Log=[("For", "GP"), ("Chest", "+40")], Plans=[("For", "GP"), ("Bribe", "+9")])
    book["Log"]["A2"].comment, book["Plans"].sheet_state = Comment("counterfeit", "GM"), "hidden"
    book.save("a.xlsx")
    assert "1 hidden sheet" in party.text("import money a.xlsx --account Pip")
    party("import money a.xlsx --account Pip --sheet Plans")
    assert gold(party)["Pip"] == 140
    assert is_only_the_gms(party, "counterfeit") and is_only_the_gms(party, "Bribe")


def test_a_tab_for_each_holder_comes_in_at_once(party):
    header = ("For", "GP")
    workbook(
        "a.xlsx",
        Vane=[header, ("Chest", 40), ("Inn", -5), ("Total", 35), ("GM only",), ("Bribe", 7)],
        Mira=[("Mira's gold",), header, ("Song", 3)],
    )
    bring(party, "money", "a.xlsx", None, ["sheet=all of them"])
    assert gold(party) == {"Vane": 135, "Mira": 103, "Pip": 100}
    assert party("import money a.xlsx")["added"] == 0
    workbook("b.xlsx", Vane=[("Item", "Qty"), ("Rope", 2)], Pip=[("Item", "Qty"), ("Rope", 1)])
    bring(party, "items", "b.xlsx", None, options="--as-read")
    assert held(party) == {("Vane", "Rope", 2), ("Pip", "Rope", 1)}


@pytest.mark.parametrize(
    "text",
    [
        "For,GP,Private\nChest,+40,\nBribe,about 777,yes\n",
        "For,GP,Fee,Private\nChest,+40,1,\nBribe,+9,777,yes\n",
        "For,GP,Private\nChest,+40,\nInn,-40,\nBribe,+777,yes\nTotal,5,\n",
        "For,GP,Balance,Private\nChest,+40,40,\nInn,-40,0,\nBribe,+777,5,yes\n",
    ],
)
def test_only_the_gm_is_told_a_private_rows_figures(table, text):
    table("pc add Pip")
    Path("a.csv").write_text(text)
    assert "777" not in table.not_understood("import money a.csv --account Pip")
    assert "Fee" in text or "777" in table.not_understood("import money a.csv --account Pip --gm")


def test_a_secret_payment_can_rest_on_a_secret_income(party):
    text = "For,GP,Private\nBribe,+500,yes\nAssassin,-550,yes\n"
    assert bring(party, "money", "a.csv", text, options="--account Pip")["secrets"] == 2
    Path("b.csv").write_text("For,GP,Private\nCastle,-9000,yes\n")
    assert "50gp" not in party.refused("import money b.csv --account Pip", "G2")
    assert gold(party)["Pip"] == 100


def test_each_secret_characters_gear_is_revealed_with_them(table):
    bring(table, "characters", "a.csv", "Name,Gear\nZorn,Knife\nYig,Knife\n", options="--secret")
    table("reveal 4")
    assert held(table) == {("Yig", "Knife", 1)}
    table("reveal 2")
    assert {(holder, name[:5]) for holder, name, _ in held(table)} == {("Yig", "Knife"), ("Zorn", "Knife")}


@pytest.mark.parametrize(
    ("log", "answer", "ends"),
    [(LOG, "before", 35), (LOG, "after", 173), ("For,Spent\nInn,12\n", "before", 35)],
)
def test_a_log_may_be_counted_in_a_partys_sheet_already(table, log, answer, ends):
    bring(table, "characters", "a.csv", SHEET)
    bring(table, "money", "b.csv", log, [f"when={answer}"], "--account Ash")
    assert gold(table) == {"Ash": ends}


def test_a_purse_that_has_moved_since_its_sheet_raises_no_doubt(table):
    bring(table, "characters", "a.csv", SHEET)
    table("pay Ash world 5gp")
    bring(table, "money", "b.csv", LOG, options="--account Ash")
    assert gold(table) == {"Ash": 168}


def test_to_replace_an_opening_purse_spends_nothing(table):
    table("pc add Ash --purse 138gp", "session start")
    bring(table, "money", "b.csv", LOG, options="--account Ash --replace-opening")
    for report in ("report spending", "report statement Ash"):
        assert (table(report)["income"], table(report)["spending"]) == (15000, 1200)
    assert "138gp" not in table.text("report recap")


def test_only_an_encoding_that_looks_wrong_is_spoken_of(table):
    Path("a.csv").write_bytes("Name\nZoë\nRenée\n".encode("cp1252"))
    assert table("import characters a.csv")["warnings"] == []
    Path("b.csv").write_bytes("Name\nИван\n".encode("cp1251"))
    assert "--encoding" in table.text("import characters b.csv --dry-run")


def test_what_is_in_a_sack_is_loot(table):
    bring(table, "items", "a.md", "## In the sack\n- Flute\n## Magic\n- Lamp\n", options="--as-read")
    assert {name for _, name, _ in held(table)} == {"Flute", "Lamp"}
