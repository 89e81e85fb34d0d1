import pytest


@pytest.fixture
def town(table):
    table("pc add Vane --purse 5gp --player Kim", "pc add Mira --purse 20gp --player Ann", "npc add Widow")
    return table
