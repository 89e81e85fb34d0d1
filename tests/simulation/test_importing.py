"""Sheets that grow at random and come in again and again, against totals that are kept beside them."""

import random
from collections import Counter
from pathlib import Path

import pytest

PCS = ("Vane", "Mira", "Oto")
HEADERS = {
    "money": "Date,Who,For,GP,Private",
    "items": "Item,Qty,Holder,Private",
    "counters": "Date,Who,XP gained,For,Private",
}


def totals(campaign):
    found = Counter(
        {("money", name): cp // 100 for name, cp in campaign("balance")["balances"].items() if name in PCS}
    )
    for each in campaign("item list")["items"]:
        found["items", each["holder"]] += each["count"]
    found.update({("counters", name): xp for name, xp in campaign("counter show XP")["values"].items()})
    return +found


@pytest.mark.parametrize("store", ["fragile", "served"], ids=["file", "server"])
def test_each_row_counts_once_and_a_private_one_only_once_revealed(request, store, long):
    campaign, rng = request.getfixturevalue(store), random.Random(1)
    campaign(*(f"pc add {name}" for name in PCS), "counter new XP")
    sheets = {kind: [header] for kind, header in HEADERS.items()}
    public, secret = Counter(), Counter()
    for turn in range(45 if long else 9):
        kind = list(HEADERS)[turn % 3]
        for _ in range(rng.randint(2, 3)):
            who, amount, row = rng.choice(PCS), rng.randint(1, 40), len(sheets[kind])
            is_private = row == 2 or (row > 2 and rng.random() < 0.3)
            words, date = f"{'Zorn' if is_private else 'Opal'} {kind}{row}", f"{2000 + row}-01-20"
            cells = {
                "money": f"{date},{who},{words},+{amount}",
                "items": f"{words},{amount},{who}",
                "counters": f"{date},{who},{amount},{words}",
            }
            sheets[kind].append(f"{cells[kind]},{'yes' * is_private}")
            (secret if is_private else public)[kind, who] += amount
        Path(f"{kind}.csv").write_text("\n".join(sheets[kind]) + "\n")
        for options in ("--dry-run", "", "")[rng.randint(0, 1) : rng.randint(2, 3)]:
            assert "Zorn" not in campaign.text(f"import {kind} {kind}.csv --as-read {options}")
        if rng.random() < 0.5:
            campaign(f"pay world {(who := rng.choice(PCS))} 1gp")
            public["money", who] += 1
        assert totals(campaign) == public
    campaign("export journal players.jsonl")
    assert "Zorn" not in Path("players.jsonl").read_text("utf-8")
    campaign(*(f"reveal {each['entry']}" for each in campaign("reveal --gm")["unrevealed"]))
    campaign(*(f"import {kind} {kind}.csv" for kind in HEADERS))
    assert totals(campaign) == public + secret
    assert campaign("verify --deep")["rebuilt"] == []
