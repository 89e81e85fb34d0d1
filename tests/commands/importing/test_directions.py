"""Amounts with no minus sign: what says that some of them are spending."""

from pathlib import Path

import openpyxl
import pytest

OWN = "import money log.csv --account Vane"
SECTIONS = "For,GP\nIncome,\nChest,100\nJob,50\nExpenses,\nInn,10\nSword,15\n"
HEAD = "\n| For | GP |\n|---|---|\n"


@pytest.fixture
def bring(table):
    table("pc add Vane --purse 1000gp")

    def bring(text, options="", name="log.csv"):
        """The gold that Vane has gained, and the warnings."""
        Path(name).write_text(text)
        result = table(f"import money {name} --account Vane {options} --dry-run")
        return result["balances"]["Vane"] / 100 - 1000, " ".join(result["warnings"])

    return bring


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("log.csv", SECTIONS),
        ("log.csv", "For,GP,Note\nChest,150,\nExpenses,,this month\nInn,25,\n"),
        ("log.csv", SECTIONS + "Prices are from the book,\n"),
        ("log.csv", SECTIONS.replace("Expenses", "Total,150\nMONEY OUT:") + "Total,25\nBalance,125\n"),
        ("log.csv", "Spending\nFor,GP\nInn,10\nSword,15\n\nLoot\nFor,GP\nChest,100\nJob,50\n"),
        ("log.csv", "For,GP\nChest,100\nSession 1 costs,\nInn,10\nSales,\nJob,50\nPurchases,\nSword,15\n"),
        ("log.csv", SECTIONS.replace("GP", "Cost")),
        ("log.md", f"## Income{HEAD}| Chest | 150 |\n## Expenses{HEAD}| Inn | 10 |\n| Sword | 15 |\n"),
        ("log.md", f"**Expenses**\n{HEAD}| Inn | 25 |\n\n## Income{HEAD}| Chest | 150 |\n"),
    ],
)
def test_a_heading_says_which_way_the_rows_under_it_went(bring, name, text):
    gained, warnings = bring(text, name=name)
    assert gained == 100 + 50 - 10 - 15
    assert warnings.startswith("What is under") and warnings.count(".") == 1


def test_one_table_of_a_note_keeps_its_heading(bring):
    note = f"## Income{HEAD}| Chest | 150 |\n## Expenses{HEAD}| Inn | 25 |\n"
    assert bring(note, "--sheet Expenses", "log.md")[0] == -25
    assert bring(note, "--sheet Income", "log.md") == (150, "")


@pytest.mark.parametrize(
    ("text", "options", "gained"),
    [
        ("For,GP\nLost Mine,\nChest,100\n", "", 100),
        ("For,GP\nIncome,\nChest,100\nExpenses,\nInn,-10\nSession 5,\nJob,5\n", "", 95),
        ("Party expenses\nFor,GP\nChest,100\nInn,-10\n", "", 90),
        ("Expenses\nFor,Type,GP\nChest,Deposit,100\nInn,Withdrawal,10\n", "", 90),
        ("Loot\nFor,Spent\nInn,10\n", "", -10),
        (SECTIONS, "--column in=GP", 175),
    ],
)
def test_signs_columns_and_the_gm_outrank_a_heading(bring, text, options, gained):
    assert bring(text, options) == (gained, "")


def test_a_heading_that_may_end_the_spending_is_refused(bring, table):
    Path("log.csv").write_text(SECTIONS + "Session 5,\nJob,5\n")
    assert 'row 8: "Session 5" may or may not belong under "Expenses" (row 5)' in table.not_understood(OWN)


def test_unsigned_spending_beside_a_minus_sign_is_named(bring):
    assert 'under "Expenses" (row 5) that have none are income' in bring(SECTIONS + "Refund,-5\n")[1]


def test_rows_that_came_in_the_wrong_way_are_never_counted_twice(bring, table):
    Path("log.csv").write_text(SECTIONS)
    table(f"{OWN} --column in=GP")
    again = table(OWN)
    assert (again["added"], again["changed"]) == (0, [6, 7])
    assert table(f"{OWN} --update")["balances"] == {"Vane": 112500}


@pytest.mark.parametrize(
    ("header", "came", "went"),
    [
        ("Expense?", "FALSE", "TRUE"),
        ("Spent?", "", "x"),
        ("Income?", "yes", "no"),
        ("Flow", "↑", "↓"),
        ("Mult", "1", "-1"),
    ],
)
def test_the_remedy_for_a_doubtful_column_reads_it(bring, header, came, went):
    text, remedy = f"For,{header},GP\nChest,{came},100\nInn,{went},10\n", f'--column "direction={header}"'
    assert remedy in bring(text)[1]
    assert bring(text, remedy) == (90, "")


def test_a_doubtful_column_with_no_header_needs_one(bring):
    rows = "Chest,▲,100\nInn,▼,10\n"
    assert 'head it "Direction"' in bring(f"For,,GP\n{rows}")[1]
    assert bring(f"For,Direction,GP\n{rows}") == (90, "")


@pytest.mark.parametrize(
    ("header", "came", "went"), [("Flow", "➕", "➖"), ("Sign", "+1", "−1"), ("Sign", "1.0", "(1.0)")]
)
def test_a_column_of_signs_is_read(bring, header, came, went):
    assert bring(f"For,{header},GP\nChest,{came},100\nInn,{went},10\n") == (90, "")


def test_kinds_of_payment_draw_a_warning_but_kinds_of_loot_do_not(bring):
    assert "direction=Category" in bring("For,Category,GP\nA,Treasure,100\nB,Living,10\nC,Gear,15\n")[1]
    assert bring("Item,Type,Value\nRuby,Gem,100\nVase,Art,10\nAxe,Arms,15\n") == (125, "")
    assert bring("For,Type,GP\nA,Loot,100\nB,Reward,10\nC,Sale,15\n") == (125, "")


def test_a_file_or_sheet_that_is_named_for_spending_draws_a_warning(bring, table):
    assert '--column "out=GP"' in bring("For,GP\nInn,10\n", name="expenses.csv")[1]
    book = openpyxl.Workbook()
    book.active.title = "Spending"
    book.active.append(["For", "GP"])
    book.active.append(["Inn", 10])
    book.save("log.xlsx")
    assert '--column "out=GP"' in table("import money log.xlsx --account Vane")["warnings"][0]


def test_the_import_says_when_every_row_is_income(campaign):
    Path("log.csv").write_text("For,GP\nChest,100\nInn,10\n")
    campaign("pc add Vane")
    assert "every row is income" in campaign.text(f"{OWN} --dry-run")
    Path("log.csv").write_text("For,GP\nChest,100\nInn,-10\n")
    assert "every row is income" not in campaign.text(OWN)
