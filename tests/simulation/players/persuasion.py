SETUP = [
    "pc set Vane --skill orator=5 --skill grokist=1",
    "pc set Mira --skill orator=3 --skill combatant=1",
    "pc set Oto --skill orator=1 --skill combatant=2",
    "npc set Warden --skill ascetic=2 --skill combatant=1",
    "npc set Judge --skill ascetic=3",
    "npc add Baker",
]
READS = ["persuade show"]


def next_command(rng, ask):
    table = ask("persuade show")
    if table is None:
        pc, *others = (
            rng.sample(["Vane", "Mira", "Oto"], 3) if rng.random() < 0.4 else ["Vane", "Mira", "Oto"]
        )
        npc = rng.choice(["Warden", "Judge", "Baker"])
        start = f"persuade start {pc} {npc} --with {others[0]} --with {others[1]}"
        setting = rng.choice(["persuasion.trump any", "persuasion.trump outrank", "persuasion.spades table"])
        return rng.choice([start, start, f"{start} --overrule disguised", f"house set {setting}"])
    hand = table["hand"]
    if "against" not in table:
        count = len(table["revealed"]) + table["face_down"]
        return f"persuade play {' '.join(rng.sample(hand, count))}"
    card, other = rng.choice(hand), rng.choice(hand)
    return rng.choice(
        [
            f"persuade change {card} --discard {other}",
            f"persuade raise {card} --by {rng.randint(1, 3)}{rng.choice(['', f' --discard {other}'])}",
            f"persuade resolve --beat {rng.choice(table['against'])}={card}",
            *[ask("persuade advise")["commands"][0].removeprefix("campaign ")] * 2,
            rng.choice(["persuade resolve", "persuade resolve", "persuade abandon --why bored"]),
        ]
    )
