"""Whatever the lost entries showed the players, it tells them nothing of what is dealt next."""

from pathlib import Path

import pytest

from ledger.chance.seeds import PUBLISHED
from tests.support.terminal import Terminal
from tests.support.verifiers import standalone


def restored(campaign):
    campaign("restore kept")
    return campaign


def salvaged(campaign):
    Terminal(Path("kept"))("salvage saved")
    return Terminal(Path("saved"))


def imported(campaign):
    Terminal(Path("kept"))("export journal all.jsonl --gm")
    Terminal(Path("saved"))("import journal all.jsonl")
    return Terminal(Path("saved"))


def deals(campaign):
    """From the open seed, the hidden one, and the one in reserve."""
    secret = campaign("roll 8d20 --secret")["entry"]
    return (
        campaign(f"reveal {secret}")["dice"],
        campaign("roll 8d20")["dice"],
        campaign("deck draw main 8 --to Vane --face-down", "deck reveal main --from Vane")["cards"],
    )


def published(campaign):
    with campaign.view() as view:
        return [
            fields["seed"] for each in view.timeline.store.entries() for _, fields in each.facts(PUBLISHED)
        ]


@pytest.mark.parametrize("rescue", [restored, salvaged, imported])
def test_no_seed_deals_again_what_it_dealt_in_the_lost_entries(anywhere, rescue):
    anywhere("pc add Vane", "deck new main", "roll d6 --secret", "backup kept")
    seen = deals(anywhere)
    campaign = rescue(anywhere)
    assert [len(each) for each in seen] == [8, 8, 8]
    assert [before == after for before, after in zip(seen, deals(campaign), strict=True)] == [False] * 3
    campaign("session start", "session end", "verify --deep", "export journal players.jsonl")
    assert campaign("verify players.jsonl --deep")["chance"]["waiting"] == 0
    assert standalone("players.jsonl")[0]


@pytest.mark.parametrize("rescue", [salvaged, imported])
def test_salvage_and_import_add_no_entry(fragile, rescue):
    seal = fragile("roll d6", "backup kept")["seal"]
    assert rescue(fragile)("verify")["seal"] == seal


def test_old_seeds_are_published_only_when_a_sessions_end_would_publish_them(campaign):
    campaign("pc add Vane", "deck new main", "deck draw main --to Vane --face-down", "backup kept")
    assert published(restored(campaign)) == []
    campaign("session start", "session end")
    # Seed 2 dealt the card that is still face down.
    assert published(campaign) == [1, 3, 4]
    campaign("deck reveal main --from Vane", "session start", "session end")
    assert published(campaign) == [1, 3, 4, 2, 5, 6]


def test_a_secret_roll_from_before_the_restore_keeps_its_result(campaign):
    rolled = campaign("roll 8d20 --secret --gm")
    campaign("backup kept", "restore kept")
    assert campaign(f"reveal {rolled['entry']}")["dice"] == rolled["dice"]


def test_the_audit_lists_every_restore_even_one_that_lost_nothing(campaign):
    lost = campaign("backup kept", "roll d6", "seal")["seal"]
    campaign("restore kept --author Ana", "restore --keep", "backup again", "restore again")
    listed = [
        (each["entry"], each["author"], each["how"], each["given_up"])
        for each in campaign("audit")["restores"]
    ]
    assert listed == [
        (2, "Ana", "restore", [{"first": 2, "last": 2, "seal": lost}]),
        (3, "gm", "keep", []),
        (4, "gm", "restore", []),
    ]
    assert lost in campaign.text("audit")
