"""G20: what every import shares. Its questions, the answers that it remembers, and its secrets."""

import io
import random
from pathlib import Path

import pytest

from commands.cli.main import run
from tests.support.answering import answered, doubts

OWN = "import money log.csv --account Vane"
SPENDING = "Date,For,Amount\n2024-01-01,Inn,5\n2024-01-02,Horse,75\n"


def save(text, name="log.csv"):
    Path(name).write_text(text)


@pytest.fixture
def vane(table):
    table("pc add Vane --purse 100gp")
    save(SPENDING)
    return lambda: table("balance")["balances"]["Vane"] / 100


def test_a_program_gets_each_doubt_with_the_flags_that_answer_it(campaign):
    save(SPENDING)
    campaign("pc add Vane --purse 100gp")
    assert "--column out=Amount: All of it, 80gp, went out." in campaign.not_understood(OWN)
    assert "--column out=Amount" in campaign.not_understood(f"{OWN} --dry-run")
    assert campaign(f"{OWN} --as-read")["balances"] == {"Vane": 18000}


class Keyboard(io.StringIO):
    """Before each answer, someone else records a payment."""

    def __init__(self, typed, meanwhile):
        super().__init__(typed)
        self.meanwhile = meanwhile

    def isatty(self):
        return True

    def readline(self):
        self.meanwhile()
        return super().readline()


@pytest.mark.parametrize(
    ("typed", "code", "gold"), [("\n9\n3\nin\n2\n", 0, 105 + 5 - 75), ("q\n", 2, 101), ("", 2, 101)]
)
def test_a_terminal_asks_and_holds_no_lock_meanwhile(table, vane, monkeypatch, capsys, typed, code, gold):
    monkeypatch.setattr("sys.stdin", Keyboard(typed, lambda: table("pay world Vane 1gp")))
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert run(["-c", str(table.open.location), *OWN.split(), "--author", "gm"]) == code
    assert "All of it, 80gp, went out." in capsys.readouterr().err
    assert vane() == gold


def test_an_answer_holds_for_the_longer_sheet_and_is_only_offered_first_for_another(table, vane):
    table(f"{OWN} --column out=Amount")
    save(SPENDING + "2024-01-09,Ferry,2\n", "log (1).csv")
    assert table("import money 'log (1).csv' --account Vane")["added"] == 1
    assert vane() == 18
    save("Date,For,Amount\n2024-02-01,Bounty,50\n")
    assert doubts(table, OWN)[0]["answers"][0]["name"] == "out"
    save("Date,For,Amount\n2024-02-01,Bounty,50\n2024-02-02,Ale,-1\n")
    assert table(OWN)["balances"] == {"Vane": 6700}


def test_the_answers_of_an_import_that_was_taken_back_are_asked_again(table, vane):
    table(f"{OWN} --as-read", f"{OWN} --undo")
    assert vane() == 100
    answered(table, OWN, "direction=out")
    assert vane() == 20


def test_an_answer_about_a_row_or_a_total_covers_no_new_one(table, vane):
    save("For,GP,Notes\nA,50,not paid yet\nB,-5,\nTotal,7,\n")
    answered(table, OWN, "unpaid 2=skip; total 4=rows")
    save("For,GP,Notes\nA,50,not paid yet\nB,-5,\nC,9,not paid yet\nTotal,8,\n")
    assert [each["key"] for each in doubts(table, OWN)] == ["unpaid 4", "total 5"]


def test_a_wrong_answer_is_refused_with_the_right_ones(table, vane):
    assert "Choose from: in, out, each" in table.not_understood(f"{OWN} --answer direction=up")
    assert "QUESTION=ANSWER" in table.not_understood(f"{OWN} --answer out")
    assert 'no column "gold"' in table.not_understood(f"{OWN} --skip Gold")


def test_very_many_rows_in_doubt_are_not_all_asked_about(table, vane):
    save("For,Income\n" + "".join(f"Job {row},about 5\n" for row in range(300)))
    assert len(doubts(table, OWN)) == 101
    assert table(f"{OWN} --answer amount=first")["added"] == 300


@pytest.mark.parametrize(("answer", "gold"), [("known", 145), ("new", 195)])
def test_a_corrected_date_is_asked_about(table, vane, answer, gold):
    save("Date,For,GP\n2024-01-01,Inn,-5\n2024-01-02,Job,50\n")
    table(OWN)
    save("Date,For,GP\n2024-01-01,Inn,-5\n2024-01-03,Job,50\n")
    answered(table, OWN, f"corrected 3={answer}")
    assert (table(OWN)["added"], vane()) == (0, gold)


@pytest.mark.parametrize(("answer", "gold"), [("known", 145), ("new", 190)])
def test_undated_rows_under_another_files_name_are_asked_about(table, vane, answer, gold):
    for name in ("log.csv", "log (1).csv"):
        save("For,GP\nInn,-5\nJob,50\n", name)
    table(OWN)
    answered(table, "import money 'log (1).csv' --account Vane", f"before={answer}")
    assert vane() == gold


def test_neither_a_rename_nor_an_amendment_makes_a_row_new(table, vane):
    save("From,To,For,GP\nBaron,Vane,Hoard,400\n")
    command = "import money log.csv --unknown npc --overrule rich"
    table(f"amend {table(command)['first']} --amount 300gp --for Chest")
    assert table("npc rename Baron Osk", "pc rename Vane Harker", command)["added"] == 0
    table("npc add Baron")
    assert answered(table, command, "renamed baron=before")["added"] == 0


def test_a_log_replaces_the_purses_that_it_explains_and_can_be_taken_back(table):
    table("pc add Vane --purse 120gp", "pc add Mira --purse 30gp", "pay Vane Mira 10gp")
    save("Who,What,In,Out\nVane,Hoard,150,\nVane,Mule,,30\nMira,Job,30,\n")
    result = answered(table, "import money log.csv", "opening=replace")
    assert result["balances"] == {"Vane": 11000, "Mira": 4000}
    assert table("import money log.csv --replace-opening")["added"] == 0
    assert table("import money log.csv --undo")["balances"] == result["balances"]


PRIVATE = {
    "a column of marks": "Date,For,GP,Private\n1,Inn,-5,no\n2,The duke's bribe,77,yes\n",
    "a column of what is known": "Date,For,GP,Revealed\n1,Inn,-5,yes\n2,The duke's bribe,77,no\n",
    "a tag": "Date,For,GP\n1,Inn,-5\n2,The duke's bribe (secret),77\n",
    "a word": "Date,For,Type,GP\n1,Inn,Lodging,-5\n2,The duke's bribe,GM only,77\n",
    "a heading": "Date,For,GP\n1,Inn,-5\nGM only,,\n2,The duke's bribe,77\n",
    "a stranger": "Date,From,To,For,GP,Hidden\n1,Vane,,Inn,5,\n2,The duke,Vane,A bribe,77,x\n",
}


@pytest.mark.parametrize("mark", PRIVATE)
def test_a_private_row_is_a_secret_until_it_is_revealed(table, vane, mark):
    save(PRIVATE[mark])
    command = "import money log.csv" if mark == "a stranger" else OWN
    told = table.text(f"{command} --dry-run") + table.text(command)
    assert table(command)["secrets"] == 0
    table("export journal players.jsonl")
    assert "duke" not in told + Path("players.jsonl").read_text() and "77gp" not in told
    assert vane() == 95
    (entry,) = (each["entry"] for each in table("log --gm")["entries"] if "duke" in each["text"])
    table(f"reveal {entry}")
    assert (table(command)["added"], vane()) == (0, 172)


def test_the_gms_column_and_comments_are_secret_notes_and_come_in_once(table, vane):
    save("| For | GP | GM notes |\n|---|---|---|\n| Inn %%a spy%% | -5 | Forged |\n", "log.md")
    command = "import money log.md --account Vane"
    table(command, command, "export journal players.jsonl")
    public, whole = Path("players.jsonl").read_text(), table.text("log --gm")
    assert "spy" not in public and "Forged" not in public
    assert (whole.count("spy"), whole.count("Forged"), vane()) == (1, 1, 95)


@pytest.mark.parametrize("seed", range(4))
def test_a_growing_sheet_ends_at_its_sum_however_it_is_saved_each_time(table, seed):
    chance, rows = random.Random(seed), [("2024-01-01", "Hoard", 5000)]
    shapes = [
        ("Date,For,Amount", lambda day, what, gold: f"{day},{what},{gold:+}"),
        (
            "When;What;Type;GP",
            lambda day, what, gold: f"{day};{what};{'Income' if gold > 0 else 'Expense'};{abs(gold)}",
        ),
        ("Date,For,In,Out", lambda day, what, gold: f"{day},{what},{max(gold, 0)},{max(-gold, 0)}"),
    ]
    table("account add Kitty")
    for week in range(1, 7):
        for _ in range(chance.randrange(4)):
            rows.append((f"2024-0{week}-15", chance.choice(["Ale", "Dice"]), chance.choice([-5, -1, 3])))
        header, written = chance.choice(shapes)
        name = chance.choice(["log.csv", f"log ({week}).csv"])
        save("\n".join([header, *(written(*row) for row in rows[:: chance.choice([1, -1])])]), name)
        result = answered(table, f"import money '{name}' --account Kitty", "")
        assert result["balances"] == {"Kitty": 100 * sum(gold for _, _, gold in rows)}
