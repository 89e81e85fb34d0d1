"""A vault that is edited at random, and imported after each edit."""

import json
import random
import re
from pathlib import Path

import pytest

STARTS = ("", "---\npublish: true\n---\n", "---\npublish: false\n---\n")
ANSWERS = (
    ("publish=keep", "publish=reveal"),
    ("unpublished=keep", "unpublished=redact"),
    ("gone=keep", "gone=undo"),
)


@pytest.mark.parametrize("seed", range(8))
def test_only_what_was_published_is_ever_in_the_open(table, campaign, seed, long):
    if seed and not long:
        pytest.skip("One seed runs without --long.")
    rng, published = random.Random(seed), set()
    (vault := Path("Vault")).mkdir()
    for turn in range(40):
        files = sorted(vault.glob("*.md"))
        file, move = rng.choice([*files, vault / f"File{turn}.md"]), rng.random()
        if move < 0.6 or not file.exists():
            file.write_text(f"{rng.choice(STARTS)}Words{turn}." + f" %% Aside{turn}. %%" * rng.randint(0, 1))
        elif move < 0.75:
            file.rename(vault / f"File{turn}.md")
        elif move < 0.8:
            file.unlink()
        else:
            campaign.run(f"{rng.choice(['redact', 'undo --gm'])} {rng.randint(2, table.open.head().number)}")
        is_public = rng.random() < 0.25
        for each in vault.glob("*.md"):
            if "true" in (text := each.read_text()) or (is_public and "false" not in text):
                published.update(re.findall(r"Words\d+", text), [each.stem])
        answers = " ".join(f"--answer {rng.choice(each)}" for each in ANSWERS)
        table(command := f"import notes Vault --as-read {answers}" + " --public" * is_public)
        head = table.open.head()
        table(command)
        assert table.open.head() == head, "A second import has nothing to record."
        assert set(re.findall(r"(?:Words|Aside|File)\d+", json.dumps(table("log --all")))) <= published
    campaign("export journal players.jsonl", "verify players.jsonl --deep")
    assert {*re.findall(r"(?:Words|Aside|File)\d+", Path("players.jsonl").read_text())} <= published
