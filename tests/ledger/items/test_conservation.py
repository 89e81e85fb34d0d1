"""Both verifiers hold a journal to G12, even one whose hashes have all been made to agree."""

import pytest

from tests.support import forgery
from tests.support.verifiers import standalone


@pytest.mark.parametrize(
    ("topic", "origin", "change", "fault"),
    [
        ("item.came", "pc:2", {"count": 4}, "items do not balance"),
        ("item.came", "pc:2", {"origin": "world"}, "items do not balance"),
        ("item.left", None, {"count": 6}, "do not hold"),
        ("item.left", None, {"count": -3}, "positive whole number"),
    ],
)
def test_a_journal_that_conjures_things_fails(campaign, topic, origin, change, fault):
    campaign(
        "pc add Vane", "pc add Mira", "item add Gem --to Vane --count 5", "item give Gem --to Mira --count 3"
    )
    campaign("undo", "item use Gem --all", "export journal all.jsonl")
    assert standalone("all.jsonl")[0]
    lines = forgery.read("all.jsonl")
    forgery.edit(lines, topic, lambda _: change, lambda data: data.get("origin") == origin)
    forgery.write("forged.jsonl", forgery.rechain(lines))
    assert fault in campaign.run("verify forged.jsonl").out
    assert fault in standalone("forged.jsonl")[1]


def test_buying_what_a_seller_does_not_stock_says_how_to_stock_it(table):
    table("pc add Buyer --purse 5gp", "npc add Pedlar")
    assert "item add Kettle --to Pedlar" in table.refused(
        "item buy Kettle --by Buyer --from Pedlar --price 1gp", "G12"
    )
