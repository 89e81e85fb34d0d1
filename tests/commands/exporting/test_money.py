import csv
import os
import shutil
import subprocess
from decimal import Decimal
from pathlib import Path

import pytest

from tests.support.terminal import Terminal

AWKWARD = "* (x) ; date:soon | [1/45]\n    world  5 gp"


@pytest.fixture
def played(campaign):
    campaign(
        "pc add 'Sir  A:B' --purse 1200",
        "pc add 'Sir A-B'",
        "npc add '=Zoë; the (fence)'",
        "pay 'Sir A:B' 'Sir A-B' 12.34 --for '=1+1'",
        f"pay =Zoë 'Sir A-B' 5cp --for '{AWKWARD}'",
        "pay world 'Sir A-B' 7",
        "undo",
        "pc add Ghost --purse 3",
        "undo",
    )
    return campaign


def hledger(*words):
    if not shutil.which("hledger"):
        assert not os.environ.get("CI"), "CI must install hledger."
        pytest.skip("hledger is not installed")
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        ["hledger", "-f", "out.journal", *words], capture_output=True, encoding="utf-8", env=environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def hledger_balances():
    hledger("check", "--strict", "ordereddates")
    _, *rows = csv.reader(hledger("balance", "--flat", "--no-total", "-O", "csv").splitlines())
    return {account: Decimal(amount.split()[0]) for account, amount in rows}


def test_hledger_checks_the_journal_and_finds_our_balances(played):
    played("export money out.journal")
    assert hledger_balances() == {
        "pc:Sir A-B|2": Decimal("1187.66"),
        "pc:Sir A-B|3": Decimal("12.39"),
        "npc:=Zoë, the (fence)": Decimal("-0.05"),
        "world": -1200,
    }


def test_a_coinage_that_is_not_decimal_is_written_in_its_smallest_coin(campaign):
    campaign(
        "house set coins 'crown=240 groß=1'",
        "pc add Vane --purse '5 crowns 7 groß'",
        "export money out.journal",
    )
    assert hledger_balances() == {"pc:Vane": 1207, "world": -1207}


def test_no_cell_of_the_csv_can_run_as_a_formula(played):
    played("export money out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[1]["for"], rows[1]["amount (gp)"]) == ("'=1+1", "12.34")
    assert (rows[2]["from"], rows[2]["for"]) == ("'=Zoë; the (fence)", AWKWARD)
    assert (rows[3]["undone by"], rows[4]["undoes"]) == (rows[4]["entry"], rows[3]["entry"])
    assert rows[-1]["from"] == "Ghost"


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
def test_an_export_comes_into_another_campaign_with_the_same_balances(played, name):
    played(f"export money {name}")
    other = Terminal(Path("other.campaign"))
    other("init Other", f"import money {name} --unknown npc")
    assert other("balance")["balances"] == played("balance")["balances"]


def test_an_export_can_stop_at_an_entry_and_never_writes_over_a_file_unasked(played):
    assert played("export money out.csv --at 4")["payments"] == 1
    assert "--replace" in played.not_understood("export money out.csv")
    assert "--format" in played.not_understood("export money out.txt")
