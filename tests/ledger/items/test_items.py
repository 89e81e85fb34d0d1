"""G12."""

import shlex

import pytest


@pytest.fixture
def party(table):
    table("pc add Vane --player Kim --purse 10gp", "pc add Mira --player Ann", "npc add Fence")
    table("item add 'Silver ring' --to Vane --value 50gp", "item add Arrow --to Vane --count 20")
    return table


def held(table, more=""):
    return {(each["holder"], each["name"]): each["count"] for each in table(f"item list {more}")["items"]}


def test_nobody_gives_what_they_do_not_hold_even_by_an_overrule(party):
    assert "only 20" in party.refused("item give Arrow --to Mira --count 21 --overrule why", "G12")
    party.refused("item use ring --from Mira --all", "G12")
    party.refused("item buy ring --by Vane --from Fence --price 1gp", "G12")
    party("item use ring")
    assert "Nobody has" in party.refused("item sell ring", "G12")


def test_a_trade_moves_the_thing_and_the_money_or_neither(party):
    party.refused("item buy Horse --by Vane --price 11gp", "G2")
    party.not_understood("item show Horse")
    assert party("item sell ring --to Fence")["balances"] == {"Fence": -5000, "Vane": 6000}
    assert party("item buy ring --by Vane --from Fence --price 55gp")["held"] == {"Fence": 0, "Vane": 1}
    party("undo")
    assert held(party) == {("Fence", "Silver ring"): 1, ("Vane", "Arrow"): 20}
    assert party("balance")["balances"]["Vane"] == 6000


def test_a_party_and_a_place_hold_things_but_have_no_purse(party):
    party("place add Quay", "item add Boat", "item add Net --to Quay --value 1gp --count 3")
    assert "--purse" in party.not_understood("item sell Boat --price 3gp")
    assert party("item sell Boat --price 3gp --purse Mira")["balances"]["Mira"] == 300
    bought = party("item buy Net --count 2 --from Quay --by 'The party' --purse Vane")
    assert (bought["held"], bought["balances"]["Vane"]) == ({"Quay": 1, "The party": 2}, 800)
    assert [each["name"] for each in party("status")["items"]] == ["Net"]


def test_a_place_that_shares_a_characters_name_is_told_apart_by_its_kind(party):
    party("place add Mira")
    assert '"pc:Mira" or "place:Mira"' in party.not_understood("item give ring --to Mira")
    party("item give ring --to place:Mira")
    assert party("pc show Mira")["items"] == []


def test_part_of_a_name_means_the_thing_that_its_holder_has(party):
    party("item add 'Gold ring' --to Mira", "item add Arrow --to Mira")
    assert "Gold ring or Silver ring" in party.not_understood("item use ring")
    assert "--from" in party.not_understood("item use Arrow")
    assert party("item use ring --from Mira")["name"] == "Gold ring"
    assert party("item use ring")["name"] == "Silver ring"


def test_more_of_a_known_thing_cannot_quietly_change_its_value(party):
    assert "item set" in party.not_understood("item add 'silver RING' --value 5gp")
    party("item set ring --value 5gp --note Tarnished", "item add 'silver RING' --to Vane --value 5gp")
    assert party("item list Vane")["worth"] == 1000
    assert "2 x Silver ring  5gp each  Tarnished" in party.text("pc show Vane")


@pytest.mark.parametrize(
    "command",
    [
        "item add ' '",
        "item add Rope --to world",
        "item add Rope --to Nobody",
        "item add Arrow --to Vane --count 999999999",
        "item give Arrow --to Vane",
        "item give Arrow --to Mira --all --count 2",
        "item sell Arrow",
        "item sell Arrow --price 0",
        "item set Arrow",
    ],
)
def test_bad_input_writes_nothing(party, command):
    party.not_understood(command)


def test_one_holders_dealings_do_not_stop_anothers_from_being_undone(party):
    gift = party("item give Arrow --to Mira --count 5")["entry"]
    shot = party("item use Arrow --from Mira")["entry"]
    party("item use Arrow --from Vane", f"undo {shot}")
    party.refused(f"undo {gift}", "G6")
    assert held(party, "Mira") == {("Mira", "Arrow"): 5}


def test_a_player_gives_and_uses_only_what_their_pcs_hold(party):
    kim, ann = party.seat("Kim"), party.seat("Ann")
    party("item add Arrow --to Fence", "item add Tent")
    assert kim("item give Arrow --to Mira --count 2")["held"] == {"Vane": 18, "Mira": 2}
    assert ann("item use Arrow")["held"] == {"Mira": 1}
    for command in (
        "item give ring --to Mira",
        "item give Tent --to Mira",
        "item give Arrow --from Fence --to Mira",
        "item give Arrow --from world --to Mira",
        "item add Crown --to Mira",
        "item buy Crown --by Mira --price 1cp",
        "item sell Arrow --price 100gp",
        "item set Arrow --value 100gp",
    ):
        ann.refused(command, "G11")


def test_an_heir_gets_everything_and_with_none_it_is_a_loose_end(party):
    assert "20 x Arrow" in " ".join(party("pc retire Vane")["loose_ends"])
    party("undo", "item add Arrow --to Mira", "pc retire Vane --heir Mira")
    assert held(party) == {("Mira", "Silver ring"): 1, ("Mira", "Arrow"): 21}
    party("undo")
    assert held(party, "Mira") == {("Mira", "Arrow"): 1}


def test_an_items_history_tells_everyone_who_has_held_it(party):
    party("item give ring --to Mira --for luck", "item use ring", "undo", "item rename ring Band")
    party("item sell Band --to Fence --price 3gp")
    shown = party("item show Band")
    assert shown["held"] == {"Fence": 1}
    assert [(each["text"], bool(each["undone_by"])) for each in shown["history"]] == [
        ("Vane gets Band. Band has a value of 50gp apiece.", False),
        ("Band goes from Vane to Mira (luck).", False),
        ("Mira uses up Band.", True),
        ("Silver ring is now called Band.", False),
        ("Mira sells Band to Fence for 3gp.", False),
    ]


def test_the_corrections_of_an_overturned_trade_put_everything_back(party):
    before = held(party), party("balance")["balances"]["Vane"]
    sale = party("item sell Arrow --count 4 --price 1gp")["entry"]
    party(f"dispute open {sale} 'Nobody was buying'")
    for effect in party("dispute rule 1 --overturn True")["effects"]:
        party(shlex.split(effect["command"])[1:])
    assert (held(party), party("balance")["balances"]["Vane"]) == before


def test_things_are_in_the_log_search_sql_and_csv(party):
    party("day next", "item sell Arrow --count 4 --to Fence --price 1gp", "item use ring", "undo")
    party("item give ring --to Mira --for '=luck'")
    assert (
        len(party("log --about Arrow")["entries"])
        == len(party("log --kind item --character Mira")["entries"]) + 1
        == 2
    )
    assert "Silver ring" in party.text("report search luck")
    assert party.text("report items --csv --day 2").splitlines()[1:] == [
        "Mira,Silver ring,1,50.00,50.00,",
        "Vane,Arrow,16,,,",
        "Fence,Arrow,4,,,",
    ]
    assert "'=luck" in party.text("report items --moves --csv")
    rows = party("sql 'select how, giver, taker, count, price from item_moves where day = 2'")["rows"]
    assert [list(row.values()) for row in rows] == [
        ["sold", "Vane", "Fence", 4, 100],
        ["given", "Vane", "Mira", 1, None],
    ]
