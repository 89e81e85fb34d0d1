from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from ledger.chance.notation import parse
from ledger.chance.rolling import evaluate
from ledger.engine.decision import Call, Decision
from ledger.engine.supply import Supply
from ledger.games.factions import rules
from ledger.games.factions.opening import roll_for_hand
from ledger.games.factions.turn import Turn

HANDS = {2: 5, 3: 5, 4: 6, 5: 6, 6: 6, 7: 7, 8: 7, 9: 8, 10: 8, 11: 9, 12: 9}
D4, D6 = range(1, 5), range(1, 7)


def exact_odds(alignment):
    """Of each size of hand, from Table 1 and the dice alone."""
    if alignment == "lawful":
        throws = [(sum(faces), Fraction(1, 64)) for faces in product(D4, repeat=3)]
    elif alignment == "neutral":
        throws = [(sum(faces), Fraction(1, 36)) for faces in product(D6, repeat=2)]
    else:
        throws = [(plain + wild, Fraction(1, 36)) for plain in D6 for wild in range(1, 6)]
        # A second six is past 12 already, so what it explodes into cannot matter.
        throws += [(plain + 6 + extra, Fraction(1, 216)) for plain in D6 for extra in D6]
    odds = Counter()
    for total, chance in throws:
        odds[HANDS.get(total, 10)] += chance
    assert sum(odds.values()) == 1
    return odds


@pytest.mark.parametrize("alignment", ["lawful", "neutral", "chaotic"])
def test_f2_every_throw_of_the_ledgers_notation_gives_the_exact_odds_of_table_1(alignment):
    sides = 4 if alignment == "lawful" else 6
    odds = Counter()
    for faces in product(range(1, sides + 1), repeat=3):
        waiting = [*faces, 1]

        def throw(die, count, waiting=waiting):
            assert die == f"d{sides}"
            return [waiting.pop(0) for _ in range(count)]

        odds[rules.hand_size(evaluate(parse(rules.DICE[alignment]), throw).total)] += Fraction(1, sides**3)
    assert odds == exact_odds(alignment)


@pytest.mark.parametrize("alignment", ["lawful", "neutral", "chaotic"])
def test_f2_the_ledgers_own_seeded_dice_match_the_exact_odds(fragile, alignment):
    rolls = 3000
    with fragile.view() as view:
        decision = Decision(view.timeline, Call("gm"), Supply())
        view.timeline.on_event = decision.events.append
        seen = Counter(roll_for_hand(decision, Turn.blank(), rules.FACTION, alignment) for _ in range(rolls))
    expected = {size: rolls * chance for size, chance in exact_odds(alignment).items()}
    assert seen.keys() == expected.keys()
    # Chi-squared, against its 0.1% point for four or five degrees of freedom.
    limit = {5: 18.47, 6: 20.52}[len(expected)]
    assert sum((seen[size] - count) ** 2 / count for size, count in expected.items()) < limit


@pytest.mark.parametrize(
    ("alignments", "dice", "alignment", "dealt"),
    [
        ("lawful lawful", "4 4 4", "lawful", 9),
        ("lawful lawful chaotic", "4 4", "neutral", 7),
        ("chaotic neutral", "6 6", "neutral", 9),
        ("chaotic chaotic", "6 1", "chaotic", 7),
        ("chaotic chaotic", "1 6 6 2", "chaotic", 10),
    ],
)
def test_f2_a_majority_of_two_chooses_the_dice(rats, alignments, dice, alignment, dealt):
    for number, each in enumerate(alignments.split()):
        rats(f"pc add P{number} --alignment {each}", f"faction garrison P{number}")
    cards = ["2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH"][:dealt]
    turn = rats(f'faction turn --dice "{dice}" --cards "{" ".join(cards)} | 2S 3S 4S 5S 6S 7S 8S"')
    assert (turn["alignment"], turn["hand"], turn["face_down"]) == (alignment, cards, 7)
    assert turn["ante"] == {7: 1000, 9: 3000, 10: 4000}[dealt]


@pytest.mark.parametrize(("dice", "held"), [("1 1 1 1", 5), ("2 5 4", 8), ("3 1 6 2", 8)])
def test_f2_with_gm_rolls_a_d3_chooses_the_gms_dice(rats, deal, dice, held):
    rats("house set faction.gm_rolls true")
    turn = deal("2H 3H 4H 5H 6H", " ".join(f"{rank}S" for rank in range(2, 2 + held)), dice)
    assert (turn["face_down"], turn["ante"]) == (held, 1000)


def test_f2_an_empty_garrison_takes_no_turn_unless_the_gm_overrules(rats):
    rats("faction recall Vane")
    assert "faction garrison" in rats.refused("faction turn", "F2")
    assert rats("faction turn --overrule 'hirelings hold the fort'")["overruled"] == ["F2"]
