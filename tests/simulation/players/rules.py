SETUP = [
    *(f"rules add {name}" for name in ("action-cards", "downtime", "modifier-deck", "fateful-deck")),
    "do modifiers Vane",
    "do modifiers Mira",
    "do project Boat 8",
    # The first item or thread gives `status` a new key, which an undo leaves empty.
    "do tempt-fate Vane --cards Key",
    "do tempt-fate Mira --cards Mirror",
]
READS = ["rules list"]
PCS = ["Vane", "Mira", "Oto"]


def next_command(rng, ask):
    who = rng.choice(PCS)
    return rng.choice(
        [
            f"do round {' '.join(rng.sample([*PCS, 'Warden', 'Judge'], rng.randint(1, 5)))}",
            f"do work {who} Boat {rng.choice(['', '--dice 4', '--dice 1'])}",
            "do week",
            f"do flip {who} {rng.randint(0, 5)}",
            f"do shuffle-in {who} {rng.choice(['Boon', 'Bane'])}",
            f"do tempt-fate {who}",
            f"rules {rng.choice(['add', 'add', 'remove'])} downtime",
        ]
    )
