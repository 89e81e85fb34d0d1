import gc
import logging
import os
from contextlib import closing
from logging.handlers import BufferingHandler

import pytest
from hypothesis import settings

from commands.launch import OBJECTS_BETWEEN_COLLECTIONS
from projections.engine import failing
from projections.engine.formatting import Formatter, phrase_for
from tests.support import servers
from tests.support.table import Table
from tests.support.terminal import Terminal, seeded_entropy

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
# As the program does. With every test and module loaded, each full collection is slow.
gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_addoption(parser):
    parser.addoption(
        "--long",
        action="store_true",
        help="Run the seeded tests at full length, and every test in a browser.",
    )
    parser.addoption(
        "--lag",
        type=int,
        metavar="MS",
        help="Hold back what pages ask of the live table and hear from it, to find tests that race it.",
    )


def pytest_terminal_summary(terminalreporter):
    skipped = [
        each for each in terminalreporter.stats.get("skipped", ()) if servers.VARIABLE in str(each.longrepr)
    ]
    if skipped:
        terminalreporter.write_line(f"{len(skipped)} tests of PostgreSQL were skipped: {servers.ABSENT}")


@pytest.fixture(scope="session")
def long(request):
    """Whether --long was given."""
    return request.config.getoption("--long")


@pytest.fixture(scope="session", autouse=True)
def shared_data(tmp_path_factory):
    """The data folder of fixtures that outlast a test, which would otherwise use the developer's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", folder := str(tmp_path_factory.mktemp("data")))
        yield folder


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """An empty folder, a known author, and chance that repeats."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("CAMPAIGN_") and "TEST" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CAMPAIGN_AUTHOR", "gm")
    for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path_factory.getbasetemp() / name / tmp_path.name))
    with seeded_entropy(0):
        yield


@pytest.fixture(autouse=True)
def failed_views():
    """A page outlives a view that fails, but no test does, unless it clears this list."""
    handler, logger = BufferingHandler(capacity=10**6), logging.getLogger(failing.__name__)
    logger.addHandler(handler)
    yield handler.buffer
    logger.removeHandler(handler)
    assert not handler.buffer, handler.buffer[0].getMessage()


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
            assert any(step.main for step in entry.steps), f"{entry.header.action} has no headline"
            for step in entry.steps:
                assert phrase_for(step.key), f"{step.key} has no phrase"
                assert Formatter.of(view).tell(step) and Formatter.of(view, gm=True).tell(step)


@pytest.fixture
def table(campaign):
    """The same new campaign, open in the service."""
    with closing(Table(campaign.path)) as opened:
        yield opened


@pytest.fixture(scope="session")
def scratch_database():
    with servers.scratch_database() as made:
        yield made


@pytest.fixture
def database(scratch_database, monkeypatch):
    """An empty database on the server that CAMPAIGN_TEST_POSTGRES names."""
    if scratch_database.password:
        monkeypatch.setenv("PGPASSWORD", scratch_database.password)
    yield scratch_database
    scratch_database.empty()


@pytest.fixture
def served(database):
    """A new campaign on the server, which a test may damage."""
    made = database.terminal("test")
    made("init Test")
    return made


@pytest.fixture(params=["fragile", "served"], ids=["file", "server"])
def anywhere(request):
    """A new campaign in each kind of store."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def any_text(monkeypatch):
    """Earlier releases stored a marked passage in any text."""
    monkeypatch.setattr("commands.service.context.check_unmarked", lambda *_: None)
