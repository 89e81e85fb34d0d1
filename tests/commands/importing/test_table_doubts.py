import json
import zipfile

import openpyxl
import pytest

from tests.support.questions import bring


def rows(table):
    return {row["key"]: row["text"] for row in table("table show t")["rows"]}


@pytest.mark.parametrize(
    ("name", "text", "answers", "dice", "expected"),
    [
        ("t.csv", "d6,text\n1-3,a\n3-6,b\n", ["overlap=earlier"], "d6", {"1-3": "a", "4-6": "b"}),
        ("t.csv", "d6,text\n1-6,a\n3,b\n", ["overlap=later"], "d6", {"1-2": "a", "3": "b", "4-6": "a"}),
        ("t.csv", "1d6;1d6,text\n11-36,a\n41-66,b\n", ["dice=1d6*10+1d6"], "1d6*10+1d6", {"11-36": "a", "41-66": "b"}),
        ("t.md", "|1d6;1d6|text|\n|--|--|\n|2-6|a|\n|7-12|b|\n", ["dice=1d6+1d6"], "1d6+1d6", {"2-6": "a", "7-12": "b"}),
        ("t.csv", "d4,text\n1-4,a\n5-6,b\n", ["dice=d6"], "d6", {"1-4": "a", "5-6": "b"}),
        ("t.csv", "d6,text\n3,a\n5,b\n6,c\n", ["gaps=up to"], "d6", {"1-3": "a", "4-5": "b", "6": "c"}),
        ("t.txt", "1 a\n3 b\n6 c\n", ["numbers=rolled", "gaps=from"], "d6", {"1-2": "a", "3-5": "b", "6": "c"}),
        ("t.txt", "1 Rain 3 Hail\n2 Fog 4 Snow\n", ["columns=two"], "d4", {"1": "Rain", "2": "Fog", "3": "Hail", "4": "Snow"}),
        ("t.txt", "1 Meet 4 wolves\n2 Find 9 coins\n3 No\n", [], "d3", {"1": "Meet 4 wolves", "2": "Find 9 coins", "3": "No"}),
        ("t.txt", "1 Rain\n2 Fog\n\nRoll each dawn.\n", ["line 4=leave"], "d2", {"1": "Rain", "2": "Fog"}),
        ("t.txt", "Skies\na\nb\nc\nd\n", ["title=title"], "d4", {"1": "a", "2": "b", "3": "c", "4": "d"}),
        ("t.txt", "1. Rain 2. Sun 3. Fog\n", ["parts=several"], "d3", {"1": "Rain", "2": "Sun", "3": "Fog"}),
        ("t.csv", "d2,text\nodd,a\neven,b\n", ["keys=numbered"], "d2", {"1": "odd: a", "2": "even: b"}),
        ("t.csv", "Item,Weight\nRope,10\nCup,1\n", ["column weight=field"], "d2", {"1": "Rope", "2": "Cup"}),
        ("t.csv", "Sky,Chance\na,12.5%\nb,87.5%\n", [], "d200", {"1-25": "a", "26-200": "b"}),
        ("t.csv", "Sky,Chance\na,0.3\nb,0.7\n", [], "d100", {"1-30": "a", "31-100": "b"}),
        ("t.csv", "d2,1,2\n1,a,b\n2,c,d\n", ["grid=two"], "d2*10+d2", {"11": "a", "12": "b", "21": "c", "22": "d"}),
        ("t.csv", "d2,d2,text\n1,1,a\n,2,b\n2,1-2,c\n", ["grid=two"], "d2*10+d2", {"11": "a", "12": "b", "21": "c", "22": "c"}),
        ("t.csv", "d4+level,text\n1-4,a\n5-8,b\n", ["dice=d8"], "d8", {"1-4": "a", "5-8": "b"}),
        ("t.csv", "Encounter,Wood,Fen\na,1-3,1\nb,4-6,-\nc,,2-6\n", ["rolled=fen"], "d6", {"1": "a", "2-6": "c"}),
        ("t.csv", "card,text\nThe Sun,a\nDeath,b\nThe Towre,c\n", ["key the towre=the tower"], None, {"The Sun": "a", "Death": "b", "The Tower": "c"}),
        ("t.md", "# Road\nd2|a\n---|---\n1-2|Mud\n# Sky\nd2|a\n---|---\n1-2|Sun\n", ["sheet=Sky"], "d2", {"1-2": "Sun"}),
    ],
)  # fmt: skip
def test_an_answer_makes_the_table_right(table, name, text, answers, dice, expected):
    assert bring(table, "table", name, text, answers)["dice"] == dice
    assert rows(table) == expected


def test_any_column_can_be_given_a_role_or_skipped(table):
    text = "Page,Wurf,Text,Wetter\n9,1,x,Regen\n9,2,y,Nebel\n"
    bring(
        table,
        "table",
        "t.csv",
        text,
        options="--column key=Wurf --column text=Wetter --skip Text --skip Page",
    )
    assert table("table roll t --dice 2")["row"] == {"key": "2", "text": "Nebel"}


def test_foundry_goes_by_the_weights_with_no_formula_and_rolls_again_in_a_gap(table):
    results = [{"text": "Rain", "weight": 9, "range": [1, 1]}, {"text": "Hail", "weight": 1, "range": [4, 4]}]
    bring(table, "table", "t.json", json.dumps({"name": "t", "formula": "", "results": results}))
    assert rows(table) == {"1-9": "Rain", "10": "Hail"}
    bring(table, "table", "t.json", json.dumps({"name": "t", "formula": "1d4", "results": results}))
    assert table("table roll t --dice '2 3 4'")["text"] == "Hail"
    assert {table("table roll t")["text"] for _ in range(10)} <= {"Rain", "Hail"}


def test_a_workbook_is_read_as_it_shows(table):
    book = openpyxl.Workbook()
    for row in (("Chance", "Result"), (0.07, "Rain_x000D_\nand fog"), (0.5, "Hail"), (0.93, "Sun")):
        book.active.append(row)
    for row in (2, 3, 4):
        book.active.cell(row, 1).number_format = "0%"
    book.active["B3"].font = openpyxl.styles.Font(strike=True)
    book.save("t.xlsx")
    table("import table t.xlsx")
    assert rows(table) == {"1-7": "Rain\nand fog", "8-100": "Sun"}


def ods(cells):
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    with zipfile.ZipFile("t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Sky">'
            + "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
            + "</table:table></office:spreadsheet></office:body></office:document-content>",
        )


@pytest.mark.parametrize(
    ("more", "answers"), [("", []), ('table:number-rows-spanned="2"', ["formats=values"])]
)
def test_an_ods_comes_in_and_asks_only_if_its_values_may_not_be_all(table, more, answers):
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    words = (
        f'<table:table-cell office:value-type="string" {more}><text:p>{{}}</text:p></table:table-cell>'.format
    )
    ods([words("d2") + words("Result"), number(1) + words("Rain"), number(2) + words("Sun")])
    bring(table, "table", "t.ods", None, answers)
    assert rows(table) == {"1": "Rain", "2": "Sun"}
