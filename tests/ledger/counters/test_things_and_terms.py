"""G13: counters of things, changing a counter's terms, and putting things away."""

import pytest


@pytest.fixture
def table(table):
    table("pc add Vane --player Kim", "pc add Mira --player Ann", "item add Wand --to Vane")
    table("counter new charges --of item --reset dawn", "counter set charges 5 Wand --max 7")
    return table


def values(table, name):
    return table(f"counter show {name}")["values"]


def test_charges_go_with_the_wand_and_are_its_bearers_to_spend(table):
    table.seat("Ann").refused("counter spend charges 1 Wand", "G11")
    table("item give Wand --to Mira")
    assert table.seat("Ann")("counter spend charges 1 Wand")["values"] == {"Wand": 4}
    table("counter reset dawn Vane")
    assert table("item show Wand")["counters"] == {"charges": 4}
    table("counter reset dawn Mira")
    assert values(table, "charges") == {"Wand": 7}
    assert "Wand (charges 7 of 7)" in table.text("pc show Mira")


def test_the_next_thing_of_that_name_starts_afresh(table):
    table.refused("item add Wand --to Mira", "G12")
    table("item use Wand", "item add Wand --count 2 --to Mira")
    assert values(table, "charges") == {}
    assert "item identify" in table.refused("counter add charges 9 Wand", "G12")
    table("item use Wand")
    assert table("counter add charges 9 Wand")["values"] == {"Wand": 9}


@pytest.mark.parametrize(("kind", "verb"), [("account", "add"), ("place", "add"), ("faction", "new")])
def test_only_the_thing_that_was_given_one_shows_it(table, kind, verb):
    table(
        f"{kind} {verb} Gull",
        f"{kind} {verb} Tern",
        f"counter new hull --of {kind}",
        "counter add hull 21 Gull",
    )
    assert [table(f"{kind} show {name}")["counters"] for name in ("Gull", "Tern")] == [{"hull": 21}, {}]
    assert table("counter add hull -25 Gull")["values"] == {"Gull": 0}
    assert f"Say which {kind}" in table.not_understood("counter add hull 1")
    assert table("effect apply 'lose 1 counter hull' --to Vane")["applied"][0]["kind"] == "pending"


@pytest.mark.parametrize("when", ["rest", "day"])
@pytest.mark.parametrize(
    ("start", "rested"), [("--start 0", 0), ("--start 2", 2), ("--start 12", 9), ("", 9)]
)
def test_a_stated_start_comes_before_an_own_maximum(table, when, start, rested):
    table(f"counter new stress {start} --reset {when}", "counter set stress 4 Vane --max 9")
    table("day next" if when == "day" else "counter reset rest")
    assert values(table, "stress")["Vane"] == rested


def test_new_terms_keep_what_each_has(table):
    table("counter new hp", "counter set hp 9 Vane --max 12", "counter set hp 30 Mira")
    table("counter change hp --max 20 --reset day --start 1")
    assert values(table, "hp") == {"Vane": 9, "Mira": 20}
    table("day next")
    assert values(table, "hp") == {"Vane": 1, "Mira": 1}
    table("counter change hp --clear start --clear max", "day next", "counter add hp 50")
    assert values(table, "hp") == {"Vane": 12, "Mira": 50}
    assert "nothing" in table.not_understood("counter change hp")
    assert "own maximum" in table.not_understood("counter change hp --min 13")


def test_what_is_put_away_leaves_the_lists_and_cannot_change(table):
    table("clock new Doom", "counter retire charges", "clock retire Doom")
    assert table("counter list")["counters"] == table("status")["clocks"] == []
    assert table("item show Wand")["counters"] == {}
    assert table("counter list --all")["counters"][0]["put_away"]
    assert "counter return charges" in table.not_understood("counter add charges 1 Wand")
    assert "clock return Doom" in table.not_understood("clock tick Doom")
    table("counter return charges")
    assert values(table, "charges") == {"Wand": 5}


def test_only_an_empty_party_is_put_away(table):
    table("party add Scouts", "pc set Vane --party Scouts")
    assert "Mira" in table.refused("party retire 'The party'", "G7")
    retired = table("pc retire Mira")["entry"]
    table("party retire 'The party'", "pc add Oto")
    assert [(it["name"], it["members"]) for it in table("status")["parties"]] == [("Scouts", ["Vane", "Oto"])]
    table.not_understood("pc set Oto --party 'The party'")
    table.refused(f"undo {retired}", "G6")
    table("pc return Mira")
    assert len(table("party list")["parties"]) == 2
