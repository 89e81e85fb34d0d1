"""G20: a money sheet comes in rightly, or asks a question whose answer makes it right."""

from pathlib import Path

import pytest

from tests.support.answering import answered

HEAD = "\n| For | GP |\n|---|---|\n"
SECTIONS = "For,GP\nIncome,\nChest,100\nJob,50\nExpenses,\nInn,10\nSword,15\n"

# A sheet, the questions that it raises with their answers, and the gold that Vane gains. Vane starts with 1,000.
VANES = [
    # Which way the money went.
    ("For,GP\nInn,5\nHorse,75\n", "direction=out", -80),
    ("For,GP\nChest,100\nInn,10\n", "direction=each; way 2=in; way 3=out", 90),
    ("For,GP\nChest,+100\nInn,10\n", "direction=out", 90),
    ("For,GP\nChest,+100\nJob,+10\n", "", 110),
    ("For,GP\nBought rope,5\nSold a gem,50\n", "", 45),
    ("For,GP\nChest,100\nInn,-5\nBought rope,2\n", "way 4=out", 93),
    ("For,GP\nInn,5\nRefund,-2\n", "direction=out; way 3=in", -3),
    ("For,Kind,GP\nA,Got,9\nB,Gave,2\n", "direction=by kind; word got=in; word gave=out", 7),
    ("For,Type,GP\nA,Income,9\nB,Gift,2\nC,Expense,1\n", "word gift=out", 6),
    ("For,Type,GP\nA,Deposit,9\nB,,2\nC,Withdraw,1\n", "way 3=in", 10),
    ("For,Category,GP\nA,Loot,90\nB,Food,2\nC,Food,3\n", "direction=by category; word food=out", 85),
    ("For,Type,GP\nA,Income,9\nB,Expense,-2\nC,Expense,-2\nD,Expense,1\n", "way 5=out", 4),
    ("For,Flow,GP\nA,↑,100\nB,↓,10\n", "direction=by flow", 90),
    ("For,,GP\nA,▲,100\nB,▼,10\n", "direction=by column 2", 90),
    ("For,Flow,GP\nA,➕,100\nB,➖,10\n", "", 90),
    ("For,Sign,GP\nA,1.0,100\nB,(1.0),10\n", "", 90),
    ("For,Mult,GP\nA,1,100\nB,-1,10\n", "direction=by mult", 90),
    ("For,Expense?,GP\nA,FALSE,100\nB,TRUE,10\n", "ticks expense?=direction", 90),
    ("For,In,Out\nA,9,1\nB,,3\nC,,-2\n", "way 4=in", 7),
    ("Item,Cost\nInn,5\nHorse,75\nReturned saddle,-10\n", "way 4=in", -70),
    ("Item,Cost\nInn,-5\nHorse,-75\n", "", -80),
    ("Payee,Amount\nSmith,5\nInn,2\n", "direction=out; names=world", -7),
    # Headings.
    (SECTIONS, "", 125),
    (SECTIONS.replace("GP", "Cost"), "", 125),
    (SECTIONS.replace("Expenses", "Total,150\nMONEY OUT:") + "Total,25\nBalance,125\n", "", 125),
    (SECTIONS + "Session 5,\nJob,5\n", "under session 5=in", 130),
    (SECTIONS + "Refund,-5\n", "way 8=in", 130),
    ("Spending\nFor,GP\nInn,10\n\nLoot\nFor,GP\nChest,100\n", "", 90),
    ("For,Income\nChest,100\n\nFor,Spent\nInn,10\n", "", 90),
    ("For,GP\nChest,150\nExpenses,\nInn,25\n", "under none=in", 125),
    ("Party loot\nFor,GP\nChest,100\nInn,10\n", "direction=each; way 3=in; way 4=out", 90),
    ("Item,Value\nSold,\nRuby,100\nKept,\nCrown,900\n", "under kept=skip", 100),
    (
        "For,GP\nWhat we got,\nChest,100\nWhat we blew,\nAle,9\n",
        "direction=headings; under what we got=in; under what we blew=out",
        91,
    ),
    ("For,GP\nChest,100\nInn,-5\nPlanned,\nCastle,-900\n", "heading planned=skip", 95),
    (f"## Income{HEAD}| Chest | 150 |\n## Expenses{HEAD}| Inn | 25 |\n", "", 125),
    # Whether a row counts.
    ("For,Income,Status\nA,50,Paid\nB,500,Cancelled\n", "status cancelled=skip", 50),
    ("For,Income,Status\nA,50,Paid\nB,500,\nC,7,Stiffed\n", "status empty=skip; status stiffed=skip", 50),
    ("For,Income,Status\nA,50,Paid\nB,5,Done\n", "", 55),
    ("Job,Reward,Collected?\nA,50,yes\nB,500,no\n", "ticks collected?=yes", 50),
    ("Job,Reward,Void\nA,50,\nB,500,x\n", "ticks void=no", 50),
    ("For,GP,Notes\nA,50,not paid yet\nB,-5,\n", "unpaid 2=skip", -5),
    ("For,GP\nChest,50\nSpending money,-5\nPaid what we owed,-1\n", "", 44),
    ("For,Income\nA,50\nB,TBD\nC,about 20\n", "amount 3 income=skip; amount 4 income=first", 70),
    ("For,Income\nGems,3 x 50gp\nCoins,10+5\n", "amount 2 income=product; amount 3 income=sum", 165),
    # What a column is.
    ("Item,Qty,Price\nRope,2,1\n", "direction=out", -2),
    ("Item,Qty,Cost\nRope,2,3\n", "column qty=quantity", -6),
    ("Item,Qty,Cost\nRope,2,3\n", "column qty=ignore", -3),
    ("Item,Qty,Cost\nRope,1,3\nAle,,1\n", "", -4),
    ("Item,Qty,Cost,Total\nRope,2,3,6\nAle,4,1,4\n,6,4,10\n", "", -10),
    ("Item,Qty,Cost,Discount,Total\nRope,2,5,10%,9\n", "column total=total", -9),
    ("Item,Amount,Price\nGem,4,50\n", "column amount=quantity; direction=in", 200),
    ("Item,Cost,Discount\nSword,50,10%\nAle,1,\n", "column discount=discount", -46),
    ("Item,Cost,Discount\nSword,50,5\n", "column discount=discount", -45),
    ("Item,Cost,Tax\nSword,50,10%\n", "column tax=tax", -55),
    ("Job,Reward,Share\nA,400,25%\nB,90,1/3\n", "column share=quantity", 130),
    ("Job,Reward,Split\nA,400,4\n", "column split=shares", 100),
    ("Item,Nights,Cost\nRoom,4,5\n", "column nights=quantity", -20),
    ("For,Income,Tithe\nA,9,\nB,,2\n", "column tithe=out", 7),
    ("For,GP,Fee\nA,100,5\nB,-10,\n", "column fee=out; column gp=amount", 85),
    ("Item,Value,Sold for\nRuby,100,80\n", "column sold for=in; column value=ignore", 80),
    ("For,GP,Value\nA,-5,5\n", "column value=ignore", -5),
    (
        "Income,Amount,,Expense,Amount\nChest,100,,Inn,5\nJob,50,,,\n",
        "column column 5=out; column amount=in",
        145,
    ),
    ("Datum,Zweck,Betrag\n2024-01-15,Hort,100\n2024-01-16,Seil,-2\n", "column betrag=amount", 98),
    ("2024-01-15,Hoard,100\n2024-01-16,Rope,-2\n", "column column 3=amount", 98),
    ("Quest,Pay\nA,5\n", "column pay=in", 5),
    ("No.,For,XP,Level,GP\n1,A,300,2,50\n2,B,0,2,-5\n", "", 45),
    ("For,Income\nA,1.200\n", "decimal=comma", 1200),
    ("Job,Paid\nEscort,50\n", "direction=in", 50),
    ("For,Income,Price\nJob,50,\nRope,,2\n", "column price=out", 48),
    ("Job,Total,Each\nA,400,100\nB,80,20\n", "direction=in; balance=amount", 480),
    ("Job,Total,Each\nA,400,100\nB,80,20\n", "direction=in; balance=ignore", 120),
    ("For,Loot,Spent\nCrypt,50gp and a sword,\nInn,,2\n", "column loot=in; amount 2 loot=first", 48),
    ("For,GP\nChest,+100\nBought rope for 2gp,\n", "way 3=out", 98),
    ("For,Gold before,Change,Gold after\nA,1000,50,1050\nB,1050,-5,1045\n", "", 45),
    ("For,GP\nHoard,1.2k\nInn,-5\n", "amount 2 gp=thousands", 1195),
    ("For,GP\nHoard,100\nInn,-5\nTotal,95\nEach (4 PCs),23.75\n", "total 5=rows", 95),
    ("For,GP\nHoard,100\nInn,-5\nTotal,95\nAle,-1\n", "total 5=payment", 94),
    ("For,GP,Notes\nHoard,100,\nHorse,-75,retconned\n", "unpaid 3=skip", 100),
    ("For,Debit,Credit,Balance\nHoard,100,,1100\nRope,,2,1098\n", "balance=reversed", 98),
    ("For,Income,Rent,Balance\nA,50,10,1040\nB,50,20,1070\n", "column rent=out", 70),
    ("For,GP,Arrows,Balance\nA,50,10,1050\nB,-5,20,1045\n", "", 45),
    ("For,DM,GP\nA,GM,50\nB,,-5\n", "", 45),
    # Several tables.
    ("For,GP,,,\nA,100,,Total in,100\nB,-10,,Balance,90\nC,+5,,,\n", "", 95),
    ("Source,Income\nChest,100\nTotal,100\n\nDate,Item,Cost\n2024-01-02,Inn,5\n2024-01-03,Ale,1\n", "", 94),
    ("Income,Amount\nChest,100\n\nExpense,Amount\nInn,5\n", "", 95),
    (
        "Purse,Gold\nVane,1090\n\nDate,For,GP\n2024-01-01,A,100\n2024-01-02,B,-10\n",
        "table purse gold=skip",
        90,
    ),
    # A list.
    ("- Sold the garnets: +1,200gp\n- Inn, two nights -5gp 5sp\n", "", 1194.5),
    ("# Gold\n## Income\n- 50gp from the mayor\n## Spent\n- Rope (2gp)\n- Ale: 1\n", "", 47),
    ("Session 1\n+50gp bounty\n-5gp inn\nTotal: 45gp\n", "", 45),
    # Its own sums.
    ("For,GP\nA,100\nB,-10\nTotal,80\n", "total 4=rows", 90),
    ("For,GP\nA,100\nB,-10\nTotal,80\n", "total 4=total", 80),
    ("For,GP\nA,100\nB,-10\nTotal for the horses,-7\n", "total 4=payment", 83),
    ("For,Income\nA,100\nB,10\nHaul so far,110\n", "total 4=rows", 110),
    ("For,GP\nA,100\nB,-10\nSubtotal,90\nC,5\nD,-1\nSubtotal,4\nGrand total,94\n", "", 94),
    ("For,GP\nA,100\nB,-10\nBalance,1090\n", "", 90),
    ("Gold:,70\nFor,GP\nA,100\nB,-10\n", "total 1=rows", 90),
    ("For,GP,Balance\nA,50,1050\nB,5,1045\nC,75,970\n", "direction=balance", -30),
    ("For,GP,Balance\nC,75,970\nB,5,1045\nA,50,1050\n", "direction=balance", -30),
    ("For,GP,Balance\nA,50,1050\nB,-5,1040\n", "balance=rows", 45),
    ("For,GP,Balance\nA,50,1050\nB,-5,1040\n", "balance=balance", 40),
    ("For,GP,Balance\nA,50,1050\nB,-5,1054\nC,1,1046\n", "", 46),
    ("For,GP,SP,Total\nA,5,5,5.5\nB,-1,0,-1\n", "", 4.5),
    ("For,Starting gold,Gold earned,Gold spent,Ending gold\nA,1000,50,5,1045\nB,1045,,45,1000\n", "", 0),
    ("Session,Balance\n1,1000\n2,1050\n3,1020\n", "column balance=balance", 20),
    # The money that is there.
    ("For,GP\nBrought forward,1000\nWages,4\nInn,-1\n", "", 3),
    ("Starting gold: 1000\nFor,GP\nWages,4\nInn,-1\n", "", 3),
    ("For,GP\nBrought forward,70\nWages,+4\n", "opening=replace", -926),
    ("For,GP\nBrought forward,70\nWages,+4\n", "opening=rows", 4),
    ("For,GP\nBrought forward,70\nWages,+4\n", "opening=add", 74),
    ("For,GP\nHoard,1200\nHorse,-200\n", "opening=replace", 0),
    ("For,GP\nHoard,1200\nHorse,-200\nAle,-1\n", "opening=replace", -1),
    ("For,GP,Balance\nHoard,900,950\nJob,60,1010\nAle,-10,1000\n", "opening=replace", 0),
    ("For,GP\nCastle,-1500\nHoard,600\n", "order=later", -900),
    ("Session,For,GP\n3,Castle,-1500\n2,Ale,-1\n1,Hoard,600\n", "", -901),
]


@pytest.mark.parametrize(("text", "answers", "gained"), VANES)
def test_one_purse(table, text, answers, gained):
    name = "log.md" if text.startswith(("#", "- ")) else "log.csv"
    Path(name).write_text(text)
    table("pc add Vane --purse 1000gp")
    result = answered(table, f"import money {name} --account Vane", answers)
    assert (result["balances"]["Vane"], result["warnings"]) == (round((1000 + gained) * 100), [])
    again = answered(table, f"import money {name} --account Vane", "")
    assert (again["added"], again["balances"]) == (0, result["balances"])


# Vane, Mira and the account Kitty start with nothing.
PARTYS = [
    ("Name,For,GP\nVane,A,9\nMira,B,4\nVane,C,-2\n", "", "", {"Vane": 7, "Mira": 4}),
    ("Who,For,GP\nVane,A,9\n,B,-2\nMira,C,4\n", "", "account=above", {"Vane": 7, "Mira": 4}),
    ("Who,For,GP\nVane,A,+9\n,B,+2\n", "--account Kitty", "", {"Vane": 9, "Kitty": 2}),
    ("Who,For,GP\nVane,A,9\nMira,B,-2\n", "--account Kitty", "whose=account", {"Kitty": 7}),
    ("Who,For,GP,Balance\nVane,A,9,9\nMira,B,-2,7\nVane,C,1,8\n", "", "shared=Kitty", {"Kitty": 8}),
    ("Job,Reward,Recipient\nA,9,Vane\nB,4,Mira\n", "", "", {"Vane": 9, "Mira": 4}),
    (
        "For,Vane,Mira,Total\nHoard,50,50,100\nInn,-1,-2,-3\nTotal,49,48,97\n",
        "",
        "",
        {"Vane": 49, "Mira": 48},
    ),
    (
        "For,Vane,Mira,Fund\nHoard,50,50,7\nInn,-1,,\n",
        "",
        "column fund=own; name fund=Kitty",
        {"Vane": 49, "Mira": 50, "Kitty": 7},
    ),
    ("Who,For,GP\nAll,Hoard,100\nVane,Inn,-1\n", "", "name all=split", {"Vane": 49, "Mira": 50}),
    ("Who,For,Income\nVane & Mira,Job,10\n", "", "name vane & mira=each", {"Vane": 10, "Mira": 10}),
    ("Who,For,Income\nVan,Job,10\nOto,Job,3\n", "", "name van=Vane; name oto=pc", {"Vane": 10, "Oto": 3}),
    (
        "From,To,GP\nBaron,Vane,10\nVane,Smith,4\n",
        "",
        "names=each; name baron=world; name smith=npc",
        {"Vane": 6, "Smith": 4},
    ),
    (
        f"# Gold\n## Vane{HEAD}| A | 9 |\n| B | -2 |\n## Mira's purse{HEAD}| C | 4 |\n",
        "",
        "",
        {"Vane": 7, "Mira": 4},
    ),
    ("For,GP\nVane,\nA,9\nB,-2\nTotal,7\nMira,\nC,4\nTotal,4\n", "", "", {"Vane": 7, "Mira": 4}),
    (
        "Who,For,GP,Balance\nVane,Start,,40\nMira,Start,,9\nVane,Inn,-1,39\nMira,Rest,,9\n",
        "",
        "",
        {"Vane": 39, "Mira": 9},
    ),
    ("For,GP,Balance\nA,50,150\nB,-5,145\n", "--account Vane", "start vane=open", {"Vane": 145}),
    (
        ",Vane,Mira\nStarting gold,10,20\nHoard,50,50\nInn,-1,-1\nCurrent,59,69\n",
        "",
        "total 5=rows",
        {"Vane": 59, "Mira": 69},
    ),
    ("Starting gold,100\nFor,GP\nA,50\nB,-5\nBalance,145\n", "--account Vane", "", {"Vane": 145}),
]


@pytest.mark.parametrize(("text", "options", "answers", "gold"), PARTYS)
def test_several_purses(table, text, options, answers, gold):
    name = "log.md" if text.startswith("#") else "log.csv"
    Path(name).write_text(text)
    table("pc add Vane", "pc add Mira", "account add Kitty")
    result = answered(table, f"import money {name} {options}", answers)
    assert result["balances"] == {name: amount * 100 for name, amount in gold.items()}
    assert answered(table, f"import money {name} {options}", "")["added"] == 0
