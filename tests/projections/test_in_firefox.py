"""The chronicle and the checker in a second browser. Their details are tested in Chromium."""

from pathlib import Path

import pytest

from tests.support import forgery
from tests.support.browsers import required_firefox


@pytest.fixture(scope="module")
def firefox():
    with required_firefox() as browser:
        browser.implicitly_wait(20)
        yield browser


def find(firefox, selector):
    return firefox.find_element("css selector", selector)


def test_the_chronicle_is_searched_stepped_through_and_gone_back_in(played, firefox):
    played("note 'Η Αθήνα καίγεται'", "chronicle c.html")
    firefox.get(Path("c.html").resolve().as_uri())
    find(firefox, "[name=q]").send_keys("αθηνα")
    assert (find(firefox, "mark").text, find(firefox, "#count").text) == ("Αθήνα", "1 of 19 entries")
    firefox.back()
    find(firefox, ".contest .hint").click()
    find(firefox, ".controls button").click()
    assert find(firefox, ".controls [role=status]").text.startswith("Step 1 of")
    find(firefox, "nav a[href='#purses']").click()
    assert find(firefox, "figure [role=status]").text == "Day 5: 7gp, since entry 18"
    find(firefox, "nav a[href='#reports']").click()
    assert "salvage" in find(firefox, "table[aria-label='Income and spending']").text


def test_the_checker_passes_an_honest_journal_and_fails_a_forged_one(fragile, firefox):
    seal = fragile(
        "session start", "roll 3d20", "session end", "export checker c.html", "export journal honest", "seal"
    )["seal"]
    lines = forgery.read("honest")
    forgery.edit(lines, "chance.rolled", lambda data: {"faces": [face % 20 + 1 for face in data["faces"]]})
    forgery.write("forged", forgery.rechain(lines))
    for file, told in {"honest": "3 proved fair", "forged": "does not follow from its seed"}.items():
        firefox.get(Path("c.html").resolve().as_uri())
        find(firefox, "#journal").send_keys(str(Path(file).resolve()))
        find(firefox, "#seals").send_keys(seal)
        find(firefox, "button").click()
        assert told in find(firefox, "#verdict:has(h2)").text
