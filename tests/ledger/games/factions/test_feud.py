import pytest

DEAL = "--dice '1 1 1 1' --cards 'AH 2C 3C 4C 5C | 2H 9C 10C 2S 3S'"


@pytest.fixture
def rivals(rats, table):
    table("faction new Guild --npc --coffers 10gp", "faction new Cult --npc --coffers 10gp")
    return table


def test_the_ledger_plays_both_hands_to_the_end_in_one_entry(rivals):
    before = rivals.open.head().number
    played = rivals(f"faction feud Guild Cult {DEAL}")
    assert played["over"] and played["entry"] == before + 1
    for side, hand in (("faction", "AH 2C 3C 4C 5C"), ("gm", "2H 9C 10C 2S 3S")):
        assert {each["card"] for each in played["moves"] if each["side"] == side} == set(hand.split())
    assert {each.command for each in rivals.moves(gm=True)} == {"faction story"}


def test_the_faction_that_takes_the_turn_pays_the_ante(rivals):
    rivals(f"faction feud Guild Cult {DEAL}")
    assert rivals("balance")["balances"].items() >= {"Guild": 900, "Cult": 1000}.items()
    rivals("undo")
    assert rivals("balance")["balances"]["Guild"] == 1000


def test_each_rolls_by_its_own_alignment_or_else_by_its_garrisons(rivals):
    rivals("npc add A --alignment chaotic", "npc add B --alignment chaotic")
    rivals("faction garrison A B --faction Cult", "faction align Guild lawful")
    told = rivals.text(
        "faction feud Guild Cult --dice '4 4 4 6 6 1' --cards "
        "'2H 3H 4H 5H 6H 7H 8H 9H 10H | 2S 3S 4S 5S 6S 7S 8S 9S 10S JS'"
    )
    assert "Guild rolls 3d4: 4 4 4 makes 12, for a hand of 9" in told
    assert "Cult rolls 1d6+1d6!: 6 6 1 makes 13, for a hand of 10" in told


def test_a_side_keeps_what_it_assumes(rivals):
    rivals("faction feud Guild Cult --dice '1 1 1 1' --cards 'QH JH QD JD QS | AC 2C 3C 4C 5C'")
    assert [each["owner"] for each in rivals("faction asset list")["assets"]] == ["Cult"]


def test_every_story_of_a_feud_is_the_gms(rivals):
    rivals(f"faction feud Guild Cult {DEAL}")
    active = rivals("faction read Guild")["active"]
    assert {each["teller"] for each in active} == {"gm"}
    assert {each["reversed"] for each in active} == {True, False}
    assert rivals("faction story AH 'A truce.' --faction Guild")["tellers"] == ["gm"]


def test_the_ledger_never_plays_the_players_hand(rivals):
    for command in ("faction feud Rats Cult", "faction feud Cult Rats", "faction align Rats lawful"):
        rivals.refused(command, "F9")
    rivals.not_understood("faction feud Cult Cult")
