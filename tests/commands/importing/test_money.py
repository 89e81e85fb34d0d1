import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest

LOG = "date,for,amount\n2024-01-15,Hoard,1250.50\n2024-02-03,Café,-12.5\n2024-02-20,Rope,-3\n"
ROWS = [
    ("2024-01-15", "Hoard", [("world", "Vane", 125050)]),
    ("2024-02-03", "Café", [("Vane", "world", 1250)]),
    ("2024-02-20", "Rope", [("Vane", "world", 300)]),
]
OWN = "import money log.csv --account Vane"
INCOME = f"{OWN} --answer direction=in"


@pytest.fixture
def table(campaign):
    campaign("pc add Vane", "pc add Mira")
    return campaign


def save(text, name="log.csv"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def workbook(name="log.xlsx", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)


def imported(campaign):
    names = {"world": "world", "pc:2": "Vane", "pc:3": "Mira"}
    with campaign.view() as view:
        rows = [
            each.header.args for each in view.timeline.store.entries() if each.header.action == "money.import"
        ]
    return [
        (
            row.get("date", ""),
            row.get("purpose", ""),
            [(names[a], names[b], n) for a, b, n in row["payments"]],
        )
        for row in rows
    ]


FORMS = {
    "clean": LOG,
    "byte order mark and CRLF": "\ufeff" + LOG.replace("\n", "\r\n"),
    "UTF-16 with tabs": LOG.replace(",", "\t").encode("utf-16"),
    "Windows-1252": LOG.encode("cp1252"),
    "German": "Date;For;Amount\n15.01.2024;Hoard;1.250,50\n03.02.2024;Café;-12,5\n20.02.2024;Rope;-3\n",
    "French": "sep=;\nDate;For;Amount\n15/01/24;Hoard;1\u202f250,50\n03/02/24;Café;−12,5\n20/02/24;Rope;-3\n",
    "accounting": 'Date,Memo,Amount\n1/15/2024,Hoard,"1,250.50"\n2/3/2024,Café,(12.50)\n2/20/2024,Rope,3-\n',
    "words": 'When,Item,Value\n15 Jan 2024,Hoard,"1,250gp 5sp"\n"Feb 3rd, 2024",Café,-125 silver\n45342,Rope,-3 GP\n',
    "title block": "Vane's purse\nGold:,1235\n\n" + LOG,
    "blank and total rows": LOG.replace("\n2024-02-03", "\n,,\n\n2024-02-03") + "\nTotal,,1235\n",
    "dated total": LOG + "2024-02-29,Total:,1235\n",
    "bare total": LOG + ",,1235\n",
    "subtotal": LOG.replace("2024-02-20", ",Total so far,1238\n2024-02-20"),
    "repeated header": LOG.replace("2024-02-20", "date,for,amount\n2024-02-20"),
    "newest first": "\n".join(["date,for,amount", *LOG.splitlines()[:0:-1]]),
    "in and out": "Date,For,XP gained,Gold +,Gold -\n2024-01-15,Hoard,9,1250.5,\n2024-02-03,Café,,,12.5\n2024-02-20,Rope,,0,3\n",
    "negative out": "Date,For,Income,Expense\n2024-01-15,Hoard,1250.5,\n2024-02-03,Café,,-12.5\n2024-02-20,Rope,-,-3\n",
    "a column a coin": "Date,For,PP,GP,SP\n2024-01-15,Hoard,0,1250,5\n2024-02-03,Café,,-13,5\n2024-02-20,Rope,,,-30\n",
    "coin column": "Date,For,Amount,Currency\n2024-01-15,Hoard,12505,sp\n2024-02-03,Café,-1250,CP\n2024-02-20,Rope,-3,gold\n",
    "type column": "Date,For,Type,Amount\n2024-01-15,Hoard,Income,1250.5\n2024-02-03,Café,Expense,12.5\n2024-02-20,Rope,out,3\n",
    "loot in words": "Date,For,Loot,Gold\n2024-01-15,Hoard,a sword,1250.5\n2024-02-03,Café,,-12.5\n2024-02-20,Rope,,-3\n",
    "Markdown": "```\n|date|for|amount|\n|---|---|--:|\n"
    + "".join(f"| {x.replace(',', ' | ')} |\n" for x in LOG.splitlines()[1:])
    + "```",
    "paid": "Date,For,Received,Paid\n2024-01-15,Hoard,1250.5,\n2024-02-03,Café,,12.5\n2024-02-20,Rope,,3\n",
    "gold paid": "Date,For,Paid in,Gold paid\n2024-01-15,Hoard,1250.5,\n2024-02-03,Café,,12.5\n2024-02-20,Rope,,3\n",
    "outgoings": "Date,For,Income,Outgoings\n2024-01-15,Hoard,1250.5,\n2024-02-03,Café,,12.5\n2024-02-20,Rope,,3\n",
    "cash book": "Date,For,Receipts,Payments\n2024-01-15,Hoard,1250.5,\n2024-02-03,Café,,12.5\n2024-02-20,Rope,,3\n",
    "payment or receipt": "Date,For,Type,Amount\n2024-01-15,Hoard,Receipt,1250.5\n"
    "2024-02-03,Café,Payment,12.5\n2024-02-20,Rope,Payment,3\n",
    "bought or sold": "Date,For,Type,Cost\n2024-01-15,Hoard,Sold,1250.5\n2024-02-03,Café,Bought,12.5\n2024-02-20,Rope,Bought,3\n",
    **{
        f"{came} or {went} under {header!r}": f"Date,For,{header},GP\n2024-01-15,Hoard,{came},1250.5\n"
        f"2024-02-03,Café,{went},12.5\n2024-02-20,Rope,{went},3\n"
        for header, came, went in [
            ("Action", "Deposit", "Withdraw"),
            ("Was", "SELL", "buy"),
            ("Category", "Loot", "Expense"),
            ("Movement", "Paid in", "Cash withdrawal"),
            ("+/-", "+", "−"),
            ("In/Out", "In", "Out"),
            ("Notes2", "Income", "Payment"),
            ("", "Credit", "Debit"),
            ("Status", "Received", "Paid"),
            ("Deal", "Selling", "Buying"),
            ("Deal", "Sells", "Buys"),
            ("Type", "Earning", "Payment"),
            ("Type", "D", "W"),
            ("C/D", "C", "D"),
        ]
    },
    "signed, with kinds": "Date,For,Type,GP\n2024-01-15,Hoard,Gems,1250.5\n2024-02-03,Café,Expense,-12.5\n"
    "2024-02-20,Rope,Gear,-3\n",
    "signed, with an activity": "Date,For,Activity,GP\n2024-01-15,Hoard,Quest,1250.5\n2024-02-03,Café,Purchase,-12.5\n"
    "2024-02-20,Rope,Purchase,-3\n",
    "quantity and price": "Date,For,Deal,Qty,Unit price\n2024-01-15,Hoard,Sell,2,625.25\n"
    "2024-02-03,Café,Buy,x5,2gp 5sp\n2024-02-20,Rope,Buy,,3\n",
    "quantity and product": "Date,For,Qty,Value,Total\n2024-01-15,Hoard,2,625.25,1250.5\n"
    "2024-02-03,Café,5,-2.5,-12.5\n2024-02-20,Rope,4,-1,-3\n,,11,,1235\n",
    "price beside the amount": "Date,For,Qty,Price,Amount\n2024-01-15,Hoard,2,625.25,1250.5\n"
    "2024-02-03,Café,5,2.5,-12.5\n2024-02-20,Rope,3,1,-3\n",
    "bold total": LOG.replace(",", "|") + "**Total**||__1235__\n",
    "two-row header": "Date,For,Income,,Spent,\n,,GP,SP,GP,SP\n"
    "2024-01-15,Hoard,1250,5,,\n2024-02-03,Café,,,12,5\n2024-02-20,Rope,,,3,\n",
    "coins under a heading": "Date,For,Treasure,\n,,GP,SP\n2024-01-15,Hoard,1250,5\n2024-02-03,Café,-12,-5\n2024-02-20,Rope,-3,\n",
    "summary rows": LOG
    + ",Total income,1250.5\n,Total spent,15.5\n,Net,1235\n,Gold remaining,1235\nBalance,,1235\n",
    "a new page": LOG.replace("2024-02-20", ",Carried forward,1238\n,Brought forward,1238\n2024-02-20"),
    "balance on top": LOG.replace("2024-01-15", ",Balance,1235\n2024-01-15"),
    "exponents and float noise": LOG.replace("1250.50", "1.2505E+03").replace(
        "-3\n", "-3.0000000000000004\n"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_ordinary_form_gives_the_clean_files_rows(table, form):
    save(FORMS[form])
    assert table(OWN)["balances"] == {"Vane": 123500}
    assert imported(table) == ROWS


NOTE = """# Our purse
## January
| Date | For | GP |
|---|---|--:|
| 2024-01-15 | [[Barrow\\|Hoard]] | 1,250.50 |
## February
| Date | For | GP |
|---|---|--:|
| 2024-02-03 | *Café* | `-12.5` |
| 2024-02-20 | Rope | \\-3 |
| *Total* | | *1,235* |
## Wands
| Wand | Charges |
|---|---|
| Frost | 7 |
"""


def test_a_note_gives_the_rows_of_every_table_with_the_header_of_money(table):
    save(NOTE, "log.md")
    assert table("import money log.md --account Vane --sheet january --as-read --dry-run")["rows"] == 1
    assert "another shape: Wands" in table("import money log.md --account Vane")["warnings"][0]
    assert imported(table) == ROWS


def test_what_is_struck_through_in_a_note_is_left_out_and_named(table):
    save("| For | Income |\n|---|---|\n| ~~Job~~ | ~~50~~ |\n| <b>Hoard</b> | ~~12~~ 9 |\n", "log.md")
    assert "lines 3 and 4" in table("import money log.md --account Vane")["warnings"][0]
    assert imported(table) == [("", "Hoard", [("world", "Vane", 900)])]


def test_rows_of_a_note_after_a_blank_line_are_not_lost(table):
    save("| For | GP |\n|---|---|\n| Hoard | 9 |\n\n| Rope | -2 |\n", "log.md")
    assert table("import money log.md --account Vane")["balances"] == {"Vane": 700}


def test_a_row_that_came_in_with_its_markup_is_known_without_it(table):
    save("date,for,income\n2024-01-15,[[Hoard]],9\n")
    save("|date|for|income|\n|---|---|---|\n|2024-01-15|[[Hoard]]|9|\n", "log.md")
    assert table(OWN, "import money log.md --account Vane")["added"] == 0


def test_a_workbook_gives_the_same_rows_from_the_sheet_that_has_them(table):
    rows = [
        (datetime.date(2024, 1, 15), "Hoard", 1250.5),
        (datetime.date(2024, 2, 3), "Café", -12.5),
        ("2024-02-20", "Rope", "-3"),
    ]
    workbook(
        Intro=[("Read me",)],
        Gold=[("Our gold",), (), ("Date", "For", "Amount"), *rows, ("Total", None, "=SUM(C4:C6)")],
    )
    assert "Only the sheet Gold" in table("import money log.xlsx --account Vane")["warnings"][0]
    assert imported(table) == ROWS


def test_two_sheets_of_money_need_a_choice(table):
    workbook(Vane=[("income",), (1,)], Mira=[("income",), (2,)])
    assert "--sheet" in table.not_understood("import money log.xlsx --account Mira")
    assert table("import money log.xlsx --account Mira --sheet mira")["balances"] == {"Mira": 200}


def test_a_formula_with_no_result_is_not_taken_for_an_empty_cell(table):
    workbook(Gold=[("for", "gp"), ("Loot", 5), ("More", "=2*3")])
    assert 'row 3, column "gp": "=2*3" is a formula' in table.not_understood(
        "import money log.xlsx --account Vane"
    )


def test_a_workbook_that_unpacks_too_far_or_is_none_is_refused(table, monkeypatch):
    with zipfile.ZipFile("log.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 1_000_001)
    assert "not an .xlsx, .ods or .xls workbook" in table.not_understood(
        "import money log.xlsx --account Vane"
    )
    monkeypatch.setattr("commands.formats.workbooks.LARGEST_UNPACKED_MB", 1)
    assert "unpacks to more than 1 MB" in table.not_understood("import money log.xlsx --account Vane")


def test_a_file_beyond_the_limit_is_refused(table):
    with Path("log.csv").open("wb") as file:
        file.truncate(100_000_001)
    assert "larger than 100 MB" in table.not_understood(OWN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("for,amount\nA,5\nB,1.200\n", '"1.200" could be 1200 or 1.2'),
        ("for;amount\nA;1,200\n", '"1,200" could be 1200 or 1.2'),
        ("for,amount\nA,1,200\n", "row 2: It has 3 cells, but the header has 2"),
        ("for,amount\nA,0.001\n", "not a whole number of the smallest coin"),
        ("for,amount\nA,about 5\n", '"about 5" under "amount" is not an amount'),
        ("for,amount\nA,1.23E+09\n", "show every digit"),
        ("for,gp,sp\nA,5,#REF!\n", '"#REF!" is not an amount'),
        ('for,amount\n"A,5\nB,6\n', "row 2: A quotation mark is left open"),
        ('for,amount\n"A,5\n"B",6\n', "row 2: A quotation mark is left open"),
        ("for,pp\nA,5\n", 'no coin "pp"'),
        ("for,in,out\nA,9,1\nB,,-2\n", "may be a refund"),
        ("Item,Amount,Price\nGem,4,50\n", "may be money or a quantity"),
        ("Item,Qty,Price\nRope,a few,1\nGem,2,-5\n", 'The quantity "a few"'),
        pytest.param("for,amount\n" + "," * 3_000_000, "a row of more than", id="endless row"),
        ("for,amount\nA,-1gp +5sp\n", "both a minus and a plus"),
        ("Quest,Payment\nA,lots\n", "has no column of money"),
        ("for,amount\n", "no payment under its header"),
        ("", "is empty"),
    ],
)
def test_what_is_ambiguous_or_unreadable_is_refused_with_its_cause(table, text, cause):
    save(text)
    assert cause in table.not_understood(OWN)


@pytest.mark.parametrize(
    ("text", "options", "amount"),
    [
        ("for,amount\nB,1.200\n", "--decimal comma", 120000),
        ("for,amount\nB,1.200\n", "--decimal point", 120),
        ("for;amount\nA;0,5\nB;1.200\n", "", 120050),
        ('for,amount\nB,"1,200"\n', "", 120000),
        ("for,amount\nB,12\n", "--coin cp", 12),
        ("Quest,Pay,Fees,GP\nA,5,2,99\n", "--column in=pay --column out=Fees", 300),
        ("for,gp,value\nA,5,5\n", "--column ignore=value", 500),
        ("Payee,Amount\n,5\n,-2\n", "", 300),
        ("Paid to,Amount\n,5\n", "--column out=Amount --overrule credit", -500),
        ("for,amount\nBrought forward,40\nLoot,30\nMore,10\n", "", 8000),
        ("date,for,amount\n2024-01-01,A,5\n2024-01-02,B,5\n2024-01-03,Fishing net,10\n", "", 2000),
        ("date,for,amount\n2024-01-01,A,5\n2024-01-02,Net,-1\n", "--answer total=payment", 400),
        (
            "date,for,amount,balance\n2024-03-01,Inn,-1,38\n2024-02-01,Ale,-1,39\n2024-01-01,Start,,40\n",
            "",
            3800,
        ),
        ("Item,Qty,GP\nGem,4,50\n", "--column quantity=Qty", 20000),
        ("Item,Qty,Value\nGem,4,50\n", "--skip Qty", 5000),
        ("for,in,out,balance\nOpening balance,0,0,40\nInn,0,1,39\n", "", 3900),
        ("Deal,Qty,Price\nSell,２,９\nBuy,１,２\n", "", 1600),
        ("Transaction,GP\nDeposit,9\nWithdrawal,2\n", "", 700),
        ("Finder,GP\nS,9\nB,2\n", "", 1100),
        ("Place,Remark,GP\nLost Mine,-,9\nLost Mine,-,2\n", "", 1100),
        ("BMW,amount\n,9\n", "", 900),
        ("for,amount,balance\nOpening,,40\nInn,-1,39\n", "", 3900),
    ],
)
def test_the_file_or_an_option_settles_how_it_is_read(table, text, options, amount):
    save(text)
    assert table(f"{INCOME} {options}")["balances"] == {"Vane": amount}


def test_another_encoding_can_be_named(table):
    save("for,income\nКлад,5\n".encode("cp1251"))
    table(f"{OWN} --encoding cp1251")
    assert imported(table)[0][1] == "Клад"


def test_rows_can_name_both_sides_or_their_account(table):
    save("From,To,Amount\n,vane,10\nVane,Mira,4\nVane,Mira,-1\n")
    assert table("import money log.csv")["balances"] == {"Vane": 700, "Mira": 300}
    save("Character,GP\nMira,5\nVane,-2\n", "more.csv")
    assert table("import money more.csv")["balances"] == {"Vane": 500, "Mira": 800}


def test_each_character_can_have_an_opening_balance(table):
    save("Character,For,GP,Balance\nVane,Start,,40\nMira,Start,,9\nVane,Inn,-1,39\nMira,Rest,,9\n")
    assert table("import money log.csv")["balances"] == {"Vane": 3900, "Mira": 900}


@pytest.mark.parametrize(
    "text",
    [
        "for,Downtime -,Gold +,Notes\nQuest,,9,\nRest,5,,\nRaid,,2,The total was shared\n",
        "Item,Qty,Value,Total\nGem,4,50,200\nCup,2,25,50\n",
        "No.,Item,Value,Magic item count\n1,Gem,50,2\n2,Cup,3,2\n",
        "Item,Qty,Value per item\nGem,4,50\n",
        "Item,Qty,GP each\nGem,4,50\n",
        "Item,Weight,Session,Value\nGem,1,4,50\n",
        "For,GP,Balance\nJob,9,9\nInn,-2,7\nRaid,1,\n",
        "Date,GP,Balance\n2024-03-01,1,\n2024-02-01,-2,7\n2024-01-01,9,9\n",
        "Loot,Qty,GP each\nGem,4E+00,50\nCup,1,5\n",
        "for,in,out,balance\nOpening,,,50\nGem,9,,59\nInn,,2,57\nTotals,9,2,\n",
    ],
)
def test_a_sheet_of_income_leaves_no_other_doubt(table, text):
    save(text)
    assert [it for it in table(INCOME)["warnings"] if not it.startswith('"direction=in" answers no')] == []


def test_a_row_of_zeros_opens_no_purse_and_a_balance_may_count_what_was_there(table):
    save("for,out,in,balance\nFree ride,0,0,70\nWages,0,4,74\n")
    result = table("pay world Vane 70", OWN)
    assert (result["balances"], result["warnings"]) == ({"Vane": 7400}, [])


@pytest.mark.parametrize(
    ("shown", "amount"),
    [
        ('0" sp"', 300),
        ("#,##0\\ \\c\\p", 30),
        ('General" silver pieces"', 300),
        ("0.00\\ [$sp-409];[Red]-0.00\\ [$sp-409]", 300),
        ("[$C$-1009]#,##0.00", 3000),
        ("0.00E+00", 3000),
    ],
)
def test_a_cells_format_may_name_its_coin(table, shown, amount):
    book = openpyxl.Workbook()
    book.active.append(["for", "income"])
    book.active.append(["Wages", 30])
    book.active["B2"].number_format = shown
    book.save("log.xlsx")
    assert table("house set coins 5e", "import money log.xlsx --account Vane")["balances"] == {"Vane": amount}


def test_a_long_sheet_is_saved_in_parts_but_recorded_whole_or_not_at_all(table):
    rows = "".join(f"Job {number},1\n" for number in range(2500))
    save(f"for,amount\n{rows}Castle,-9000\n")
    assert "row 2502" in table.refused(OWN, "G2")
    save(f"for,income\n{rows}")
    assert "for Job 0" in table.text(f"{OWN} --dry-run")
    assert imported(table) == []
    assert table(OWN)["balances"] == {"Vane": 250000}
    assert table(OWN)["known"] == 2500


def test_a_merged_name_or_date_belongs_to_each_of_its_rows_and_a_merged_figure_to_one(table):
    book = openpyxl.Workbook()
    for row in [
        ("Date", "From", "To", "GP", "SP"),
        (datetime.date(2024, 1, 15), "world", "Vane", 10),
        (None, "Vane", "Mira", 4),
        (None, None, "Mira", None, 5),
    ]:
        book.active.append(row)
    for cells in ("A2:A4", "B3:B4", "D3:D4"):
        book.active.merge_cells(cells)
    book.save("log.xlsx")
    assert table("import money log.xlsx")["balances"] == {"Vane": 550, "Mira": 450}
    assert {row[0] for row in imported(table)} == {"2024-01-15"}


@pytest.mark.parametrize("text", ["date,income\n2024-01-15,9\n2024-01-16,5\n", "income\n9\n5\n7\n"])
def test_a_changed_amount_with_no_purpose_is_never_counted_twice(table, text):
    save(text)
    table(OWN)
    save(text.replace("5\n", "6\n"))
    assert table(f"{OWN} --answer changed=keep")["changed"] == [3]
    assert table(f"{OWN} --update")["balances"] == {"Vane": 1500 + 700 * ("7" in text)}


def test_an_unknown_name_is_never_guessed(table):
    save("from,to,amount,for\nworld,Van,10,\nVan,Smith,4,Axe\n")
    message = table.not_understood("import money log.csv")
    assert '"Van" (row 2)' in message and '"Smith" (row 3)' in message and "--alias Van=Vane" in message
    assert table("import money log.csv --alias Van=Vane --unknown npc --dry-run")["balances"] == {
        "Vane": 600,
        "Smith": 400,
    }
    table("import money log.csv --alias Van=Vane --unknown world")
    assert imported(table)[1] == ("", "Axe (Smith)", [("Vane", "world", 400)])


def test_g2_an_overdraft_stops_the_whole_file_unless_overruled(table):
    save("for,amount\nLoot,5\nHorse,-75\n")
    assert "row 3: Vane cannot pay 75gp" in table.refused(OWN, "G2")
    assert table(f"{OWN} --overrule credit")["balances"] == {"Vane": -7000}


def test_a_dry_run_shows_the_rows_and_writes_nothing(table):
    save(LOG)
    before = table.path.read_bytes()
    assert "world pays Vane 1,250gp 5sp for Hoard" in table.text(f"{OWN} --dry-run")
    assert table.path.read_bytes() == before


def test_a_mistyped_date_is_only_a_label_and_so_only_a_warning(table):
    save(LOG.replace("2024-02-03", "11/23/0219"))
    result = table(OWN)
    assert result["added"] == 3
    assert 'row 3 ("11/23/0219")' in result["warnings"][0]


def test_dates_of_another_world_are_kept_without_complaint(table):
    save("date,income\n3 Hammer 1492,5\n4 Ches 1492,1\n")
    assert table(OWN)["warnings"] == []
    assert imported(table)[0][0] == "3 Hammer 1492"


def test_importing_again_adds_only_new_rows_backdated_ones_and_twins_too(table):
    save(LOG)
    table(OWN)
    again = table(OWN)
    assert (again["added"], again["known"], again["entry"]) == (0, 3, None)
    save(LOG.replace("amount\n", "amount\n2023-12-01,Wages,7\n") + "2024-02-20,Rope,-3\n", "log (1).csv")
    assert table("import money 'log (1).csv' --account Vane")["added"] == 2
    assert table("import money 'log (1).csv' --account Vane")["balances"] == {"Vane": 123900}
    assert table(f"{OWN} --again")["added"] == 3


def test_a_file_saved_again_in_another_form_has_nothing_new(table):
    save(LOG)
    table(OWN, "pc rename Vane Harker")
    for form in ("German", "accounting", "a column a coin", "newest first"):
        save(FORMS[form], "other.csv")
        assert table("import money other.csv --account Harker")["added"] == 0


def test_a_row_is_known_once_its_date_is_settled_or_mended_or_its_purpose_reworded(table):
    save("date,for,income\n01/02/2024,A,5\n03/02/0224,B,6\n04/02/2024,C,7\n")
    assert any("two ways" in each for each in table(OWN)["warnings"])
    save("date,for,income\n01/02/2024,A,5\n03/02/2024,B,6\n04/02/2024,C,7\n20/02/2024,D,1\n")
    assert table(f"{OWN} --answer corrected=known")["balances"] == {"Vane": 1900}
    save("date,for,income\n01/02/2024,A,5\n03/02/2024,B,6\n04/02/2024,C and more,7\n20/02/2024,Dee,1\n")
    assert table(OWN)["added"] == 0


def test_next_months_rent_in_a_file_of_the_same_name_is_new(table):
    for month in (1, 2):
        save(f"date,for,income\n2024-0{month}-15,Rent,5\n2024-0{month}-16,Fees,{month}\n")
        assert table(OWN)["added"] == 2


def test_an_undated_row_in_an_unrelated_file_is_new(table):
    save("for,amount\nLoot,50\nInn,-1\nAle,-2\n")
    save("for,amount\nInn,-1\nMap,-4\n", "next.csv")
    assert table(OWN, "import money next.csv --account Vane")["added"] == 2


def test_a_changed_amount_is_never_counted_twice(table):
    save(LOG)
    table(OWN)
    save(LOG.replace("-3\n", "-4\n"))
    assert "another amount: row 4 (entry 6)" in table.not_understood(OWN)
    result = table(f"{OWN} --answer changed=keep")
    assert (result["changed"], result["balances"]) == ([4], {"Vane": 123500})
    assert table(f"{OWN} --update")["balances"] == {"Vane": 123400}
    assert table(OWN)["warnings"] == []


def test_a_row_that_left_the_file_is_asked_about(table):
    save(LOG)
    table(OWN)
    save(LOG.replace("2024-02-03,Café,-12.5\n", ""))
    assert "entry 5" in table.not_understood(OWN)
    assert table(f"{OWN} --answer gone=undo")["balances"] == {"Vane": 124750}


def test_g6_a_row_is_found_in_the_log_and_once_undone_stays_out(table):
    save(LOG)
    table(OWN)
    (found,) = table("log --text café")["entries"]
    assert "2024-02-03; log.csv, row 3" in found["text"]
    table(f"undo {found['entry']}")
    result = table(OWN)
    assert (result["kept_out"], result["balances"]) == ([3], {"Vane": 124750})
    assert table(f"{OWN} --restore")["balances"] == {"Vane": 123500}
    assert table(f"{OWN} --restore")["added"] == 0


def test_g6_a_whole_file_can_be_taken_back(table):
    save(LOG)
    assert table(OWN, f"{OWN} --undo")["balances"] == {"Vane": 0}
    table.refused(f"{OWN} --undo", "G6")
    assert table("import money log.csv --account Mira")["added"] == 3


def test_a_command_file_sees_its_own_earlier_import(table):
    save(LOG)
    save(f"{OWN}\n{OWN}\n", "both.txt")
    table("run both.txt")
    assert imported(table) == ROWS


def test_a_dry_run_that_was_saved_in_parts_leaves_nothing_on_a_server(served, tmp_path, monkeypatch):
    monkeypatch.setattr("commands.service.core.import_._recorder.ENTRIES_HELD", 2)
    save(LOG, tmp_path / "log.csv")
    command = f"import money {tmp_path}/log.csv --account Vane"
    assert served("pc add Vane", f"{command} --dry-run")["added"] == 3
    assert served("status")["entries"] == 2
    assert served(command)["balances"] == {"Vane": 123500}
    served("verify --deep")
