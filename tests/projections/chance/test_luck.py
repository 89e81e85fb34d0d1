from collections import Counter
from itertools import product
from math import comb
from random import Random

import pytest

from projections.chance import odds
from projections.chance.odds import card_odds, dice_odds, face_odds
from tests.benchmarks.false_alarms import TABLES, alarms


def rolls(die, faces, more=""):
    faces = list(faces)
    return f"roll {len(faces)}{die} --dice '{' '.join(map(str, faces))}' {more}"


def verdicts(answer):
    return {each["player"]: each["verdict"] for each in answer["luck"]}


@pytest.fixture
def party(campaign):
    campaign("pc add Vane --player Kim", "pc add Mira --player Sam", "npc add Warden")
    return campaign


@pytest.mark.parametrize("command", ["audit", "report dice"])
def test_a_fair_sum_of_unfair_faces_is_unusual_and_so_are_the_gms_twenties(party, command):
    party(rolls("d20", [1, 20] * 20, "--by Vane"), rolls("d20", [20] * 40), "roll 200d20+50d6 --by Mira")
    assert verdicts(party(command)) == {"Kim": "unusual", "Sam": "ordinary", "The GM": "unusual"}
    text = party.text(command)
    assert "the faces 1 and 20 each came up 20 times, where 2 is par" in text
    assert "the face 20 came up 40 times" in text
    assert text.count("nothing unusual") == 1


@pytest.mark.parametrize(
    ("die", "faces"),
    [
        ("d20", [*range(6, 16)] * 6),
        ("d20", [*range(2, 20)] * 25),
        ("d100", [*range(26, 76)] * 4),
        ("d1000000", [1, 1_000_000] * 10),
        ("dF", [0] * 20),
    ],
)
def test_other_dice_that_keep_to_par_are_found_out(campaign, die, faces):
    [luck] = campaign(rolls(die, faces), "audit")["luck"]
    assert (luck["got"], luck["verdict"]) == (luck["expected"], "unusual")


def test_dice_belong_to_the_seat_then_to_the_pc_and_else_to_the_gm(party):
    party("roll 2d6 --as kim", "roll 3d6 --by Vane", "roll 4d6 --by Warden", "roll 5d6", "roll d1")
    party("roll 9d6", "undo")
    assert {it["player"]: it["count"] for it in party("audit")["luck"]} == {"Kim": 5, "The GM": 10}
    assert party("report dice --as Sam")["luck"] == party("audit")["luck"]


def test_the_report_takes_the_filters_and_gives_every_face_as_a_row(party):
    last = party(rolls("d4", [1, 1, 3], "--by Vane"), "status")["entries"]
    party("day next", rolls("d4", [2], "--by Vane"), rolls("d4", [4]))
    first_day = [(row["face"], row["count"], row["fair"]) for row in party("report dice --day 1")["faces"]]
    assert first_day == [(1, 2, 0.75), (2, 0, 0.75), (3, 1, 0.75), (4, 0, 0.75)]
    assert party(f"report dice --at {last}") == party("report dice --day 1")
    assert list(verdicts(party("report dice --character Vane"))) == ["Kim"]
    assert "Kim,d4,2,1,1.0" in party.text("report dice --csv")
    assert "from 1 to 4: 2 1 1 0" in party.text("report dice --markdown")


def test_a_secret_roll_changes_nothing_even_when_it_is_revealed(party):
    before = party("roll 40d20", "audit")["luck"]
    entry = party(rolls("d20", [20] * 40, "--secret"), "status")["entries"]
    party("roll 40d6 --secret --by Vane")
    reads = ("audit", "audit --gm", "report dice", "report dice --gm")
    assert all(party(read)["luck"] == before for read in reads)
    party(f"reveal {entry}")
    assert all(party(read)["luck"] == before for read in reads)


def test_one_faces_chance_is_binomial_and_allows_for_every_face_both_ways_and_both_tests():
    counts = dict.fromkeys(range(1, 16), 2) | {20: 10}
    tail = sum(comb(40, times) * 19 ** (40 - times) for times in range(10, 41)) / 20**40
    assert face_odds("d20", counts) == (pytest.approx(tail * 20 * 2 * 2), 20)


@pytest.mark.parametrize(("sides", "count"), [(2, 40), (3, 30), (4, 16)])
def test_counting_every_way_to_roll_no_chance_of_the_faces_is_too_low(sides, count):
    found = []
    for some in product(range(count + 1), repeat=sides - 1):
        if (rest := count - sum(some)) >= 0:
            counts = (*some, rest)
            ways = 1
            for at, times in enumerate(counts):
                ways *= comb(sum(counts[at:]), times)
            seen = {face: times for face, times in enumerate(counts, 1) if times}
            found.append((face_odds(f"d{sides}", seen).chance, ways / sides**count))
    so_far = 0
    for chance, weight in sorted(found):
        so_far += weight
        assert so_far <= chance + 1e-9
    assert so_far == pytest.approx(1)


def test_the_bounds_for_large_samples_are_never_below_the_exact_chances(monkeypatch):
    def chances():
        dice = [dice_odds(Counter(d20=30, d6=20, d100=1), total)[1] for total in range(200, 700, 7)]
        return dice + [card_odds(draws, high)[1] for high in range(5, 60)]

    rng = Random(0)
    draws = [rng.uniform(0.1, 0.5) for _ in range(100)]
    exact = chances()
    monkeypatch.setattr(odds, "MOST_WORK", 0)
    assert all(bound >= true for bound, true in zip(chances(), exact, strict=True))


@pytest.mark.parametrize("name", TABLES)
def test_fair_tables_raise_fewer_false_alarms_than_are_allowed(name, long):
    """A short run could not tell one in a thousand from five, so it allows one in ten."""
    tables, allowed = (20_000, 0.001) if long else (300, 0.1)
    assert alarms(name, tables, allowed) < tables * allowed


# The better of two d20, for a quarter of all the pairs.
ADVANTAGE = [max(pair) for pair in product(range(1, 21), repeat=2)][::4]


@pytest.mark.parametrize("fair", [rolls("d1000", [500]), rolls("d100", [*range(7, 97, 3)])])
def test_fair_big_dice_do_not_hide_a_crooked_small_one(campaign, fair):
    assert verdicts(campaign(rolls("d20", ADVANTAGE), fair, "report dice")) == {"The GM": "unusual"}
    text = campaign.text("report dice")
    assert f"100 rolls of a d20 came to {sum(ADVANTAGE):,}, where 1,050 is par" in text
    assert "nothing unusual" not in text and "of the d20" not in text


def test_nor_a_lean_that_is_shared_among_several_small_ones(campaign):
    campaign(*(rolls(f"d{sides}", range(sides // 2, sides + 1)) for sides in (4, 6, 8, 10, 12, 14, 16, 18)))
    campaign(*(rolls(f"d{sides}", [sides]) for sides in (4, 6, 8, 10)), rolls("d1000", [500]))
    assert "weighed alike, they lean one way" in campaign.text("report dice")


def test_dice_stay_with_whoever_played_the_pc_then(party):
    party("pc add Ada", "roll d6 --by Ada", "pc set Ada --player Jo", "roll 2d6 --by Ada")
    party(
        "pc set Ada --player Lee", "roll 4d6 --by Ada", "pc set Ada --player Sam", "undo", "roll 8d6 --by Ada"
    )
    party("pc set Ada --player ''", "roll 16d6 --by Ada", "pc set Ada --player Kim")
    for read in ("audit", "report dice"):
        assert {it["player"]: it["count"] for it in party(read)["luck"]} == {"Jo": 3, "Lee": 12, "Ada": 16}


def test_every_face_that_stands_out_is_named_and_a_d100s_counts_are_labelled(campaign):
    campaign(rolls("d6", [1] * 33 + [6] * 27), rolls("d100", [13]))
    text = " ".join(campaign.text("report dice").split())
    assert "the faces 1 and 6 came up 33 and 27 times" in text
    assert "from 11 to 20: 0 0 1 0 0 0 0 0 0 0;" in text


def test_a_player_named_as_the_roller_is_told_their_pc(party):
    said = party.not_understood("roll d20 --by kim")
    assert "Vane" in said and "npc add" not in said
