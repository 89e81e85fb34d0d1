"""An exported journal comes from someone else, who may have garbled it, or forged it and mended its hashes."""

import json
import random
from pathlib import Path

import pytest

from commands.service.core.demo import examples
from tests.support import forgery
from tests.support.fuzzing import mutants, no_crash_or_hang

VALUES = [
    None,
    True,
    0,
    -1,
    2**63,
    10**400,
    1.5,
    "",
    "x",
    "pc:99",
    "\0",
    "\ud800",
    [],
    [[]],
    ["x"],
    {},
    {"x": 1},
]


@pytest.fixture
def journal(terminal, request):
    terminal(
        f"-c origin demo {getattr(request, 'param', 'gelgelim')}", "-c origin export journal good.jsonl --gm"
    )
    return Path("good.jsonl")


def verdict(terminal, what):
    """The exit code of `verify`. Whatever it passes can be restored, and nothing else can."""
    with no_crash_or_hang(what):
        checked = terminal.run("verify bad.jsonl --deep")
        assert (checked.out + checked.err).strip()
        restored = terminal.run("-c restored import journal bad.jsonl")
    assert Path("restored").exists() == (restored.code == 0)
    assert restored.code == 0 or checked.code != 0, what
    Path("restored").unlink(missing_ok=True)
    return checked.code


def test_a_garbled_journal_never_passes_as_another(terminal, journal, long):
    lines, rng, codes = journal.read_text("utf-8").split("\n")[:-1], random.Random(1), set()
    for seed in range(1500 if long else 20):
        at = rng.randrange(len(lines) if long else 8)
        (line,) = mutants([lines[at]], 1, longest=50_000, seed=seed)
        text = "\n".join([*lines[:at], line, *lines[at + 1 :], ""])
        Path("bad.jsonl").write_text(text, "utf-8", "surrogateescape")
        codes.add(code := verdict(terminal, f"seed {seed}: {line}"))
        assert code or json.loads(line.lstrip("\ufeff").encode()) == json.loads(lines[at]), seed
    assert {1, 2} <= codes


def places(value):
    """Each container and key within some JSON."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("journal", examples(), indirect=True)
def test_a_forged_journal_gets_a_verdict(terminal, journal, long):
    codes = set()
    for seed in range(300 if long else 3):
        rng, lines = random.Random(seed), forgery.read(journal)
        entry = rng.choice(lines[1:])
        event = rng.choice(entry["events"])
        data = json.loads(event["data"])
        holder, key = rng.choice([(event, "version"), (event, "aggregate"), *places(data)])
        value = rng.choice([each for each in VALUES if holder is not event or each != "\ud800"])
        holder[key] = value
        event["data"] = json.dumps(data)
        forgery.write("bad.jsonl", forgery.rechain(lines[: entry["entry"] + 3]))
        codes.add(
            verdict(terminal, f"seed {seed}: entry {entry['entry']}, {event['topic']}, {key} = {value!r:.30}")
        )
    assert codes - {0}
