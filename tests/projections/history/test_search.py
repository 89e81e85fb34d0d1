"""One table of searches, which the command line and the chronicle must both answer."""

from pathlib import Path

import pytest

from tests.projections.conftest import copy_of
from tests.support.browsers import required_chromium

PLAY = (
    "init Scripts",
    "note 'Η Αθήνα καίγεται, λόγος'",  # 2
    "note ฉันเห็นมังกรที่ภูเขา",  # 3
    "note 'रोम कुल'",  # 4
    "note 'שָׁלוֹם كَتَبَ'",  # 5
    "note '我看见了一条龙。ガラス 서울에서'",  # 6
    "note 'Straße, Café, мой ёж, 10% as asked'",  # 7
    "note '7 of the hearts'",  # 8
    "deck new d",
    "deck draw d --cards 7H",  # 10
    "deck draw d --cards AS",  # 11
    "npc add Stranger",  # 12
    "pay Stranger world 1gp --for ale",  # 13
    "npc rename Stranger Orlo",  # 14
    "pay Orlo world 1gp --for bread",  # 15
)
FOUND = {
    "αθηνα": [2], "ΛΟΓΟΣ": [2], "θηνα": [],
    "มังกร": [3], "ภูเขา เห็น": [3], "มงกร": [],
    "रोम": [4], "राम": [], "कल": [],
    "שלום": [5], "كتب": [5],
    "一条龙": [6], "龙条": [], "ガラス": [6], "カラス": [], "서울": [6],
    "STRASSE cafe": [7], "еж": [7], "мой": [7], "мои": [], "%": [7], "afé": [],
    "7 of hearts": [10], "Seven of Hearts": [10], "7♥": [10], "7h": [10], "hearts 7 the": [8],
    "AS": [11], "ace of spades": [11], "as": [7, 11],
    "Orlo": [12, 13, 14, 15], "stranger bread": [15], "orlo ale": [13],
}  # fmt: skip


@pytest.fixture
def scripts(tmp_path):
    return copy_of(tmp_path, *PLAY)


def test_a_search_finds_words_in_any_script_and_cards_and_people_by_any_name(scripts):
    found = {
        typed: [each["entry"] for each in scripts(f"report search '{typed}'")["entries"]] for typed in FOUND
    }
    assert found == FOUND
    assert scripts("report search Orlo --at 13")["entries"] == []


def test_the_chronicle_finds_the_same(scripts):
    scripts("chronicle c.html")
    with required_chromium() as browser:
        page = browser.new_page()
        page.goto(Path("c.html").resolve().as_uri())
        search = "(all) => all.map((typed) => matching({}, termsOf(typed)).map((entry) => entry.number))"
        assert dict(zip(FOUND, page.evaluate(search, list(FOUND)), strict=True)) == FOUND
        page.fill("[name=q]", "มังกร")
        assert page.locator("mark").all_text_contents() == ["มังกร"]
