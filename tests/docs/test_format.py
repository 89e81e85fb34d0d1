import json
import re
from contextlib import closing
from pathlib import Path
from unittest import mock

from ledger.cards.tarot import MAJORS
from ledger.chance.stream import stirred
from ledger.history.claims import DEEP, declared_claims
from ledger.journal.entry import Header, chain_hash
from ledger.journal.row import EventRow
from ledger.journal.secret import Secret
from tests.docs import format_tables
from tests.docs.transcripts import ROOT
from tests.support import forgery
from tests.support.table import Table

PAGE = (ROOT / "docs" / "format.md").read_text("utf-8")
VECTORS = json.loads(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1])


def test_the_hash_and_the_digest_are_as_documented():
    rows = [
        EventRow(key, version, topic, data.encode())
        for key, version, topic, data in VECTORS["rows of entry 1"]
    ]
    assert chain_hash("0" * 64, rows) == VECTORS["its hash"]
    assert Secret(**VECTORS["secret"]).digest == VECTORS["its digest"]


def test_a_campaign_with_the_documented_seed_rolls_and_draws_as_documented(terminal):
    with mock.patch("ledger.engine.supply.Supply.new_seed", return_value=VECTORS["seed"]):
        terminal("init Vectors", f"cut {VECTORS['cut']}", "deck new main")
    assert VECTORS["its commitment"] in terminal.text("show 1 --events")
    assert terminal("roll 3d20")["dice"] == VECTORS["3d20 at counters 0 to 2"]
    assert terminal("deck draw main 2")["cards"] == VECTORS["two standard cards at counters 3 and 4"]


def test_a_stirred_roll_is_as_documented_whatever_was_rolled_before(terminal):
    with mock.patch("ledger.engine.supply.Supply.new_seed", return_value=VECTORS["seed"]):
        terminal("init Vectors", f"cut {VECTORS['cut']}", "pc add Vane --player Kim", "roll 7d6", "roll d4")
    with closing(Table(next(Path().glob("*.campaign")))) as table:
        rolled = table.seat("Kim").report("roll 3d20", stir=VECTORS["stir"])
    assert rolled.data["dice"] == VECTORS["3d20 with that stir, at any counters"]
    assert stirred(VECTORS["seed"], VECTORS["stir"]) == VECTORS["the key with that stir"]


def section(title):
    return PAGE.split(f"\n## {title}\n")[1].split("\n## ")[0]


def test_the_tables_that_are_made_from_the_code_are_current():
    for path, text in format_tables.current().items():
        assert path.read_text("utf-8") == text, "Run `python -m tests.docs.reference`."


def test_every_field_of_the_header_is_explained():
    assert [name for name in Header._fields if f"`{name}`" not in section("The file")] == []


def test_every_event_of_chance_piles_and_money_is_explained():
    explained = "".join(map(section, ["Chance", "Secret entries", "Piles", "Money, items and undo"]))
    topics = [topic for kind, topic in format_tables.event_fields() if kind in ("chance", "pile", "purse")]
    assert [topic for topic in topics if f"`{topic}" not in explained] == []


def test_the_majors_are_all_named_in_order():
    assert ", ".join(f"`{major}`" for major in MAJORS) in section("Piles")


def test_every_check_of_a_step_is_explained_and_used():
    checks = format_tables.checks()
    explained = {name for name, text in checks.items() if re.match(rf"`{name}[^`]*`: \w", text)}
    used = {claim.check for claims in declared_claims().values() for claim in claims} - {DEEP}
    assert explained == set(checks) == used


def test_the_first_line_of_an_export_has_the_last_hash_and_not_a_seal(campaign):
    seal = campaign("export journal copy.jsonl", "seal")["seal"]
    cover = forgery.read("copy.jsonl")[0]
    assert f"{cover['entries']}:{cover['head']}" == seal
    assert "{" + ", ".join(f'"{key}"' for key in cover) + "}" in re.sub(r'": ("[^"]*"|1)', '"', PAGE)
