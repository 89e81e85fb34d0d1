import hmac
from collections import Counter

import pytest

from ledger.cards.playing import STANDARD
from ledger.chance.stream import below, several_below

SEED = bytes(range(32)).hex()
# The chi-square that a fair source exceeds one time in a thousand, by number of outcomes.
LIMITS = {6: 20.52, 20: 43.82, 52: 87.97}


def chi_square(values, size):
    counts, expected = Counter(values), len(values) / size
    return sum((counts[value] - expected) ** 2 / expected for value in range(size))


def sample(generator, size, bits):
    values, counter = [], 0
    for _ in range(size * 200):
        value, counter = generator(size, SEED, counter, "cut", bits)
        values.append(value)
    return values


def by_modulo(size, seed, counter, cut, bits):
    block = hmac.digest(bytes.fromhex(seed), f"{counter}:{cut}".encode(), "sha256")
    return (int.from_bytes(block) >> (256 - bits)) % size, counter + 1


@pytest.mark.parametrize("size", LIMITS)
def test_values_are_uniform(size):
    assert chi_square(sample(below, size, 256), size) < LIMITS[size]


@pytest.mark.parametrize(("size", "bits"), [(6, 3), (20, 5), (52, 6)])
def test_rejection_keeps_a_reduced_generator_uniform_where_a_modulo_would_not(size, bits):
    assert chi_square(sample(below, size, bits), size) < LIMITS[size]
    assert chi_square(sample(by_modulo, size, bits), size) > LIMITS[size]


def test_the_cut_changes_what_comes():
    assert several_below(1000, 5, SEED, 0, "salt") != several_below(1000, 5, SEED, 0, "iron")


def test_the_ledgers_own_dice_are_uniform(campaign):
    faces = campaign("roll 1000d20")["dice"] + campaign("roll 1000d20")["dice"]
    assert chi_square([face - 1 for face in faces], 20) < LIMITS[20]


def test_the_ledgers_own_draws_are_uniform(campaign, tmp_path):
    rounds = "deck draw main 13\ndeck shuffle main --all\n" * 60
    (tmp_path / "draws.txt").write_text(f"deck new main\n{rounds}")
    told = campaign("run draws.txt --deal")["entries"][1::2]
    cards = [card for entry in told for card in entry["text"].replace(",", " ").split() if card in STANDARD]
    assert len(cards) == 13 * 60
    assert chi_square([STANDARD.index(card) for card in cards], 52) < LIMITS[52]
