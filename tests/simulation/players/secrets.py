from ledger.secrets.overlay import with_secrets
from ledger.world.names import everyone, fold

SETUP = [
    "npc add Shade --secret",
    "clock new Plot --size 9 --secret",
    "place add Lair --secret",
    "thread add rumour --due day:900",
]
READS = ["npc list", "clock list", "thread list", "item list"]


def next_command(rng, ask):
    name, amount = f"Masked{rng.randint(1, 5)}", rng.randint(1, 3)
    waiting = [each["entry"] for each in ask("reveal --gm")["unrevealed"]]
    return rng.choice(
        [
            f"npc add {name} {rng.choice(['--secret', '--secret --gm', ''])}",
            f"npc set {rng.choice([name, 'Shade'])} --field mood=m{amount} --gm",
            f"clock tick Plot {amount} {rng.choice(['', '--back'])} --gm",
            f"item add Relic{amount} --to {rng.choice(['Lair', 'Shade', 'Vane'])} --secret --gm",
            f"item give Relic{amount} --to {rng.choice(['Lair', 'Shade', 'Mira'])} --gm",
            f"thread add plot {name} --due +{amount} {rng.choice(['--secret', ''])}",
            f"roll {amount}d6 --secret {rng.choice(['', '--dice 4'])}",
            f"note {name} --secret --about {rng.choice(['Shade', 'Vane'])} --gm",
            f"pay Vane Shade 1cp {rng.choice(['', '--gm'])}",
            "day next --gm",
            *[f"reveal {rng.choice(waiting or [1])}"] * 2,
        ]
    )


def check(view):
    """The GM sees all that is public, and no two NPCs under one name."""
    public, seen = (
        {each.key: each.name for each in everyone(side, "npc")} for side in (view, with_secrets(view))
    )
    assert public.keys() <= seen.keys()
    assert len(set(map(fold, seen.values()))) == len(seen), "G16"
