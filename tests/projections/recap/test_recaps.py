import random

import pytest


@pytest.fixture
def undone_later(table):
    table("pc add Vane", "session start", "pay world Vane 10gp --for salvage")
    table("pay world Vane 3gp", "undo", "session end")
    sealed = table("report recap 1")
    table("session start", "undo 4 --why 'it was copper'")
    return sealed


def test_a_sealed_sessions_recap_keeps_an_entry_that_is_undone_later_and_marks_it(table, undone_later):
    recap = table("report recap 1")
    assert [row["text"] for row in recap["entries"]] == ["world pays Vane 10gp for salvage. [undone by 9]"]
    assert undone_later["purses"] == [{"name": "Vane", "change": 1000, "balance": 1000}]
    assert (recap["purses"], recap["hindsight"]["counted"]) == ([], [9])
    assert recap["seal"] == undone_later["seal"]
    assert table("report recap 1 --at 8") == undone_later


def test_the_recap_of_the_session_that_undoes_an_earlier_ones_entry_tells_it(table, undone_later):
    recap = table("report recap 2")
    assert [row["text"] for row in recap["entries"]] == [
        "Entry 4 is undone: it was copper. It was: world pays Vane 10gp for salvage."
    ]
    assert recap["purses"] == []


@pytest.mark.parametrize("secret", ["note hush", "npc add Spy", "roll d6"])
def test_only_the_gms_recap_tells_that_a_secret_is_undone(table, secret):
    table("pc add Vane", f"{secret} --secret", "session start", "undo 3 --gm")
    assert "undone" not in table.text("report recap")
    assert "Entry 3 is undone" in table.text("report recap --gm")


def test_a_filtered_statement_has_the_balances_of_the_whole_one(table):
    rng, standing = random.Random(1), []
    table("pc add Vane")
    for session in range(1, 6):
        table("session start", "day next")
        for _ in range(8):
            if standing and rng.random() < 0.25:
                table(f"undo {standing.pop(rng.randrange(len(standing)))}")
            else:
                late = f"--happened session:{rng.randint(1, session)}" if rng.random() < 0.3 else ""
                standing.append(table(f"pay world Vane {rng.randint(1, 999)}cp {late}")["entry"])
        table("session end")
    for options in ("", "--undone", "--at 40"):
        whole = table(f"report statement Vane {options}")["postings"]
        for session in range(1, 5):
            part = table(f"report statement Vane --session {session} {options}")["postings"]
            assert part == [row for row in whole if row["session"] == session]


def test_what_a_correction_leaves_owing_is_no_gain(table):
    table("pc add Ana --purse 10gp", "pay world Ana 100gp", "pay Ana world 90gp", "day next")
    table("session start", "amend 3 --amount 10gp --owe")
    (ana,) = table("report recap")["gains"]
    assert (ana["gained"], ana["text"]) == ([], "Ana: left owing 70gp by a correction (purse now 0gp)")


def test_a_statement_marks_only_the_amended_payments_of_a_wait(table):
    table("pc add Ana --purse 100gp", "schedule add Ana world 5gp --every 7 --for rent")
    table("schedule add Ana world 1gp --every 7 --for tip", "day next 7", "amend 3 --amount 6gp")
    notes = {
        each["purpose"]: each["note"]
        for each in table("report statement Ana")["postings"]
        if each["entry"] == 5
    }
    assert notes == {"rent": "amended to 6gp by 6", "tip": ""}
