"""G17: a condition stays on a sheet until its ending."""

import pytest


@pytest.fixture
def table(table):
    table("pc add Ilsa", "pc add Oto")
    return table


def conditions(table, read="pc show Ilsa"):
    return [each["condition"] for each in table(read).get("conditions", [])]


@pytest.mark.parametrize(
    ("ending", "days"),
    [
        ("for 2 days", 2),
        ("for a day", 1),
        ("until day 4", 3),
        ("until the bell rings", 9),
        ("for good", 9),
        ("", 9),
    ],
)
def test_it_lasts_until_its_ending(table, ending, days):
    table(f"effect apply 'condition badly poisoned {ending}' --to Ilsa", "day next 9")
    seen = [conditions(table, f"status --at day:{day}") for day in range(1, 10)]
    assert seen == [["badly poisoned"]] * days + [[]] * (9 - days)


def test_it_is_theirs_alone_and_bars_no_roll(table):
    table("effect apply 'condition poisoned; condition Poisoned; party: condition lost' --to Ilsa")
    assert (conditions(table), conditions(table, "pc show Oto")) == (["poisoned", "lost"], ["lost"])
    assert table("roll d20 --by Ilsa --for climbing --dice 7")["total"] == 7
    assert len(table("sql 'select * from conditions'")["rows"]) == 2
    table("effect apply 'end condition POISONED' --to Ilsa", "effect end 2")
    assert conditions(table) == []


def test_a_row_gives_one(table, tmp_path):
    (tmp_path / "bog.csv").write_text("d2,result,applies\n1-2,Leeches,condition drained for 1d4 days\n")
    table(["import", "table", str(tmp_path / "bog.csv")], "table roll bog --by Ilsa --dice '1 3'")
    assert table("pc show Ilsa")["conditions"][0]["ends_on"] == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("condition", "name the condition"),
        ("condition for 2 days", "name the condition"),
        ("condition ill for 2 weeks", "for N days"),
    ],
)
def test_one_that_cannot_be_read_is_refused(table, text, cause):
    assert cause in table.not_understood(f"effect apply '{text}' --to Ilsa")
