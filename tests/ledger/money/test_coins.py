import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.errors import BadInput
from ledger.money.coins import LARGEST, PRESETS, Coinage

STERLING = "crown=240 shilling=12 penny=1"


@pytest.mark.parametrize(
    ("coins", "typed", "amount"),
    [
        ("standard", "12gp 5sp", 1250),
        ("standard", "12gp5sp", 1250),
        ("standard", "12.5 gp", 1250),
        ("standard", "1,200gp", 120_000),
        ("standard", "7", 700),
        ("standard", ".5", 50),
        ("standard", "3 GOLD, 2 silver and 1 copper", 321),
        ("dcc", "1pp 1ep", 11_000),
        ("5e", "1pp 1ep", 1050),
        ("decimal", "$1,234.56", 123_456),
        ("decimal", "3", 300),
        (STERLING, "2 crowns 3 shillings 4 pennies", 520),
        (STERLING, "0.5", 120),
    ],
)
def test_amounts_are_read_as_people_write_them(coins, typed, amount):
    assert Coinage.read(coins).parse(typed) == amount


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0.0.5gp", "not an amount"),
        ("0.005gp", "smallest coin"),
        ("1,5gp", "Write 1.5"),
        ("1.200", "could be 1200 or 1.2"),
        ("1 200", "not an amount"),
        ("12,34,567", "not an amount"),
        ("5pp", 'no coin "pp"'),
        ("-5gp", "negative"),
        ("1e3", "not an amount"),
        ("", "not an amount"),
        (".", "not an amount"),
        ("9" * 30, "largest amount"),
    ],
)
def test_an_unreadable_or_ambiguous_amount_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadInput) as error:
        Coinage.read("standard").parse(typed)
    assert cause in f"{error.value.message} {error.value.hint}"


@given(st.sampled_from([*PRESETS, STERLING]), st.integers(0, LARGEST))
def test_any_amount_reads_back_as_it_is_shown(coins, amount):
    coinage = Coinage.read(coins)
    assert coinage.parse(coinage.format(amount)) == amount


def test_electrum_and_platinum_are_read_but_not_shown():
    assert Coinage.read("5e").format(1267) == "12gp 6sp 7cp"


@pytest.mark.parametrize("coins", ["groats", "a=10", "a=1 A=2", "a=1 b=0", "(a=1) b=10", ""])
def test_a_coinage_needs_distinct_coins_down_to_one(coins):
    with pytest.raises(BadInput):
        Coinage.read(coins)
