"""A part of a file that holds figures is never left out without a question."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from commands.formats.source import EVERY_SHEET
from ledger.errors import BadInput


def test_a_table_over_the_header_is_asked_about(table):
    Path("loot.csv").write_text("Sabre,1,15\nRope,2,1\nLamp,1,5\nItem,Count,Value\nOpal,1,50\n")
    table("pc add Vane")
    with pytest.raises(BadInput, match="1 question open"):
        table("import items loot.csv")
    table("import items loot.csv --answer above=leave")
    assert [each["name"] for each in table("item list")["items"]] == ["Opal"]


def test_a_tab_of_another_shape_is_asked_about_when_every_tab_is_read(table):
    book = Workbook()
    book.remove(book.active)
    for name, rows in {
        "Vane": [("Item", "Count"), ("Opal", 1)],
        "Mira": [("Item", "Count"), ("Rope", 2)],
        "Mule": [("Sabre", 3), ("Lamp", 4)],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("loot.xlsx")
    table("pc add Vane", "pc add Mira")
    with pytest.raises(BadInput, match="1 question open"):
        table(f"import items loot.xlsx --answer 'sheet={EVERY_SHEET}'")
    table(f"import items loot.xlsx --answer 'sheet={EVERY_SHEET}' --answer passed=leave")
    assert {each["name"] for each in table("item list")["items"]} == {"Opal", "Rope"}
