import json
import re
from pathlib import Path

import pytest

from projections.chronicle.charts import grid


def test_the_players_view_is_the_default_and_holds_no_secret(played):
    played("chronicle players.html", "chronicle gm.html --gm")
    assert "smuggler" not in Path("players.html").read_text("utf-8")
    assert "smuggler" in Path("gm.html").read_text("utf-8")


def test_a_chronicle_of_the_past_knows_nothing_later(played):
    assert played("chronicle then.html --at 12")["seal"] == played("seal --at 12")["seal"]
    assert not re.search('open up|"undoneBy"', Path("then.html").read_text("utf-8"))


def test_a_file_is_written_over_only_when_asked(played):
    Path("c.html").write_text("mine")
    assert "--replace" in played.not_understood("chronicle c.html")
    assert Path("c.html").read_text() == "mine"
    played("chronicle c.html --replace")
    assert Path("c.html").read_text("utf-8").startswith("<!doctype html>")


def test_a_chart_agrees_with_the_balance_at_the_end_of_every_day(played):
    days = [
        [f"pay world Mira {day * 7 % 11 + 1}sp", "pay Mira world 3sp"] * 20 + ["day next"] for day in range(9)
    ]
    Path("days.txt").write_text("\n".join(line for day in days for line in day))
    played(
        "run days.txt",
        "pay world Mira 2gp --happened day:6",
        "day next 3",
        "pay Mira world 1gp",
        "undo",
        "undo",
    )
    played("pay world Mira 9gp", "day next 2", "chronicle c.html")
    data = json.loads(re.search('id="data">(.*?)</script>', Path("c.html").read_text("utf-8"))[1])
    [points] = (each["chart"]["points"] for each in data["people"] if each["name"] == "Mira")
    for day in range(1, data["day"] + 1):
        drawn = [balance for since, balance, *_ in points if since <= day][-1]
        assert drawn == played(f"balance --at day:{day}")["balances"]["Mira"], day


@pytest.mark.parametrize(
    ("low", "high", "lines"),
    [
        (0, 1466, [0, 500, 1000, 1500]),
        (-150, 200, [-200, -100, 0, 100, 200]),
        (0, 7, [0, 2, 4, 6, 8]),
        (0, 0, [0, 1]),
    ],
)
def test_grid_lines_are_round_and_cover_every_balance(low, high, lines):
    assert list(grid(low, high, 100)) == lines
