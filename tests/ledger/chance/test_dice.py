import pytest

from ledger.chance.notation import parse
from ledger.chance.rolling import evaluate
from ledger.errors import BadInput


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("D%", [100], 100),
        ("4dF", [1, -1, 0, 1], 1),
        ("1 + 3d6 * 10", [1, 2, 3], 61),
        ("(1d4+1)×2", [3], 8),
        ("-d4-2-1", [4], -7),
        ("4d6kh3", [1, 5, 3, 5], 13),
        ("2d20kl", [17, 4], 4),
        ("4d6dl", [2, 2, 6, 3], 11),
        ("4d6dh2", [2, 1, 6, 3], 3),
        ("2d6kh5", [2, 3], 5),
        ("3d20dhdl", [20, 1, 9], 9),
        # All the dice are rolled, and then one more for each that exploded.
        ("2d6!", [6, 2, 6, 1], 15),
        ("2d6x", [6, 2, 3], 11),
        # An extra die is a die of its own, so it does not add to the one that exploded.
        ("2d6!kh", [6, 2, 5], 6),
        ("2d6kl!", [6, 2], 2),
        ("1d10 + 2[Reflex]", [4], 6),
        ("(2d6[fire/cold] + 1)[x2 > 3]", [4, 5], 10),
        ("/r 1d20 + 3 # to hit", [9], 12),
        ("[[1d6[fire]]]", [2], 2),
        ("1d20–2 − 1 — 1", [9], 5),
        # A rerolled die is replaced, and the new face stands unless the reroll is rr.
        ("2d6r1", [1, 4, 5], 9),
        ("2d6r", [1, 4, 1], 5),
        ("2d6rr1", [1, 4, 1, 3], 7),
        ("2d6r<3", [2, 3, 1], 4),
        ("2d6r<=3", [2, 3, 1, 6], 7),
        ("4d6r1kh3", [1, 2, 3, 4, 6], 13),
        ("d6xo", [6, 6], 12),
        ("d10x>=9", [9, 10, 8], 27),
        ("2d20min10", [3, 15], 25),
        ("2d6max4", [3, 6], 7),
        ("4d6cs>=5", [5, 6, 4, 1], 2),
        # cs, min and max say what a die counts as. Every modifier tests its face.
        ("3d6cs>=5r1", [6, 5, 2], 2),
        ("3d6cs>=5kl2", [6, 5, 2], 1),
        ("3d6cs<=2kh1", [6, 1, 2], 0),
        ("3d6cs>=5cs<=3", [6, 3, 2], 2),
        ("2d6min3cs>=3", [1, 4], 1),
        ("2d6min3r1", [1, 2, 5], 8),
        ("2d6max4x", [6, 5, 3], 11),
        ("2d6min5max3", [1, 6], 8),
        ("2d6min4min2", [1, 3], 6),
        ("2d6min6x", [2, 3], 12),
        # A bound holds for the dice thrown so far, and of two equal faces the earlier is lost.
        ("2d6min3r1kh", [1, 2, 2], 2),
        ("2d6min3r1dh", [1, 2, 2], 2),
        # A die that is thrown after cs is a success or not, like the others.
        ("3d10cs>=8x=10", [10, 3, 8, 9], 3),
        ("3d10x=10cs>=8", [10, 3, 8, 9], 3),
        ("3d6cs>=5r1", [6, 1, 2, 4], 1),
        ("{1d8x,1d6x}kh", [8, 2, 5], 10),
        ("{2d6 + 1, d20, 9}dl + 1", [1, 2, 15], 25),
        ("{d4[a], d6[b]}", [3, 5], 8),
    ],
)
def test_notation_is_read_as_foundry_reads_it(notation, faces, total):
    left = list(faces)
    assert evaluate(parse(notation), lambda die, count: [left.pop(0) for _ in range(count)]).total == total
    assert left == []


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("4d6k3", "kh or kl"),
        ("4d6d1", "dl or dh"),
        ("5d6>4", "counts successes"),
        ("2d6x10", "multiplies"),
        ("d6!!", "compounding"),
        ("d6/2", "round"),
        ("1d0", "no d0"),
        ("0d6", "0 dice"),
        ("1000000d6", "1,000,000 dice"),
        ("600d6+600d6", "1,200 dice"),
        ("d1!", "never stop"),
        ("d6rr<7", "never stop"),
        ("d6!>4", "targeted"),
        ("2d6ro1", "reroll once"),
        ("{4d6}kh3", "braces"),
        ("{d6,d8}k", "kh or kl"),
        ("{d6,}", "not a roll"),
        ("{d6,d8", "not a roll"),
        ("d6[fire", "not a roll"),
        ("1[a]2", "not a roll"),
        ("4d6kh0", "no dice"),
        ("1d6 2", "not a roll"),
        ("(d6", "not a roll"),
        ("d6+", "not a roll"),
        ("", "not a roll"),
        ("(" * 500, "200 characters"),
    ],
)
def test_disputed_or_senseless_notation_is_refused_with_its_cause(notation, cause):
    with pytest.raises(BadInput) as error:
        parse(notation)
    assert cause in f"{error.value.message} {error.value.hint}"


@pytest.mark.parametrize(("notation", "face"), [("d6", 7), ("d6", 0), ("dF", 2), ("d%", 101)])
def test_g5_a_die_shows_only_its_own_faces(campaign, notation, face):
    campaign.refused(f"roll {notation} --dice {face} --overrule 'it is loaded'", "G5")


@pytest.mark.parametrize(
    ("notation", "faces", "dropped"), [("2d6r1", "1 4 5", [1]), ("{2d6kh,2d8}kl", "2 5 4 4", [4, 4, 2])]
)
def test_faces_that_do_not_count_are_on_the_record(campaign, notation, faces, dropped):
    assert campaign(f"roll '{notation}' --dice '{faces}'")["dropped"] == dropped


def test_fate_dice_can_be_given_by_their_signs(campaign):
    assert campaign("roll 4dF --dice '+ + 0 -'")["total"] == 1


def test_the_wrong_number_of_table_dice_says_what_was_needed(campaign):
    assert "2d6 still needed" in campaign.not_understood("roll 3d6 --dice 4")
    assert "needed 1d6" in campaign.not_understood("roll d6 --dice '4 4'")
