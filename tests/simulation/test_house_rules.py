"""Random play under a rule file. No command passes a guard, a limit or a lock, and the players' copy replays."""

import random
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from ledger.errors import BadInput, Refused
from tests.simulation.simulator import Simulator
from tests.support.table import Table

MOST_CARRIED, MOST_PAID = 8, 500
HOUSE = f"""
name = "house"
counters.hunger = {{}}
guards = [{{ on = "pay", rule = "SI1", require = "amount <= coins({MOST_PAID})" }}]
limits = [{{ rule = "SI2", each = "pc", measure = "load(who)", most = {MOST_CARRIED} }}]
[[triggers]]
on = "day"
steps = [
  {{ do = "roll d4", as = "found" }},
  {{ do = "item add Berry --count {{found.total}} --to Oto" }},
  {{ do = "counter add hunger 1 {{all_pcs()}}" }},
]
[[triggers]]
on = "counter hunger"
steps = [{{ do = "item add Rock --to {{who}}" }}]
"""
PLAYERS = {"Vane": "Kim", "Mira": "Ann", "Oto": "Lee"}
BAGS = ["Pack", "Sack"]
SETUP = [
    *(f"pc add {pc} --player {player} --purse 90gp" for pc, player in PLAYERS.items()),
    "rules add house.toml",
    "rules add blackjack",
    "item add Pack --to Vane",
    "item add Sack --to Mira",
]


def next_command(rng, last):
    who, other = rng.sample(list(PLAYERS), 2)
    thing, count, amount = rng.choice(["Rock", "Berry"]), rng.randint(1, 5), rng.randint(1, 9)
    seat = f"--as {PLAYERS[who]}"
    return rng.choice(
        [
            f"item add {thing} --count {count} --to {rng.choice([who, *BAGS])}",
            f"item buy {thing} --count {count} --by {who} --price {amount}gp",
            f"item give {thing} --count {count} --from {who} --to {rng.choice([other, *BAGS])} {seat}",
            f"item give {rng.choice(BAGS)} --to {rng.choice([other, *BAGS])}",
            f"item use {thing} --count {count} --from {who} {seat}",
            f"item use {thing} --all --from {who} {seat}",
            f"effect apply 'gain 1d6 item {thing}; gain 1d8 gp' --to {who}",
            f"amend {rng.randint(last - 5, last)} --count {count}",
            f"split {who} {2 * amount}gp {other} world {seat}",
            f"debt add {other} {who} {amount}gp --lend",
            f"schedule add {who} {other} {amount}gp --every 3days",
            f"counter spend hunger 1 {who} {rng.choice([seat, ''])}",
            f"do {rng.choice([f'blackjack {who} {amount}gp', f'hit {who}', f'stand {who}'])} {seat}",
            f"day next {count}",
            f"undo {seat}",
        ]
    )


def loads(table):
    return {pc: sum(each["count"] for each in table(f"item list {pc}")["items"]) for pc in PLAYERS}


@pytest.mark.parametrize("seed", range(2))
def test_no_command_passes_a_house_rule_and_the_players_copy_replays(seed, campaign):
    rng, refusals, days = random.Random(seed), Counter(), 0
    Path("house.toml").write_text(HOUSE, "utf-8")
    with closing(Table(campaign.path)) as table:
        last, before = table(*SETUP)["entry"], loads(table)
        for _ in range(150):
            command = next_command(rng, last)
            try:
                last = table(command)["entry"]
            except (Refused, BadInput) as error:
                refusals[error.rule] += 1
                continue
            assert not (command.startswith("counter") and "--as" in command), command
            days += int(command.split()[-1]) if command.startswith("day") else 0
            after = loads(table)
            assert all(after[pc] <= max(MOST_CARRIED, before[pc]) for pc in PLAYERS), command
            before = after
        largest = table(["sql", "SELECT max(amount) AS most FROM postings WHERE purpose != 'opening purse'"])
        assert 0 < largest["rows"][0]["most"] <= MOST_PAID
        assert "stopped by rule SI2" in table.text("consequence list")
    assert days and {"SI1", "SI2", "G11"} <= refusals.keys()
    campaign("export journal players.jsonl", "verify players.jsonl --deep")


HARSH = """
name = "harsh"
guards = [{ on = "pay", rule = "HA1", require = "payer != 'world' or amount <= coins(30)" }]
limits = [
  { rule = "HA2", each = "pc", measure = "load(who)", most = 2 },
  { rule = "HA3", each = "pc", measure = "purse(who)", most = "coins(5000)" },
]
triggers = [{ on = "day", if = "day() % 3 == 0", steps = [{ for = "who in pcs()", do = "item add Burr --to {who}" }] }]
"""


def test_every_game_can_be_played_under_harsh_house_rules(tmp_path, long):
    """Whatever is stopped, before the ledger has dealt or after, the record holds."""
    simulator, file = Simulator(tmp_path / "harsh.campaign", 2), tmp_path / "harsh.toml"
    file.write_text(HARSH, "utf-8")
    simulator.campaign(f"rules add {file.as_posix()}")
    for _ in range(1500 if long else 150):
        if simulator.step():
            simulator.check()
    assert "stopped by rule HA" in simulator.campaign.text("consequence list")
    assert simulator.campaign("verify --deep")["rebuilt"] == []
