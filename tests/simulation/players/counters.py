from ledger.counters.counter import Count, standing

SETUP = [
    "counter new xp",
    "counter new luck --start 2 --max 3 --reset day",
    "counter new hp --start 8 --min -3 --max 8 --reset rest",
    "counter new fame --of party --reset session",
    "clock new doom --size 5",
]
READS = ["counter list", "clock list"]
PCS = ["Vane", "Mira", "Oto"]


def next_command(rng, ask):
    name, who, amount = rng.choice(["xp", "luck", "hp"]), rng.choice([*PCS, "Warden", ""]), rng.randint(1, 4)
    return rng.choice(
        [
            *[f"counter {rng.choice(['add', 'spend'])} {name} {amount} {who}"] * 3,
            f"counter set {name} {amount} {who} {rng.choice(['', '--max 5'])}",
            f"counter {rng.choice(['add', 'spend'])} fame {amount}",
            f"counter reset {rng.choice(['rest', name])} {who}",
            f"counter change {name} {rng.choice([f'--max {amount + 7}', '--reset session', '--clear start'])}",
            rng.choice(["counter {} xp", "clock {} doom"]).format(rng.choice(["retire", "return", "return"])),
            f"amend last --count {amount}",
            f"clock tick doom {amount} {rng.choice(['', '--back'])}",
            f"session {rng.choice(['arrive', 'leave', 'start --absent'])} {rng.choice(PCS)}",
            f"pc set {rng.choice(PCS)} --field home=Town{amount}",
        ]
    )


def check(view):
    for count in view.all(Count):
        has = standing(view, *count.key.split("/"))
        assert has.low <= has.value and (has.high is None or has.value <= has.high), "G13"
