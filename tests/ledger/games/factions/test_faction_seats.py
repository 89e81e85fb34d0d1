"""G11: Kim's Vane is in the garrison, and Ann's Mira is not."""

import pytest

HAND, GM = "9H AC QS 2D 3D", "5H QD KH 10D 4S 6S AH"


@pytest.fixture
def kim(table):
    table("pc add Vane --player Kim", "pc add Mira --player Ann --purse 10gp", "faction new Rats")
    table("faction garrison Vane")
    return table.seat("Kim")


def deal(table, hand=HAND, gm=GM, trumps="", options=""):
    return table(f'faction turn --dice "1 1 {trumps}" --cards "{hand} | {gm}" {options}')


def offered(table, **terms):
    return [(move.command, dict(move.choices)) for move in table.moves(**terms)]


def test_only_a_player_in_the_garrison_plays_the_factions_side(table, kim):
    deal(table)
    ann = table.seat("Ann")
    ann.refused("faction play 9H", "G11")
    assert (ann.moves(), ann("faction show")["turn"]["next"]) == ([], [])
    assert offered(kim) == [("faction play", {"played": HAND.split()})]
    played = kim("faction play 9H")
    assert (played["next"], played["legal"], kim.moves()) == ([], None, [])


def test_a_player_never_plays_the_gms_side_even_in_a_run(table, kim):
    deal(table)
    kim.refused("faction play 9H KH", "G11")
    table("faction play 9H")
    for command in ("faction play KH", "faction auto", "faction auto --on"):
        kim.refused(command, "G11")
    table("faction play KH QD")
    kim.refused("faction play AC 2D 10D", "G11")
    assert [move["side"] for move in kim("faction play AC 2D --name Ash")["moves"]] == ["faction", "faction"]


def test_a_player_takes_a_turn_alone_against_the_ledger(table, kim):
    deal(table, options="--auto")
    while moves := kim.moves():
        kim(list(moves[0].example))
    assert table("faction read")["over"]


def test_a_player_gives_up_only_the_factions_aces(table, kim):
    deal(table, "JK AC QS 2D 3D", trumps="18")
    kim.refused("faction reverse AH", "G11")
    assert ("faction reverse", {"ace": ["AC"]}) in offered(kim)
    assert kim("faction reverse AC")["trumps"] == [{"card": "The Moon", "reversed": True}]


def test_a_player_swaps_only_the_factions_trumps(table, kim):
    deal(table, gm="JK JK KH 10D 4S 6S AH", trumps="1 2")
    kim.refused("faction swap", "G11")
    table("faction abandon --why again")
    deal(table, "JK JK QS 2D 3D", trumps="1 2")
    assert [trump["reversed"] for trump in kim("faction swap")["trumps"]] == [True, False]


def test_the_garrisons_players_tell_the_normal_cards(table, kim):
    deal(table)
    table("faction play 9H KH 10D 2D QD 3D 4S QS AC 6S")
    tellers = {each["card"]: each["teller"] for each in kim("faction read")["active"]}
    assert (tellers["QS"], tellers["KH"]) == ("faction", "gm")
    kim.refused("faction story 'QS, KH' 'We won.'", "G11")
    table.seat("Ann").refused("faction story QS 'We won.'", "G11")
    assert kim("faction story QS 'We won.'")["tellers"] == ["faction"]


def test_a_player_garrisons_and_recalls_their_own_pc_and_pays_the_dues(table, kim):
    ann = table.seat("Ann")
    table("party add Others", "faction new Crows --party Others")
    for command in (
        "garrison Mira --no-dues",
        "garrison Mira --faction Crows",
        "garrison Mira Vane",
        "recall Vane",
    ):
        ann.refused(f"faction {command}", "G11")
    assert ann("faction garrison Mira")["dues"] == 100
    assert ann("faction recall Mira")["recalled"] == ["Mira"]


def test_dealing_abandoning_and_declaring_are_the_gms(table, kim):
    kim.refused("faction turn", "G11")
    deal(table)
    for command in ("abandon --why no", "asset grant Ash QD", "gift Vane luck", "disband Rats"):
        kim.refused(f"faction {command}", "G11")


def test_the_gms_cards_are_offered_only_with_gm(table, kim):
    deal(table)
    assert table("faction play 9H")["next"] == ["campaign faction play CARD", "campaign faction auto"]
    assert "faction play" not in dict(offered(table))
    assert ("faction play", {"played": ["5H", "KH", "AH"]}) in offered(table, gm=True)
