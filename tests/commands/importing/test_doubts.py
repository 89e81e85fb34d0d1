"""What could be read in two ways is never passed over quietly."""

from pathlib import Path


def test_two_printed_columns_side_by_side_are_refused(table):
    Path("weather.txt").write_text("1 Rain 4 Hail\n2 Fog 5 Snow\n3 Sun 6 Gale\n")
    assert "two columns side by side" in table.not_understood("import table weather.txt")


def test_a_number_inside_a_result_is_no_second_column(table):
    Path("road.txt").write_text("1 Meet 4 wolves\n2 Find 9 coins\n3 Nothing\n")
    assert table("import table road.txt", "table show road")["rows"][0]["text"] == "Meet 4 wolves"


def test_rising_numbers_that_skip_draw_a_warning(table):
    Path("road.txt").write_text("1 Rain\n3 Fog\n6 Sun\n")
    assert "skip some" in table("import table road.txt")["warnings"][0]
