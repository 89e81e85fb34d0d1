import pytest

from ledger.games.prodigy.contest.skills import DICE, failure, failure_table

# What must be in the suit's heading, and then in the cells of its A, K, Q and J.
RANKED = "4 rank, 3 rank, 2 rank, 1 rank"
FERAL = "feral, man-eater, goes for, fears, 1 more card"
CELLS = {
    "caravanner": (
        f"social, {RANKED}",
        "card is added, by 2, by 1, by 1, by 1",
        f"physical, {RANKED}",
        f"mental, {RANKED}",
    ),
    "mechanist": (
        "jams, for good, 4 people, 3 people, 2 people",
        "pick, 4 picks, 3 picks, 2 picks, 2 picks",
        "noise, (6d6) yards, (6d4) yards, (4d6) yards, (4d4) yards",
        "slow, 4 times, 3 times, 2 times, 2 times",
    ),
    "ritual": (
        "change, (2d4+2d6), (2d4+1d6), (1d4+1d6), (1d6)",
        "greedy, 4 times, 3 times, 3 times, 2 times",
        "drained, 1 injury, 3 damage, 2 damage, 2 damage",
        "flawed, higher tier, everything, ritual to chance, focus",
    ),
    "wildcrafter": (
        "tainted, half, third, quarter, quarter",
        "wrong plants, whole, three quarters, half, half",
        "gear, 8 pieces, 6 pieces, 4 pieces, 2 pieces",
        "infection, 1 injury, 3 damage, 2 damage, 1 damage",
    ),
    "wrangler": (
        "defiant, never, 4 times, 3 times, 2 times",
        "defiant, unbroken, 4 times, 3 times, 2 times",
        FERAL,
        FERAL,
    ),
}
ARTIST = ("card,text", "Hearts,offence", "diamonds,waste", "clubs,a broken tool", "spades,dull work")


@pytest.mark.parametrize("skill", CELLS)
def test_s2_every_cell_of_the_table(campaign, skill):
    with campaign.view() as view:
        table = failure_table(view, skill)
    assert len(table.house) == 20
    for suit, cells in zip("HDCS", CELLS[skill], strict=True):
        for rank, words in zip("7AKQJ", cells.split(", "), strict=True):
            found = failure(table, rank + suit, lambda dice: 99)
            assert words in found.text, rank + suit
            assert found.intensity == (7 if rank == "7" else None)
            assert found.rolled == (99 if "(" in words else None)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("lose 2d4 + 1d6 hours", ["2d4 + 1d6"]),
        ("d6+1 rats, 2D8*10 sp", ["d6+1", "2D8*10"]),
        ("1d4 - 2 of them flee", ["1d4"]),
        ("the 3rd odd4 day", []),
    ],
)
def test_s2_dice_are_found_in_a_gms_own_words(text, dice):
    assert DICE.findall(text) == dice


def test_a_gm_adds_a_skill_by_importing_its_table(town, table_file):
    assert "import table" in town.not_understood("contest start Vane artist --difficulty 1")
    town(table_file("Artist", *ARTIST, "king of diamonds,2d6 pots of paint"), "pc set Vane --skill artist=3")
    assert town("contest skills")["skills"][-1] == "artist"
    town("contest start Vane art --difficulty 3 --cards 'KD 4H QH | 2S 3S 4S'", "contest play")
    assert [each["text"] for each in town("contest resolve --dice '3 4'")["failures"]] == [
        "7 (2d6) pots of paint",
        "offence, at intensity 4",
        "offence, at intensity 12",
    ]


def test_a_gms_row_replaces_only_its_own_cell(town, table_file):
    town(table_file("mechanist", "card,text", "KD,the pick melts"))
    failures = town("contest record Vane mechanist --lost --undefeated 'KD AD'")["failures"]
    assert [each["text"] for each in failures] == ["the pick melts", "4 picks snap"]
    assert [row["key"] for row in town("contest skills mechanist")["rows"] if row["own"]] == ["KD"]


def test_a_table_that_would_fail_in_play_is_refused_before_a_card_is_drawn(town, table_file):
    assert "The Moon" in town.not_understood(table_file("ritual", "card,text", "The Moon,odd"))
    assert "KD" in town.not_understood(table_file("ritual", "card,text", "KD,1d0 frogs"))
    town(table_file("artist", *ARTIST[:-1]))
    assert "no row for spades" in town.not_understood("contest start Vane artist --difficulty 1")
