from ledger.cards.dealing import cards_in
from ledger.cards.pile import Pile
from ledger.games.prodigy.cardplay.attempt import HAND, RESISTANCE, SPENT, Attempt

SETUP = [
    "pc set Vane --skill orator=5 --skill grokist=1",
    "pc set Mira --skill orator=3 --skill combatant=1",
    "pc set Oto --skill orator=1 --skill combatant=2",
    "npc set Warden --skill ascetic=2 --skill combatant=1",
    "npc set Judge --skill ascetic=3",
    "npc add Baker",
    "pc set Vane --heart '7 of Cups'",
]
SETTINGS = [
    "persuasion.trump any",
    "persuasion.trump outrank",
    "persuasion.spades table",
    "persuasion.diamonds played",
    "tarot.heart_card loses",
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
        setting = rng.choice(SETTINGS)
        return rng.choice([start, start, f"{start} --overrule disguised", f"house set {setting}"])
    return next_move(rng, ask, "persuade", table)


def next_move(rng, ask, noun, table):
    hand = table["hand"]
    if "against" not in table:
        count = len(table["revealed"]) + table["face_down"]
        return f"{noun} play {' '.join(rng.sample(hand, count))}"
    card, other = rng.choice(hand), rng.choice(hand)
    # There is no advice while another player has the party in a place with no day rate.
    advice = ask(f"{noun} advise") or {"commands": [f"{noun} resolve"]}
    return rng.choice(
        [
            f"{noun} change {card} --discard {other}",
            f"{noun} raise {card} --by {rng.randint(1, 3)}{rng.choice(['', f' --discard {other}'])}",
            f"{noun} resolve --beat {rng.choice(table['against'])}={card}",
            *[advice["commands"][0].removeprefix("campaign ")] * 2,
            rng.choice([f"{noun} resolve", f"{noun} resolve", f"{noun} abandon --why bored"]),
        ]
    )


def check(view):
    for attempt in view.all(Attempt):
        pile = view.load(Pile, attempt.pile)
        if not attempt.is_open:
            assert not pile.zones, "G9: the cards go back"
            continue
        assert sorted(pile.zone(HAND) + pile.zone(SPENT)) == sorted(attempt.hand)
        assert pile.zone(SPENT) == [attempt.hand[place] for place in attempt.discarded]
        assert len(attempt.played) in (0, len(cards_in(view, pile, RESISTANCE))), "P4"
        assert all(argument.value <= 14 for argument in attempt.arguments), "P6"
        assert len(set(attempt.spent)) == len(attempt.spent), "P8: each companion once"
        assert not attempt.spent or len(attempt.companions) - len(attempt.spent) > attempt.opposing, "P8"


def begin(rng, table):
    table("day next", f"house set {rng.choice(SETTINGS)}")
    pc, first, second = (
        rng.sample(["Vane", "Mira", "Oto"], 3) if rng.random() < 0.3 else ["Vane", "Mira", "Oto"]
    )
    npc = rng.choice(["Warden", "Judge", "Baker"])
    table(f"persuade start {pc} {npc} --with {first} --with {second} --overrule disguised")


def plays(rng, table, noun="persuade"):
    """Which pairs can be set is left to the tests of `resolve`: its moves are one for each result."""
    if not any(offer.command.startswith(noun) for offer in table.moves()):
        # What is left is to pay or refuse its debts.
        yield f"{noun} resolve", {}
        return
    shown = table(f"{noun} show")
    cards = [*shown["hand"], "2H"]
    count = len(shown["revealed"]) + shown["face_down"]
    yield f"{noun} resolve", {}
    yield f"{noun} play", {"played": rng.sample(cards, rng.choice([count, count, 1]))}
    for _ in range(3):
        card, other, by = rng.choice(cards), rng.choice(cards), rng.choice([1, 1, 2, 5])
        yield f"{noun} change", {"card": card, "discard": other}
        raised = {"card": card, "by": by, "discard": rng.choice([None, other])}
        if any(each["card"] == card and each["suit"] in ("clubs", "spades") for each in shown["played"]):
            raised["using"] = rng.sample(["Vane", "Mira", "Oto"], min(by, 3))
        yield f"{noun} raise", raised
