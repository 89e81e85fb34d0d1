"""Among more names than are loaded at once, a slip or a part of a name is still understood."""

import pytest

from ledger.engine.timeline import Timeline
from ledger.world import names

TRINKETS = 60


@pytest.fixture
def crowded(table, monkeypatch):
    monkeypatch.setattr(names, "LOADED_AT_ONCE", 14)
    table("pc add Vane --player Kim", "pc add Mira", "npc add Warden")
    table(*(f"item add 'Trinket {n}' --to Warden" for n in range(TRINKETS)))
    table("item add 'Trinket of zinc' --to Vane", "item add Whetstone --to Mira")
    return table


def test_the_one_that_is_theirs_is_found_though_it_comes_last(crowded):
    assert "Trinket of zinc" in crowded.seat("Kim").text("item give trink --to Mira")
    assert "Trinket of zinc" in crowded.text("item give trink --from Mira --to Vane")
    crowded(*(f"item use 'Trinket {n}'" for n in range(TRINKETS)))
    assert "Trinket of zinc" in crowded.text("item give trink --to Mira")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Whetstoen", "Did you mean Whetstone"),
        ("Trinkit 57", "Did you mean Trinket 57"),
        ("Trin", "many more"),
    ],
)
def test_a_slip_is_answered_without_loading_every_name(crowded, monkeypatch, typed, told):
    held, hold = set(), Timeline.hold
    monkeypatch.setattr(Timeline, "hold", lambda self, key: held.add(key) or hold(self, key))
    assert told in crowded.seat("Kim").not_understood(["note", "Odd.", "--about", typed])
    assert len([each for each in held if each.startswith("name:")]) < TRINKETS
