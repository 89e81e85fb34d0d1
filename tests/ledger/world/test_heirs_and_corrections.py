"""G10, G15, G18: an inheritance is what it would have been, had every entry been right and on time."""

import pytest


def gold(table, at=""):
    return [balance // 100 for balance in table(f"balance Ada Dov Cora {at}")["balances"].values()]


def held(table, at=""):
    return {(each["holder"], each["name"]): each["count"] for each in table(f"item list {at}")["items"]}


@pytest.fixture
def family(table):
    """The next entry is 5."""
    table("pc add Ada --purse 100gp", "pc add Dov --purse 10gp", "pc add Cora")
    return table


@pytest.mark.parametrize("heirs", [["Dov --heir Ada"], ["Dov --heir Cora", "Cora --heir Ada"]])
@pytest.mark.parametrize(
    ("dealing", "corrections", "expected"),
    [
        ("pay world Dov 50gp", ["amend 5 --amount 30gp"], [100, 40, 0]),
        ("pay world Dov 50gp", ["amend 5 --amount 80gp"], [100, 90, 0]),
        ("pay world Dov 50gp", ["amend 5 --amount 80gp", "amend 5 --amount 20gp"], [100, 30, 0]),
        ("pay world Dov 50gp", ["amend 5 --amount 80gp", "undo"], [100, 60, 0]),
        ("pay world Dov 50gp", ["undo 5"], [100, 10, 0]),
        ("pay world Dov 50gp", ["amend 3 --amount 1gp"], [100, 51, 0]),
        ("pay Dov world 10gp", ["undo 5"], [100, 10, 0]),
        ("pay Dov world 10gp", ["amend 5 --amount 25gp"], [85, 0, 0]),
        ("pay Ada Dov 50gp", ["amend 5 --amount 30gp"], [70, 40, 0]),
        ("split world 60gp Ada Dov", ["amend 5 --amount 40gp", "amend 5 --amount 20gp"], [110, 20, 0]),
        ("debt add Dov world 40gp --lend", ["amend 5 --amount 15gp"], [100, 25, 0]),
        ("item buy Rope --by Dov --price 8gp", ["amend 5 --amount 3gp"], [100, 7, 0]),
        ("day next", ["pay world Dov 5gp --happened day:1"], [100, 15, 0]),
    ],
)
def test_reclaiming_gives_each_what_is_theirs(family, heirs, dealing, corrections, expected):
    family(dealing, *(f"pc retire {each}" for each in heirs), *corrections, "pc return Dov --reclaim")
    assert gold(family) == expected


@pytest.mark.parametrize("count", [7, 2])
def test_reclaiming_follows_an_amended_count(family, count):
    family("item add Gem --count 5 --to Dov", "item add Gem --to Ada", "pc retire Dov --heir Ada")
    family(f"amend 5 --count {count}", "pc return Dov --reclaim")
    assert held(family) == {("Ada", "Gem"): 1, ("Dov", "Gem"): count}


def test_a_thing_that_an_undo_gave_back_is_reclaimed(family):
    family("item add Harp --to Dov", "item sell Harp --price 5gp", "pc retire Dov --heir Ada", "undo 6")
    family("pc return Dov --reclaim")
    assert (held(family), gold(family)) == ({("Dov", "Harp"): 1}, [100, 10, 0])


def test_an_heir_who_retired_in_turn_reclaims_what_came_through_them(family):
    family("pay world Dov 50gp", "pc retire Dov --heir Cora", "pc retire Cora --heir Ada")
    family("amend 5 --amount 30gp", "pc return Cora --reclaim")
    assert gold(family) == [100, 0, 40]


def test_what_is_still_owed_to_the_heir_is_not_taken_from_their_own(family):
    family("pay world Cora 6gp", "pay Cora Dov 5gp", "pc retire Dov --heir Ada", "amend 6 --amount 9gp --owe")
    family("pc return Dov --reclaim")
    assert gold(family) == [100, 16, 0]


def test_the_offer_is_corrected_too_and_a_reclaimed_amendment_cannot_be_undone(family):
    family("pay world Dov 50gp", "pc retire Dov --heir Ada", "amend 5 --amount 80gp")
    assert [each["what"] for each in family("pc return Dov")["offered"]] == ["90gp"]
    family("undo", "pc return Dov --reclaim")
    family.refused("undo 7", "G6")


@pytest.fixture
def bereaved(family):
    """Dov retires on day 5, in entry 8. It is day 9, and the next entry is 10."""
    family("session start", "session end", "day next 4", "pc retire Dov --heir Ada", "day next 4")
    return family


@pytest.mark.parametrize("when", ["day:1", "session:1"])
def test_a_late_gain_is_theirs_until_they_retire_and_then_the_heirs(bereaved, when):
    bereaved(f"pay world Dov 5gp --happened {when}", f"item add Gem --count 2 --to Dov --happened {when}")
    assert (gold(bereaved, "--at day:4"), held(bereaved, "--at day:4")) == ([100, 15, 0], {("Dov", "Gem"): 2})
    for at in ("--at day:5", ""):
        assert (gold(bereaved, at), held(bereaved, at)) == ([115, 0, 0], {("Ada", "Gem"): 2})


@pytest.mark.parametrize(("day", "expected"), [(5, [115, 0, 0]), (6, [110, 5, 0])])
def test_what_came_after_the_day_of_the_retirement_is_their_own(bereaved, day, expected):
    bereaved(f"pay world Dov 5gp --happened day:{day}")
    assert gold(bereaved) == gold(bereaved, f"--at day:{day}") == expected


def test_the_heir_answers_for_a_late_entry_that_is_amended_or_undone(bereaved):
    bereaved("pc retire Ada --heir Cora", "pay world Dov 5gp --happened day:2", "amend 11 --amount 8gp")
    assert [gold(bereaved, f"--at day:{day}") for day in (2, 5, 9)] == [
        [100, 18, 0],
        [118, 0, 0],
        [0, 0, 118],
    ]
    bereaved("undo", "undo 11")
    assert [gold(bereaved, f"--at day:{day}") for day in (2, 5, 9)] == [
        [100, 10, 0],
        [110, 0, 0],
        [0, 0, 110],
    ]
    bereaved("undo 13", "undo 12", "undo 10", "undo 8")
    assert gold(bereaved) == [100, 10, 0]


def test_a_late_split_gives_the_share_of_one_who_has_retired_to_the_heir(bereaved):
    bereaved("split world 30gp --happened day:3")
    assert (gold(bereaved, "--at day:3"), gold(bereaved)) == ([110, 20, 10], [130, 0, 10])


def test_a_late_payment_by_them_is_refused_with_who_has_their_money(bereaved):
    assert "went to Ada" in bereaved.refused("pay Dov world 5gp --happened day:2", "G2")
