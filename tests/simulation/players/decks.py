SETUP = ["deck new omens --kind custom", "deck add omens Storm --count 3 --text 'Lose a day.'"]
READS = ["deck show omens", "deck cards omens"]
CARDS = ["Storm", "Calm", "Fog"]


def next_command(rng, ask):
    card, pc = rng.choice(CARDS), rng.choice(["Vane", "Mira"])
    return rng.choice(
        [
            f"deck add omens {card} --count {rng.randint(1, 3)} {rng.choice(['', '--to discards', f'--to {pc}'])}",
            f"deck draw omens --to {pc} {rng.choice(['', '--face-down', f'--cards {card}'])}",
            f"deck remove omens {rng.choice([card, f'--from {pc}'])} --for-good",
            f"deck {rng.choice(['discard', 'reveal'])} omens {rng.choice([card, '--from Vane'])} --as Kim",
            f"deck pass omens {card} --to Mira --as Kim",
            f"deck draw omens {rng.choice(['--to Vane --blind', '--for luck'])}",
            f"deck write omens {card} Sign{rng.randint(1, 9)}",
            rng.choice(["deck peek omens", "deck shuffle omens", "deck shuffle omens --all"]),
        ]
    )
