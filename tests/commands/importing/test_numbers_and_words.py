"""No number, verb, currency or column of words is passed over in silence, and no question quotes a private row."""

from pathlib import Path

import pytest

from tests.support.questions import asked, bring

LOG = "- Found 140 gp in the crypt\n- Paid 12 gp for lodging\n- Bought 3 flasks of oil for 5 gp each\n"
CREDITS = 'Item,Income (Cr),Expense (Cr)\nFreight,"42,000",\nFuel,,"2,500"\n'


@pytest.fixture
def party(table):
    table("pc add Ayla --purse 1000gp", "pc add Brom")
    return table


def name_for(text):
    return "a.md" if text.startswith(("-", "#")) else "a.csv"


@pytest.mark.parametrize(
    ("text", "answers", "gained"),
    [
        (LOG, [], 113),
        ("- Bought 5 pounds of flour for 2gp\n", [], -2),
        ("- Ayla bought 3 potions at 10 gp each\n", [], -30),
        ("- Sold two garnets for 50gp apiece\n", [], 100),
        ("- Sold gems, 3 x 50gp\n", [], 150),
        ("- Bought 3 flasks for 15gp\n- Session 4: paid 2gp for 3 beds\n", [], -17),
        ("- +100 gp reward\n- -5 gp each for 3 flasks of oil\n", ["times 2=times 3"], 85),
        ("- Bought 3 potions at 10gp\n", ["times 1=times 3"], -30),
        ("- Paid 2gp a night for 4 nights\n", ["times 1=times 4"], -8),
        ("- Paid 5gp each for the ferry\n", ["times 1=for each pc"], -10),
        ("- Found 400gp, split 4 ways\n", ["times 1=divided by 4"], 100),
        ("- Bought a sword for 50gp, 10% off\n", ["times 1=less that part"], -45),
        ("- Found 9gp\n- Sold a cup for 1gp\n- Paid 12 for lodging\n", ["amount 3 amount=first"], -2),
        ("- Found 9gp\n- Got 2 potions for 50gp\n", ["way 2=out"], -41),
        ("- Paid 9gp by the Baron\n- Spent 2gp on ale\n", ["way 1=in"], 7),
        ("- Found 9gp\n- Paid 1gp\n- Rope 2gp\n", ["way 3=out"], 6),
        ("For,GP\nChest,+100\nBought 3 ropes at 2gp each,\n", ["way 3=out"], 94),
        (CREDITS, ["currency cr=gp"], 39500),
        ("For,Amount\nAdvance,$500.00\nTrain,($40.00)\n", ["currency $=sp"], 46),
        ("For,Amount\nAdvance,500 Cr\nTrain,-40 Cr\n", ["currency cr=gp"], 460),
        ("- Found $50 in the car\n- Paid $12 for lunch\n", ["currency $=gp"], 38),
        ("For,Amount (Cr),Amount (Dr)\nJob,50,\nInn,,5\n", [], 45),
    ],
)
def test_a_log_comes_to_what_it_says(party, text, answers, gained):
    result = bring(party, "money", name_for(text), text, answers, "--account Ayla")
    assert result["balances"]["Ayla"] == (1000 + gained) * 100
    assert party(f"import money {name_for(text)} --account Ayla")["added"] == 0


@pytest.mark.parametrize(
    ("text", "gained"),
    [
        (CREDITS, 39500),
        (LOG + "- Baron promised 500 gp if we return his ring\n", 113),
        ("- Found 9gp\n- Sold a cup for 1gp\n- Found 3 gems\n", 10),
        ("For,GP\nFound in the crypt,140\nPaid the inn,12\nGave alms,3\n", 125),
        ("For,Income,Amount\nJob,50,\nInn,,-5\n", 45),
    ],
)
def test_the_first_answers_lose_nothing(party, text, gained):
    result = bring(party, "money", name_for(text), text, options="--account Ayla --as-read")
    assert result["balances"]["Ayla"] == (1000 + gained) * 100


@pytest.mark.parametrize(
    "text",
    [
        "Event,Ayla,Brom,Party fund\nTomb,80,80,50\nMule,,,-10\n",
        "# Party fund\n## Session 1\n- +50 gp tomb\n- -10 gp mule\n",
    ],
)
def test_a_header_or_heading_can_name_the_partys_new_fund(party, text):
    assert bring(party, "money", name_for(text), text)["balances"]["Party fund"] == 4000


@pytest.mark.parametrize("header", ["Room", "Shelf"])
def test_a_number_that_is_no_count_invents_nothing(party, header):
    bring(party, "items", "a.csv", f"{header},Item\n1,Dagger\n4,Key\n", options="--as-read")
    assert [each["count"] for each in party("item list")["items"]] == [1, 1]


@pytest.mark.parametrize("options", ["--as-read", "--column 'secret=Actually is'"])
def test_a_column_of_words_is_kept(party, options):
    Path("a.csv").write_text("Item,Rarity,Actually is\nPlain ring,Rare,Zorn's ring\n")
    assert set(asked(party, "import items a.csv")) == {"column actually is"}
    party(f"import items a.csv {options}")
    assert "Rare" in str(party("item list")) and "Zorn" not in party.text("log --all")
    assert "Zorn's ring" in party.text("report prep --gm")


def test_a_games_own_word_heads_the_names(table):
    assert bring(table, "characters", "a.csv", "Scoundrel,Player,Stress\nArcy,Mo,4\n")["names"] == ["Arcy"]
    Path("b.csv").write_text("Mech,Player,Heat\nOx,Mo,4\n")
    assert [each.name for each in asked(table, "import characters b.csv")["names"].choices] == [
        "mech",
        "player",
        "headless",
    ]


@pytest.mark.parametrize(
    ("what", "text", "secret"),
    [
        ("money", "For,Income,Private\nA,5,\nB,777.7777,yes\n", "777"),
        ("money", "For,Income,Private\nA,5,\nB,7.777,yes\n", "777"),
        ("money", "For,Price,Qty,Private\nA,-5,1,\nC,-5,2,\nB,-5,zorn,yes\n", "zorn"),
        ("money", "For,Income,Status,Private\nA,5,Paid,\nB,7,Embezzled,yes\n", "embezzled"),
        ("money", "For,Income,Private\nA,5,\nB promised,7,yes\n", "promised"),
        ("money", "For,Type,GP,Private\nA,Income,9,\nC,Expense,1,\nB,Bribe,2,yes\n", "bribe"),
        ("money", "- Found 9gp\n- Bought 3 poisons at 2gp (secret)\n", "poisons"),
        ("items", "Item,Value,Private\nCup,5,\nRing,-777,yes\n", "777"),
    ],
)
def test_only_the_gm_is_shown_a_private_cell(party, what, text, secret):
    Path(name_for(text)).write_text(text)
    command = f"import {what} {name_for(text)}" + " --account Ayla" * (what == "money")
    assert secret not in party.not_understood(command).lower()
    assert secret in party.not_understood(f"{command} --gm").lower()


def test_a_question_does_not_hint_at_a_private_rows_holder(party):
    shown = set()
    for holder in ("Bromm", "Aylla"):
        Path("a.csv").write_text(f"Item,Holder,Private\nRing,{holder},yes\n")
        shown.add(party.not_understood("import items a.csv"))
    assert len(shown) == 1


def test_a_private_opening_balance_waits_to_be_revealed(party):
    text = "Who,For,GP,Private\nBrom,Opening balance,777,yes\nAyla,Job,+5,\n"
    assert bring(party, "money", "a.csv", text)["balances"] == {"Ayla": 100500}
    assert "777" not in party.text("log --all") and "777" in party.text("report prep --gm")
    assert party("import money a.csv")["added"] == 0
