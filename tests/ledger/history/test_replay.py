import json

import pytest

from ledger.play import days as calendar
from tests.support import forgery


@pytest.fixture
def won(campaign):
    """The last entry of an attempt that is won only because any trump beats any card."""
    campaign("place add Town --day-rate 1sp", "pc add Ada --skill orator=1", "npc add Smith", "session start")
    campaign("persuade start Ada Smith --cards '9C 3C'", "note 'in between'", "persuade play 3C")
    return campaign("persuade resolve")["entry"]


def test_replay_tells_the_whole_contest_under_the_settings_of_its_day(campaign, won):
    campaign("house set persuasion.trump outrank")
    before = campaign.path.read_bytes()
    replayed = campaign(f"replay {won - 1}")
    assert [each["entry"] for each in replayed["entries"]] == [won - 3, won - 1, won]
    assert replayed["matches"]
    assert replayed["entries"][-1]["settings"]["persuasion.trump"] == "any"
    assert "the resistance is 9C (turned up later)" in campaign.text(f"replay {won}")
    assert campaign.path.read_bytes() == before


def test_replay_takes_a_range_a_day_or_a_game_session(campaign, won):
    campaign("session end", "day next", "note later")

    def told(what):
        return [each["entry"] for each in campaign(f"replay {what}")["entries"]]

    assert told("2-3") == [2, 3]
    assert told("session:1") == list(range(5, won + 2))
    assert told("day:2") == [won + 2, won + 3]
    for senseless in ("3-2", "0", "99", "day:3", "yesterday"):
        campaign.not_understood(f"replay {senseless}")


def test_markdown_comes_in_messages_that_discord_takes_with_text_left_as_text(campaign):
    campaign("note '**loud** @everyone'", f"note '{'🎲' * 1500} {'word ' * 900}'")
    messages = campaign("replay 2-3 --markdown")["messages"]
    assert max(len(message.encode("utf-16-le")) // 2 for message in messages) <= 2000
    assert r"\*\*loud\*\* \@everyone" in messages[0]
    assert ("".join(messages).count("🎲"), "".join(messages).count("word")) == (1500, 900)


def test_a_difference_is_a_failure(fragile, monkeypatch):
    fragile("day next")
    passing = calendar.pass_days
    monkeypatch.setattr(calendar, "pass_days", lambda decision, days: passing(decision, days * 2))
    assert fragile.run("replay 2").code == 1
    assert json.loads(fragile.run("verify --deep --json").out)["bad_entry"] == 2
    assert fragile("day")["day"] == 2


def test_only_a_deep_check_finds_an_outcome_that_the_rules_do_not_give(campaign, won):
    campaign("export journal gm.jsonl --gm")
    lines = forgery.read("gm.jsonl")
    forgery.edit(lines, "cardplay.ended", lambda data: {"status": "lost"})
    forgery.write("gm.jsonl", forgery.rechain(lines))
    assert campaign("verify gm.jsonl")["ok"]
    assert json.loads(campaign.run("verify gm.jsonl --deep --json").out)["bad_entry"] == won
