"""G15: two campaigns play alike, but one records wrong amounts and amends them later."""

import random
from collections import Counter
from contextlib import closing, suppress

import pytest

from ledger.errors import Refused
from tests.support.table import Table
from tests.support.terminal import Terminal

PCS = ["Vane", "Mira", "Oto"]
HOLDERS = [*PCS, "Kitty", "Warden", "world"]
SETUP = [*(f"pc add {pc} --purse 5gp" for pc in PCS), "account add Kitty --purse 5gp", "npc add Warden"]


def worth(table):
    """Each holder's purse, plus what they are owed, less what they owe."""
    found = Counter({name: table(f"balance {name}")["balances"][name] for name in HOLDERS})
    for debt in table("debt list")["debts"]:
        found[debt["creditor"]] += debt["amount"]
        found[debt["debtor"]] -= debt["amount"]
    return dict(found)


def dealing(rng):
    """A command with a place for its amount."""
    one, other, third = rng.sample(HOLDERS, 3)
    return rng.choice(
        [
            f"pay {one} {other} {{}}cp",
            f"split {one} {{}}cp {other} {third} {rng.choice(['', one])}",
            f"debt add {one} {other} {{}}cp {rng.choice(['', '--lend'])}",
        ]
    )


def play_wrongly(rng, wrong, right):
    """Returns the right amount of each entry. Whatever the wrong amounts let be paid is paid in both."""
    mistakes = {}
    for _ in range(25):
        command, amount, recorded = dealing(rng), rng.randint(3, 600), rng.randint(3, 600)
        try:
            done = wrong(command.format(recorded))
        except Refused:
            continue
        right(command.format(amount) + " --overrule 'it was paid'")
        if recorded != amount:
            mistakes[done["entry"]] = amount
        if "id" in done and rng.random() < 0.5:
            # Repaying changes nobody's worth, so the other campaign need not.
            with suppress(Refused):
                wrong(f"debt pay {done['id']} --amount {rng.randint(1, recorded)}cp")
    return mistakes


@pytest.mark.parametrize("seed", range(2))
def test_after_amending_each_holder_is_worth_what_the_right_amounts_would_have_given(
    seed, tmp_path, campaign
):
    rng, other = random.Random(seed), Terminal(tmp_path / "right.campaign")
    other("init Right")
    with closing(Table(campaign.path)) as wrong, closing(Table(other.path)) as right:
        wrong(*SETUP)
        right(*SETUP)
        mistakes = list(play_wrongly(rng, wrong, right).items())
        expected = worth(right)
        assert worth(wrong) != expected
        left_owing = 0
        # A second wrong amount first, so that amendments are amended too.
        for entry, amount in [
            *((entry, 700) for entry, _ in mistakes[::3]),
            *rng.sample(mistakes, len(mistakes)),
        ]:
            left_owing += len(wrong(f"amend {entry} --amount {amount}cp --owe")["debts"])
        assert worth(wrong) == expected
        assert left_owing
        assert all(wrong("balance")["balances"][name] >= 0 for name in (*PCS, "Kitty"))
