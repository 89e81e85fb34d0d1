import csv
import io

import pytest

from commands.service.catalogue import words_after

ARGUMENTS = {"statement": "Vane", "history": "Vane", "card": "9S", "search": "judge", "asset": "Ash"}


def test_csv_keeps_text_whole_and_never_starts_a_formula(campaign):
    purposes = ["=1+1", "+1", "-1", "@SUM(A1)", 'a, "b"\nc', "plain"]
    campaign("pc add Vane --purse 1gp")
    for purpose in purposes:
        campaign.run(["pay", "Vane", "world", "1sp", f"--for={purpose}"])
    rows = list(csv.DictReader(io.StringIO(campaign.text("report statement Vane --csv"))))[1:]
    assert [row["purpose"] for row in rows] == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", 'a, "b"\nc', "plain"]
    assert {row["amount (gp)"] for row in rows} == {"-0.10"}


def test_markdown_keeps_text_in_its_cell(campaign):
    campaign("pc add Vane --purse 1gp", "pay Vane world 1sp --for 'a|b\n<i>*c*'")
    row = campaign.text("report statement Vane --markdown").splitlines()[5]
    assert row == r"| 3 | 1 | world | a\|b \<i\>\*c\* | -1sp | 9sp |"


def test_a_recap_in_markdown_has_lists_since_chats_show_no_tables(played):
    text = played.text("report recap 1 --markdown")
    assert "- Vane spends 1gp on rope.\n" in text
    assert "|" not in text


def test_only_one_form_can_be_asked_for(campaign):
    assert "only one of" in campaign.not_understood("report standing --csv")


@pytest.mark.parametrize("form", ["", "--csv", "--markdown", "--json"])
def test_every_report_prints_in_every_form_without_marks_or_secrets(every_game, form):
    for name in set(words_after(("report",))) - {"rebuild"}:
        text = every_game.text(f"report {name} {ARGUMENTS.get(name, '')} {form}")
        assert "Nothing matches" not in text
        assert "\ufdd0" not in text
        assert "smuggler" not in text
