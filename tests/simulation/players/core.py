from ledger.cards.playing import WITH_JOKERS

SETUP = [
    "place add Gelgelim --day-rate 5sp",
    "account add Kitty --purse 20gp",
    "pc add Vane --purse 50gp --player Kim",
    "pc add Mira --purse 3gp",
    "pc add Oto",
    "npc add Warden",
    "npc add Judge",
    "deck new main --kind jokers",
    # The first secret gives `status` a new key, which an undo leaves empty.
    "note confidential0 --secret",
]
READS = [
    "status",
    "balance",
    "pc list --all",
    "pc show Vane",
    "npc list --all",
    "deck show main",
    "consequence list --all",
    "place list",
    "session list",
    "house list",
]
PCS = ["Vane", "Mira", "Oto"]
HOLDERS = [*PCS, "Kitty", "Warden", "world", "world"]


def next_command(rng, ask):
    pc, amount = rng.choice(PCS), f"{rng.randint(1, 900)}cp"
    number = rng.choice([each["id"] for each in ask("consequence list")["consequences"]] or [1])
    entries = ask("seal")["entries"]
    return rng.choice(
        [
            *[f"pay {rng.choice(HOLDERS)} {rng.choice(HOLDERS)} {amount}"] * 2,
            f"split Kitty {amount}",
            f"roll {rng.choice(['1d20', '4d6kh3', '2d4!', '4dF', '2d6r1', '{1d8x,1d6x}kh'])}",
            f"deck draw main {rng.randint(1, 4)} --to {pc}{rng.choice(['', ' --face-down'])}",
            f"deck draw main --cards {rng.choice(WITH_JOKERS)}{rng.choice(['', ' --face-down'])}",
            f"deck {rng.choice(['discard', 'return', 'reveal', f'pass --to {rng.choice(PCS)}'])} main --from {pc}",
            f"deck {rng.choice(['remove', 'return'])} main {rng.choice(WITH_JOKERS)}",
            f"deck peek main {rng.randint(1, 3)}",
            f"deck shuffle main{rng.choice(['', ' --all'])}",
            *[f"day next {rng.randint(1, 4)}"] * 2,
            f"session {rng.choice(['start', 'end'])}",
            "restore --keep",
            f"cut words{rng.randint(1, 99)}",
            f"note 'confidential{rng.getrandbits(40)}' --secret",
            f"pc set {pc} --skill lore={rng.randint(0, 3)}",
            f"npc add Stranger{rng.randint(1, 5)} --purse {amount}",
            f"consequence add loan {pc} Warden --amount {amount} --lend",
            *[f"consequence {rng.choice(['pay', 'refuse', 'done', 'cancel'])} {number}"] * 3,
            "undo --gm" if entries > 40 else "day next",
            # The first entries are the set-up, which the other players rely on.
            f"undo {rng.randint(min(40, entries + 1), entries + 1)} --gm",
        ]
    )
