import os

import pytest
from hypothesis import settings

from projections.telling import Teller, phrase_for
from tests.support.terminal import Terminal, seeded_entropy

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """An empty folder, a known author, and chance that repeats."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("CAMPAIGN_") and "TEST" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CAMPAIGN_AUTHOR", "gm")
    with seeded_entropy(0):
        yield


@pytest.fixture
def terminal():
    """With no campaign yet."""
    return Terminal()


@pytest.fixture
def fragile(tmp_path):
    """A new campaign that a test may damage."""
    made = Terminal(tmp_path / "test.campaign")
    made("init Test")
    return made


@pytest.fixture
def campaign(fragile):
    """A new campaign. Whatever a test does in it must then verify, replay and have words."""
    yield fragile
    assert fragile("verify --deep")["rebuilt"] == []
    with fragile.view() as view:
        for entry in view.timeline.store.entries():
            assert any(step.get("main") for step in entry.header.steps), (
                f"{entry.header.action} has no headline"
            )
            for step in entry.header.steps:
                assert phrase_for(step["step"]), f"{step['step']} has no phrase"
                assert Teller.of(view).tell(step) and Teller.of(view, gm=True).tell(step)
