"""All three verifiers hold an undo to the entry that it undoes."""

import copy
import json

import pytest

from tests.support import forgery
from tests.support.verifiers import standalone

ADA, BO, OPAL = "pc:2", "pc:3", "item:4"
GIVE, PAY, NOTE, LAST = 5, 6, 7, 8
ADAS, BOS = (f"item.holding:{holder}/{OPAL}" for holder in (ADA, BO))


@pytest.fixture
def played(fragile):
    fragile("pc add Ada --purse 5gp", "pc add Bo", "item add Opal --to Ada --count 3")
    fragile("item give Opal --from Ada --to Bo --count 1", "pay Ada Bo 1gp", "note hello")
    return fragile


def journal(campaign, *commands):
    campaign(*commands, "export journal copy.jsonl")
    return forgery.read("copy.jsonl")


def verdicts(campaign, lines):
    """The entry at which the ledger stops and why, and the words of the other two."""
    forgery.write("copy.jsonl", forgery.rechain(lines))
    ours, (holds, theirs) = json.loads(campaign.run("verify copy.jsonl --json").out), standalone("copy.jsonl")
    assert ours["ok"] == holds, (ours, theirs)
    return f"{ours['problem']} | {theirs}"


def without(lines, topic, aggregate=""):
    events = lines[-1]["events"]
    events[:] = [
        each for each in events if not (each["topic"].startswith(topic) and aggregate in each["aggregate"])
    ]


@pytest.mark.parametrize("holding", [ADAS, BOS])
def test_an_undo_that_leaves_one_holder_out_is_caught(played, holding):
    lines = journal(played, f"undo {GIVE}")
    without(lines, "reverted", holding)
    assert verdicts(played, lines) == (
        f"Entry {LAST} is wrong. It does not revert exactly what entry {GIVE} changed. | "
        f"Entry {LAST}: an undo does not revert exactly what its entry changed."
    )


def test_an_undo_that_goes_too_far_back_is_caught(played):
    lines = journal(played, f"undo {GIVE}")
    forgery.edit(lines, "reverted", lambda _: {"to": 0}, lambda data: data["to"] == 1)
    assert verdicts(played, lines).count("not revert exactly") == 2


def test_an_undo_that_reverts_something_else_too_is_caught(played):
    lines = journal(played, f"undo {NOTE}")
    forgery.add_event(lines, LAST, ADAS, "reverted", {"to": 1})
    assert verdicts(played, lines).count("not revert exactly") == 2


@pytest.mark.parametrize("action", ["note.write", "rules.move"])
def test_a_revert_outside_an_undo_is_caught(played, action):
    lines = journal(played)
    forgery.add_event(lines, NOTE, ADAS, "reverted", {"to": 1})
    forgery.edit_header(lines, NOTE, lambda _: {"action": action})
    assert verdicts(played, lines) == (
        f"Entry {NOTE} is wrong. It reverts {ADAS}, though it is no undo. | "
        f"Entry {NOTE}: something is reverted outside an undo."
    )


def test_an_undo_cannot_take_back_a_gift_that_has_been_used(played):
    lines = journal(played, "item use Opal --from Bo", "undo", f"undo {GIVE}")
    # The undo of the use goes, so Ada has her three back although Bo has used one.
    del lines[-2]
    undo = lines[-1]
    undo["entry"] -= 1
    undo["events"][0]["version"] -= 1
    next(each for each in undo["events"] if each["aggregate"] == BOS)["version"] -= 1
    assert verdicts(played, lines).count("takes back a later change") == 2


def test_an_undo_that_pays_nothing_back_is_caught(played):
    lines = journal(played, f"undo {PAY}")
    without(lines, "purse.")
    forgery.edit_header(lines, LAST, lambda header: {"steps": header["steps"][:1]})
    assert verdicts(played, lines).count("not pay back exactly") == 2


def test_an_undo_pays_nobody_else_unless_a_pc_has_retired(played):
    lines = journal(played, f"undo {PAY}")
    forgery.add_payment(lines, LAST, ADA, BO, 100)
    assert verdicts(played, lines).count("a payment that undoes nothing") == 2


def test_a_payment_is_not_paid_back_twice(played):
    lines = journal(played, f"undo {PAY}")
    again = copy.deepcopy(lines[-1]) | {"entry": LAST + 1}
    for event in again["events"]:
        event["version"] += 1
    found = verdicts(played, [*lines, again])
    assert "has been undone already" in found and "names no entry that could be undone" in found


@pytest.mark.parametrize("change", [{"undoes": None}, {"undoes": NOTE}, {"action": "note.write"}])
def test_an_undo_names_its_entry(played, change):
    lines = journal(played, f"undo {PAY}")
    forgery.edit_header(lines, LAST, lambda _: change)
    found = verdicts(played, lines)
    assert "not name an earlier entry" in found and "names no entry that could be undone" in found


def test_true_undos_hold_in_any_order_that_the_rules_allow(played):
    played("thread add one", "thread add two", "thread add three", f"undo {LAST + 1}", f"undo {LAST + 2}")
    played(f"undo {LAST}", "item use Opal --from Bo", "undo", f"undo {GIVE}", "undo 4")
    assert "The record holds" in verdicts(played, journal(played))


def test_an_undo_may_carry_a_retired_pcs_part_to_their_heir(played):
    lines = journal(played, "pc add Cy", "pc retire Ada --heir Cy", f"undo {PAY}")
    assert [event["topic"] for event in lines[-1]["events"]].count("purse.debited") == 2
    assert "The record holds" in verdicts(played, lines)
