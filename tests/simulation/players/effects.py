from ledger.effects.waiting import Waiting

SETUP = ["effect apply 'gain 1 item Torch; gain 1 counter Dread; gain 1 portion of spice' --to Oto"]
READS = ["effect list", "counter list"]
EFFECTS = [
    "gain 1d6 sp",
    "lose 2d6 gp",
    "gain 2 item Torch",
    "lose 1d4 item Torch",
    "gain 1d4 counter Dread",
    "lose all counter Dread",
    "party: gain 1 counter Renown",
    "gain 2 portions of spice",
    "lose 1d4 portions",
    "take +1d4 on next 2 rolls",
    "party: -1 on every haggling roll for 2 days",
    "bar haggling for 1 day",
    "condition poisoned for 1d4 days",
    "party: condition lost until the road",
    "end condition poisoned",
    "pending Someone saw that",
]


def next_command(rng, ask):
    who, effects = rng.choice(["Vane", "Mira", "Oto", "Warden"]), "; ".join(rng.sample(EFFECTS, 2))
    waiting = [each["id"] for each in ask("effect list")["waiting_effects"]]
    return rng.choice(
        [
            *[f"effect apply '{effects}' {rng.choice(['', f'--to {who}', f'--to {who}'])}"] * 2,
            *[f"roll d20 --by {who} --for {rng.choice(['haggling', 'climbing'])}"] * 2,
            f"table roll explore-{rng.choice(['complications', 'rewards'])} {rng.choice(['', f'--by {who}'])}",
            f"effect end {rng.choice([*waiting, 1])}",
            f"house set effects {rng.choice(['applied', 'recorded'])}",
        ]
    )


def check(view):
    assert all(each.uses is None or each.uses >= 0 for each in view.all(Waiting))
