import pytest

from tests.support.questions import bring

LOG = "Session,Character,XP\n1,Ilsa,300\n1,Brom,300\n2,Ilsa,150\n"


@pytest.fixture
def party(table):
    table("pc add Ilsa", "pc add Brom")
    return table


@pytest.mark.parametrize(
    ("name", "text", "answers"),
    [
        ("a.csv", LOG, []),
        ("a.csv", "Session,Character,XP\n1,Ilsa,300\n1,Brom,300\n2,Ilsa,450\n", ["column xp=total"]),
        ("a.csv", "Date,Who,XP gained,Total XP,Gold\n1 May,Ilsa,300,300,5\n1 May,Brom,300,300,5\n8 May,Ilsa,150,450,9\n", []),
        ("a.csv", "Who,XP gained,Total\nIlsa,300,300\nBrom,300,300\nIlsa,100,450\n", ["total=total"]),
        ("a.csv", "PC,XP earned,XP spent\nIlsa,500,50\nBrom,300,\n", []),
        ("a.csv", "Who,Counter,Change\nIlsa,XP,500\nBrom,XP,300\nIlsa,XP,-50\n", []),
        ("xp.csv", "Session,Ilsa,Brom\n1,300,300\n2,150,\nTotal,450,300\n", ["counter=xp"]),
        ("a.csv", "Session,Who,XP\n1,Everyone,600\n2,Ilsa,150\n", ["several=shared"]),
        ("a.csv", 'Session,Present,XP each\n1,"Ilsa, Brom",300\n2,Ilsa,150\n', []),
        ("a.csv", "Who,XP,Status\nIlsa,450,\nBrom,300,\nBrom,50,planned\n", ["marked planned=leave"]),
        ("a.csv", "Session,XP each,Ilsa,Brom\n1,300,x,x\n2,150,x,\n", []),
        ("a.md", "## Ilsa\n|For|XP|\n|--|--|\n|Ogre|300|\n|Map|150|\n## Brom\n|For|XP|\n|--|--|\n|Ogre|300|\n", []),
        ("a.md", "- Ilsa: 450 XP for the ogre\n- Brom got 300 XP\n", []),
    ],
)  # fmt: skip
def test_every_form_of_log_gives_the_same_counts_once(party, name, text, answers):
    bring(party, "counters", name, text, answers)
    assert party(f"import counters {name}")["added"] == 0
    assert party("counter show xp")["values"] == {"Ilsa": 450, "Brom": 300}


def test_a_longer_log_adds_only_its_new_rows_even_after_a_rename(party):
    bring(party, "counters", "a.csv", LOG)
    party("pc rename Ilsa Osk")
    assert bring(party, "counters", "a.csv", LOG + "3,Ilsa,20\n")["values"] == {
        "XP": {"Osk": 470, "Brom": 300}
    }


@pytest.mark.parametrize(("answer", "ilsa"), [("replace", 450), ("add", 900)])
def test_a_log_may_explain_what_a_sheet_gave(party, answer, ilsa):
    party("counter new XP", "counter set XP 450 Ilsa")
    assert bring(party, "counters", "a.csv", LOG, [f"opening={answer}"])["values"]["XP"]["Ilsa"] == ilsa
