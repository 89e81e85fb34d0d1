from collections import defaultdict
from contextlib import closing
from random import Random

import pytest

from ledger.world.settings import PLAYERS_CHANCE
from tests.support.browsers import required_chromium
from tests.support.caddy import PUBLIC_NAME
from tests.support.live_table import NAME, Running
from tests.support.tapping import PHONE

MOST_IN_A_BROWSER = 5
NEVER_SAMPLED = ("test_through_caddy.py",)
LAGGING = """(lag) => {
  const [ask, wait] = [fetch, setTimeout];
  const late = () => new Promise((done) => wait(done, lag));
  window.fetch = (...request) => late().then(() => ask(...request));
  window.EventSource = class extends EventSource {
    set onmessage(hear) {
      super.onmessage = (event) => late().then(late).then(() => this.readyState === this.OPEN && hear(event));
    }
  };
}"""


def pytest_collection_modifyitems(config, items):
    """Of each file's tests at the table in a browser, a seeded sample runs. --long runs all, and so does naming them."""
    if config.getoption("--long") or config.option.keyword or any(".py" in each for each in config.args):
        return
    by_file = defaultdict(list)
    for item in items:
        if "sit" in item.fixturenames and item.path.name not in NEVER_SAMPLED:
            by_file[item.path].append(item)
    left_out = [
        item
        for own in by_file.values()
        for item in Random(0).sample(own, max(len(own) - MOST_IN_A_BROWSER, 0))
    ]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture
def party(table):
    """Two players with a PC each, and an NPC to persuade."""
    table(
        "place add Harbour --day-rate 5sp",
        "pc add Vane --player Kim --purse 10gp --skill orator=3",
        "pc add Mira --player Sam --purse 10gp",
        "npc add Warden --skill ascetic=2",
    )
    return table


@pytest.fixture
def live(party):
    with closing(Running(party.open.location)) as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    """It knows the table by a plain-HTTP name, as a phone does, and reaches nothing else."""
    only_loopback = (
        f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP {PUBLIC_NAME} 127.0.0.1, MAP * ~NOTFOUND"
    )
    with required_chromium(only_loopback, "--no-proxy-server") as launched:
        yield launched


@pytest.fixture
def sit(browser, pytestconfig):
    """Opens someone's link, by default on the narrowest phone. No page may raise an error or break its own policy."""
    errors = []
    context = browser.new_context(viewport=PHONE, reduced_motion="reduce", ignore_https_errors=True)
    context.set_default_timeout(20_000)
    if lag := pytestconfig.getoption("--lag"):
        context.add_init_script(f"({LAGGING})({lag})")
    context.on("weberror", lambda each: errors.append(each.error))
    context.on("console", lambda each: "Security Policy" in each.text and errors.append(each.text))

    def open_link(live, who, size=PHONE):
        page = context.new_page()
        page.set_viewport_size(size)
        page.goto(live.link(who))
        page.wait_for_selector("body[data-stream=open]")
        return page

    yield open_link
    context.close()
    assert errors == []


@pytest.fixture
def seated(live, party, sit):
    """The GM, Kim and Sam, who all use real cards and dice, so that each game goes the same way every time."""
    party("house set chance table", f"house set {PLAYERS_CHANCE.name} table")
    return [sit(live, who) for who in ("gm", "Kim", "Sam")]
