import json
import re
from unittest import mock

from ledger.journal.entry import chain_hash
from ledger.journal.row import EventRow
from ledger.journal.secret import Secret
from tests.docs.transcripts import ROOT

VECTORS = json.loads(
    re.search(r"```json\n(.*?)```", (ROOT / "docs" / "format.md").read_text("utf-8"), re.DOTALL)[1]
)


def test_the_hash_and_the_digest_are_as_documented():
    rows = [
        EventRow(key, version, topic, data.encode())
        for key, version, topic, data in VECTORS["rows of entry 1"]
    ]
    assert chain_hash("0" * 64, rows) == VECTORS["its hash"]
    assert Secret(**VECTORS["secret"]).digest == VECTORS["its digest"]


def test_a_campaign_with_the_documented_seed_rolls_and_draws_as_documented(terminal):
    with mock.patch("ledger.chance.supply.Supply.new_seed", return_value=VECTORS["seed"]):
        terminal("init Vectors", f"cut {VECTORS['cut']}", "deck new main")
    assert VECTORS["its commitment"] in terminal.text("show 1 --events")
    assert terminal("roll 3d20")["dice"] == VECTORS["3d20 at counters 0 to 2"]
    assert terminal("deck draw main 2")["cards"] == VECTORS["two standard cards at counters 3 and 4"]
