from pathlib import Path

import pytest


@pytest.fixture
def written():
    """Write a rule file, and return its path."""

    def write(body, name="house"):
        Path(f"{name}.toml").write_text(f'name = "{name}"\n{body}', "utf-8")
        return f"{name}.toml"

    return write


@pytest.fixture
def table(table):
    table("pc add Vane --player Kim --purse 5gp", "pc add Mira --player Ann", "npc add Warden")
    return table
