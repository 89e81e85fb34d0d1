"""G16: secrets that a default must neither show nor lose."""

import json
from pathlib import Path

import pytest


def test_a_secret_note_hides_whom_it_is_about(campaign):
    mayor = campaign("npc add Mayor")["entry"]
    note = campaign("note 'he did it' --secret --about Mayor")["entry"]
    campaign("export journal players.jsonl")
    assert f"npc:{mayor}" not in Path("players.jsonl").read_text().splitlines()[note]
    assert [each["entry"] for each in campaign("log --about Mayor")["entries"]] == [mayor]
    assert [each["text"] for each in campaign("npc show Mayor --gm")["notes"]] == ["he did it"]
    assert campaign(f"reveal {note}")["text"] == "he did it"
    assert [each["text"] for each in campaign("npc show Mayor")["notes"]] == ["he did it"]


@pytest.mark.parametrize(
    ("made", "flag"), [("note werewolf", "--text"), ("pay world Vane 1 --for werewolf", "--for")]
)
def test_an_amendment_does_not_repeat_the_old_words(campaign, made, flag):
    entry = campaign("pc add Vane", made)["entry"]
    assert "werewolf" not in campaign.text(f"amend {entry} {flag} harmless")
    assert "werewolf" not in json.dumps(campaign("show last --events")) + campaign.text("log")


def test_a_later_recap_does_not_repeat_a_note_that_was_taken_back(campaign):
    campaign("session start", "note werewolf", "session end", "session start", "undo 3")
    assert "werewolf" not in campaign.text("report recap")


@pytest.mark.parametrize("secret", ["note plot --secret", "npc add Shade --secret"])
def test_a_secret_is_undone_only_where_it_can_be_seen(campaign, secret):
    campaign(secret)
    for undo in ("undo", "undo 2"):
        assert "--gm" in campaign.not_understood(undo)
    assert campaign("undo --gm")["undone"] == 2


def test_status_gives_the_words_of_a_secret_whose_ground_was_undone(campaign):
    campaign("npc add Mayor", "item add Vial --to Mayor --note hemlock --secret")
    campaign(*(f"note later{number} --secret" for number in range(9)), "undo 2")
    status = campaign.text("status --gm")
    assert "Mayor gets Vial" in status
    assert "hemlock" in status
    assert "It rests on entry 2, which has been undone." in status
