"""What writes nothing is the same in two campaigns that differ only in their secrets."""

from pathlib import Path

import pytest

from tests.support.terminal import Terminal

GUESS = "'Mayor Ashcombe'"


def city_with(path, horror, waits_for):
    city = Terminal(path)
    city("init City", "pc add Vane", "npc add Cultist", "npc add Miller")
    city(f"horror open Case --horror '{horror}=Death' --theme cups")
    city(f"horror trigger '2 of cups' quake --foe {waits_for} --private")
    return city


@pytest.fixture
def pair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return (
        city_with(tmp_path / "one.campaign", "Mayor Ashcombe", "Cultist"),
        city_with(tmp_path / "other.campaign", "Ghoul", "Miller"),
    )


def same_in_both(pair, command):
    before = [city("seal") for city in pair]
    one, other = (city.run(command) for city in pair)
    assert (one.code, one.out, one.err) == (other.code, other.out, other.err)
    assert [city("seal") for city in pair] == before
    return one


@pytest.mark.parametrize(
    "command",
    [
        "horror defeat Ma --blow Vane",
        "horror throw Ashcombe",
        "horror throw 'Mayor Ashcomb'",
        "horror trigger death howl --foe G",
        f"horror throw {GUESS} --cards sun",
        f"horror throw {GUESS} 0",
        f"horror throw {GUESS} 40",
        f"horror throw {GUESS} --cards '2 cups, 3 cups'",
        f"horror trigger sun howl --foe {GUESS}",
        "horror add '2 of cups' --horror 'Mayor Ashcombe=Death'",
        f'whatif 6 "horror defeat {GUESS} --blow Vane"',
    ],
)
def test_a_right_guess_and_a_wrong_one_are_refused_alike(pair, command):
    assert same_in_both(pair, command).code in (1, 2)


@pytest.mark.parametrize(
    "line",
    [
        "horror defeat M --blow Vane",
        "horror defeat Ma --blow Vane",
        f"horror defeat {GUESS} --blow Vane",
        f"horror trigger death howl --foe {GUESS}",
        "horror add --horror 'Mayor Ashcombe=Death'",
        "horror throw Cultist --cards '2 cups'",
        "horror reveal --all\nhorror defeat Ma --blow Vane",
    ],
)
def test_a_file_that_is_not_saved_tells_nothing_of_a_secret(pair, line):
    Path("notes.txt").write_text(f"{line}\n")
    assert "Add --gm" in same_in_both(pair, "run notes.txt --dry-run").out
    Path("notes.txt").write_text(f"{line}\npay Vane world 5gp\n")
    assert same_in_both(pair, "run notes.txt").code == 1


def test_a_wrong_name_in_a_file_is_refused_when_it_is_run_or_checked_by_the_gm(pair):
    right, wrong = pair
    Path("notes.txt").write_text(f"horror defeat {GUESS} --blow Vane\nnote done\n")
    for options in ("--dry-run --gm", ""):
        assert "line 1" in wrong.not_understood(f"run notes.txt {options}").lower()
        assert "Mayor Ashcombe" in right.text(f"run notes.txt {options}")


def test_moves_name_a_lurking_horror_only_for_the_gm(pair):
    assert "Cultist" in same_in_both(pair, "moves --json").out
    assert "Mayor Ashcombe" in pair[0].text("moves --gm")


def test_a_revealed_name_is_matched_like_any_other(pair):
    assert pair[0]("horror reveal death", "horror throw ash")["foe"] == "Mayor Ashcombe"
