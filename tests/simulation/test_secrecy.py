"""Without --gm, nothing that is printed or exported may hold a secret."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.cards.pile import DRAWN, OPENED, Pile
from ledger.chance.seeds import PUBLISHED
from tests.simulation.simulator import AREAS, Simulator
from tests.support.terminal import Terminal, seeded_entropy
from tests.support.verifiers import standalone

STEPS = 60


def still_secret(view):
    entries = list(view.timeline.store.entries())
    opened = {digest for entry in entries for digest in entry.header.opens or ()}
    opened |= {fields["words"] for entry in entries for _, fields in entry.facts("note.worded")}
    opened -= {row.originator_id[-64:] for entry in entries for row, _ in entry.facts("redaction.made")}
    return {
        secret.digest: secret for entry in entries for secret in entry.secrets if secret.digest not in opened
    }


def told(secret):
    """As it would be printed."""
    return json.loads(secret.value)["text"] if secret.value.startswith('{"text":') else secret.value


def publicly_seen(view):
    """Cards that the record has shown face up, in any pile, and public notes: naming one gives nothing away."""
    entries = list(view.timeline.store.entries())
    facts = (fields for entry in entries for _, fields in entry.facts(DRAWN, OPENED))
    words = {fields["words"] for entry in entries for _, fields in entry.facts("note.worded")}
    said = {told(view.secret(digest)) for digest in words - still_secret(view).keys()}
    return {fields.get("card") or fields.get("value") for fields in facts} | said


def holds(text, value):
    return re.search(rf"(?<![\w-]){re.escape(value)}(?![\w-])", text) is not None


@pytest.fixture(scope="module", params=AREAS)
def played(request, tmp_path_factory):
    """A random campaign, stopped with something face down, and what each command printed on the way."""
    path = tmp_path_factory.mktemp(request.param) / "played.campaign"
    with seeded_entropy(5):
        simulator, printed, typed = Simulator(path, 5, [request.param]), [], ""
        commands = iter(
            ["session start", "deck draw main 2 --face-down", "note confidential0 --secret", "session end"]
        )
        for turn in range(STEPS):
            command = next(commands, None) if turn % 12 == 11 else None
            command = command or simulator.next_command()
            result = simulator.campaign.run(command + " --json" * (turn % 2))
            typed += f" {command}"
            with simulator.campaign.view() as view:
                known = publicly_seen(view)
                kept = still_secret(view).values()
                values = (each.value if "--gm" in command else told(each) for each in kept)
                secrets = [value for value in values if value and value not in known]
            printed.append((command, result.out + result.err, secrets, typed))
        simulator.campaign("deck shuffle main --all", "deck draw main --face-down")
    return simulator, printed


def test_no_change_or_refusal_prints_a_secret(played):
    _, printed = played
    for command, output, secrets, typed in printed:
        # A card that the GM has typed, such as a heart card, may be spoken of for other reasons.
        leaked = [
            value
            for value in secrets
            if holds(output, value) and (len(value) > 12 or not holds(typed, value))
        ]
        assert leaked == [], command
    assert max(len(secrets) for _, _, secrets, _ in printed) > 4


def test_every_read_prints_the_same_with_the_secrets_cut_out(played, tmp_path):
    simulator, _ = played
    with simulator.campaign.view() as view:
        secrets, last = still_secret(view), view.head.number
    blind = Terminal(Path(shutil.copy(simulator.campaign.path, tmp_path / "blind.campaign")))
    with closing(sqlite3.connect(blind.path)) as db, db:
        db.executemany(
            "DELETE FROM stored_events WHERE originator_id = ?", [(f"secret:{digest}",) for digest in secrets]
        )
    reads = [*(read for player in simulator.players for read in player.READS), "log --all", "audit"]
    reads += [f"status --at {entry}" for entry in range(last - 30, last, 3)]
    reads += [f"show {entry} --events" for entry in range(last - 30, last + 1)]
    for command in reads:
        for form in (command, f"{command} --json"):
            assert blind.run(form) == simulator.campaign.run(form), form


def test_replay_and_the_players_copy_hold_no_secret_and_both_verifiers_agree(played, tmp_path):
    simulator, _ = played
    campaign = simulator.campaign
    with campaign.view() as view:
        secrets, known, last = still_secret(view).values(), publicly_seen(view), view.head.number
        # Two cases can have the same secret, and only one of them be opened.
        opened = (digest for entry in view.timeline.store.entries() for digest in entry.header.opens or ())
        known |= {view.secret(digest).value for digest in opened}
    campaign("export journal players.jsonl")
    exported, replayed = Path("players.jsonl").read_text("utf-8"), campaign.text(f"replay 1-{last} --json")
    for secret in secrets:
        assert secret.salt not in exported + replayed
        if len(told(secret)) > 12 and known.isdisjoint((secret.value, told(secret))):
            assert told(secret) not in exported + replayed
    dealt = campaign("verify players.jsonl --deep")["chance"]
    ok, message = standalone("players.jsonl")
    assert ok
    assert f"{dealt['recomputed']} recomputed, {dealt['waiting']} waiting" in message
    assert json.loads(replayed)["matches"]


def test_no_published_seed_touched_a_pile_while_a_card_now_face_down_was_in_it(played):
    simulator, _ = played
    with simulator.campaign.view() as view:
        entries, secrets = list(view.timeline.store.entries()), still_secret(view)
        published = {fields["seed"] for entry in entries for _, fields in entry.facts(PUBLISHED)}
        face_down = {slot for pile in view.all(Pile) for slot in pile.face_down if slot in secrets}
        assert published and face_down
        for entry in entries:
            for row, draw in entry.facts(DRAWN):
                if draw.get("seed") in published:
                    pile = view.timeline.loader.load(row.originator_id, row.originator_version)
                    assert not face_down & set(pile.face_down), entry.number
