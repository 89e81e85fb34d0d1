import re
from pathlib import Path

import pytest

from projections.chronicle.charts import MOST_POINTS, grid, thinned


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


def test_a_thinned_chart_keeps_its_ends_and_its_peaks():
    points = [(at, {4321: 999, 7777: -999}.get(at, at % 7)) for at in range(10_000)]
    kept = thinned(points)
    assert len(kept) <= MOST_POINTS + 1
    assert {0, 4321, 7777, 9999} <= {at for at, _ in kept}
    assert kept == sorted(kept)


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
