"""G12: items that hold items, and identifying."""

import pytest


@pytest.fixture
def packed(table):
    table(
        "pc add Vane --player Kim --purse 10gp",
        "pc add Mira --player Ann",
        "item add Backpack --to Vane",
        "item add Pouch --to Backpack",
        "item add Chalk --count 3 --to Pouch --value 1cp",
    )
    return table


def held(table, who=""):
    return {(each["name"], each["holder"]): each["count"] for each in table(f"item list {who}")["items"]}


INSIDE = {("Pouch", "Backpack"): 1, ("Chalk", "Pouch"): 3}


def test_contents_go_along_and_are_shown_nested(packed):
    packed("session start", "item give Backpack --to Mira")
    assert held(packed, "Mira") == {("Backpack", "Mira"): 1, **INSIDE}
    assert held(packed, "Vane") == {}
    for page in ("pc show Mira", "item list"):
        assert "› › 3 x Chalk" in packed.text(page)
    gains = {each["name"]: each["gained"] for each in packed("report recap")["gains"]}
    assert gains["Mira"] == ["Backpack", "Pouch", "3 x Chalk"]
    packed("pc retire Mira --heir Vane")
    assert held(packed, "Vane") == {("Backpack", "Vane"): 1, **INSIDE}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("item give Backpack --to Backpack", "inside itself"),
        ("item give Backpack --to Pouch", "inside itself: it holds Pouch"),
        ("item add Key --to Chalk", "item identify Chalk NAME"),
        ("item add Pouch --to Mira", "one of a kind"),
        ("item buy Backpack --by Vane --price 1gp", "one of a kind"),
        ("amend 4 --count 2", "one of a kind"),
        ("item use Chalk --count 4 --from Vane", "only 3"),
    ],
)
def test_what_cannot_be_is_refused(packed, command, cause):
    assert cause in packed.refused(command, "G12")


def test_an_effect_gives_no_second_one_of_a_kind(packed):
    assert packed("effect apply 'gain 1 item Pouch' --to Mira")["applied"][0]["kind"] == "pending"


def test_only_a_whole_name_makes_a_container(packed):
    packed('item add "Smith\'s hammer" --to Vane', "item add Key --to back")
    assert held(packed)["Key", "Backpack"] == 1
    packed.not_understood("item add Nail --to Smith")


def test_loose_ones_go_first_and_then_the_packed(packed):
    packed("item add Chalk --count 2 --to Vane", "item use Chalk --count 3")
    assert held(packed, "Pouch") == {("Chalk", "Pouch"): 2}
    packed("effect apply 'lose 1 item Chalk' --to Vane")
    assert packed("item sell Chalk --all")["balances"]["Vane"] == 1001


def test_a_player_reaches_into_their_own_bags_alone(packed):
    packed.seat("Ann").refused("item give Chalk --to Mira", "G11")
    packed.seat("Ann").refused("item use Chalk --from Pouch", "G11")
    packed.seat("Kim")("item give Chalk --to Vane", "item give Chalk --to Pouch", "undo")
    assert held(packed)["Chalk", "Vane"] == 1


def test_contents_leave_the_world_with_their_container(packed):
    assert "3 x Chalk goes with Pouch" in packed.text("item use Backpack")
    assert held(packed) == {}
    packed("undo")
    assert held(packed) == {("Backpack", "Vane"): 1, **INSIDE}
    packed("item use Backpack", "item add Backpack --count 2 --to Mira")
    assert held(packed) == {("Backpack", "Mira"): 2}


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("item give Pouch --to Vane", "item give Backpack --to Pouch"),
        ("item give Chalk --all --to Vane", "item add Pouch --to Mira"),
        ("item give Chalk --all --to Vane", "item use Backpack"),
    ],
)
def test_no_undo_makes_a_circle_or_fills_a_stack(packed, first, then):
    entry = packed(first)["entry"]
    packed(then)
    packed.refused(f"undo {entry}", "G6")


def test_identifying_keeps_contents_counters_and_value(packed):
    packed("counter new uses --of item", "counter set uses 2 Pouch --max 5", "item set Pouch --value 3gp")
    packed("item identify Pouch 'Bag of tricks'")
    shown = packed("item show tricks")
    assert (shown["held"], shown["value"], shown["counters"]) == ({"Backpack": 1}, 300, {"uses": 2})
    assert [each["name"] for each in shown["items"]] == ["Chalk"]
    assert packed("counter add uses 9 tricks")["values"] == {"Bag of tricks": 5}
    assert packed("counter show uses")["values"] == {"Bag of tricks": 5}
    assert "already" in packed.not_understood("item identify Chalk chalk")


def test_a_secret_in_a_bag_shows_only_to_the_gm(packed):
    entry = packed("item add Viper --to Pouch --secret")["entry"]
    packed("counter new venom --of item", "counter set venom 3 Viper --gm", "item give Backpack --to Mira")
    for read in ("item list", "pc show Mira", "item show Pouch", "counter list", "log"):
        assert "Viper" not in packed.text(read)
    assert ("Viper", "Pouch") in held(packed, "Mira --gm")
    packed(f"reveal {entry}")
    assert packed("item show Viper")["counters"] == {"venom": 3}


def test_status_shows_only_the_start_of_a_full_chest(table):
    table("item add Chest", *(f"item add Gem{number} --to Chest" for number in range(9)))
    assert len(table("status")["items"]) == 7
    assert "› 3 more in Chest" in table.text("status")
