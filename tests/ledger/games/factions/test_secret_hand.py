"""Two campaigns that differ only in the GM's hand answer alike, wherever nothing is written."""

from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.support.table import Table
from tests.support.terminal import Terminal

# The first holds KH and AH. The second holds neither, and it holds 8S but must follow hearts.
GM_HANDS = ("5H QD KH 10D 4S 6S AH", "2H QD 3H 10D 4S 6S 8S")


@pytest.fixture
def pair(tmp_path):
    with ExitStack() as stack:
        tables = []
        for number, hand in enumerate(GM_HANDS):
            path = tmp_path / f"{number}.campaign"
            Terminal(path)("init Test")
            table = stack.enter_context(closing(Table(path)))
            table(
                "pc add Vane --player Kim",
                "faction new Rats",
                "faction garrison Vane",
                "faction asset grant Ash JS",
            )
            table(f'faction turn --dice "1 1 18" --cards "JK 9H QS 2D 3D | {hand}"')
            tables.append(table)
        yield tables


def alike(pair, ask):
    first, second = map(ask, pair)
    assert first == second
    return first


def test_a_mistake_later_in_a_run_does_not_show_whether_the_gm_held_a_card(pair):
    for run, rule in (
        ("9H KH 10D 9H", "F5"),
        ("9H KH KH", "F5"),
        ("9H KH 8S", "F5"),
        ("9H AH --name Spy", "F7"),
        ("9H KH QD --asset QD=Ash", "F6"),
        ("9H KH JK", "F5"),
        ("9H KH 10D 2D QD 3D 4S QS 6S", "F5"),
    ):
        alike(pair, lambda table, run=run, rule=rule: table.refused(f"faction play {run}", rule))


def test_a_card_that_is_not_held_and_one_that_does_not_follow_are_refused_alike(pair):
    assert "not a legal move" in alike(pair, lambda table: table.refused("faction play 9H 8S", "F5"))


def test_a_seat_is_refused_before_the_gms_hand_is_looked_at(pair):
    for command in ("faction reverse AH", "faction play 9H KH", "faction turn --cards KH"):
        alike(pair, lambda table, command=command: table.seat("Kim").refused(command, "G11"))


def test_public_reasons_come_before_the_gms_hand(pair):
    alike(pair, lambda table: table.not_understood("faction reverse AH --trump 2"))
    alike(pair, lambda table: table.refused("faction turn --cards 'KH KH'", "G7"))


def test_moves_and_prompts_do_not_rest_on_the_gms_hand(pair):
    def seen(table):
        return [
            (each.moves(), each("faction show"), each.text("faction show"))
            for each in (table, table.seat("Kim"))
        ]

    alike(pair, seen)
    for table in pair:
        table("faction play 9H")
    alike(pair, seen)


@pytest.mark.parametrize("guess", ["faction play 9H KH", "faction reverse AH"])
def test_a_command_file_that_records_nothing_does_not_test_a_guess(pair, tmp_path, guess):
    terminals = [Terminal(tmp_path / f"{number}.campaign") for number in range(2)]
    Path("guess.txt").write_text(f"{guess}\nnote after\n")
    Path("spoilt.txt").write_text(f"{guess}\npay Vane world 5gp\n")
    assert alike(terminals, lambda each: each.run("run guess.txt --dry-run")).code == 0
    assert alike(terminals, lambda each: each.run("run spoilt.txt")).code == 1
    holds, lacks = terminals
    assert "line 1" in lacks.refused("run guess.txt", "F5" if "play" in guess else "F4").lower()
    holds("run guess.txt", "verify --deep")


@pytest.mark.parametrize("then", ["faction auto", "faction play QS", "faction auto\nfaction play 2D"])
def test_the_lines_after_the_ledgers_answer_do_not_show_who_took_the_trick(pair, tmp_path, then):
    for table in pair:
        table("faction play 9H")
    terminals = [Terminal(tmp_path / f"{number}.campaign") for number in range(2)]
    Path("guess.txt").write_text(f"faction auto\n{then}\n")
    Path("spoilt.txt").write_text(f"faction auto\n{then}\npay Nobody world 5gp\n")
    assert "Add --gm" in alike(terminals, lambda each: each.run("run guess.txt --dry-run")).out
    assert "Add --gm" in alike(terminals, lambda each: each.run("run spoilt.txt")).err


def test_a_what_if_does_not_test_a_guess(pair):
    for table in pair:
        entry = table("faction play 9H")["entry"]
    assert "still secret" in alike(
        pair, lambda table: table.not_understood(f"whatif {entry} 'faction play 9H KH'")
    )
