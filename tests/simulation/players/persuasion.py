from ledger.cards.dealing import cards_in
from ledger.cards.pile import Pile
from ledger.games.prodigy.cardplay.bout import HAND, RESISTANCE, SPENT, Bout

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
    for bout in view.all(Bout):
        pile = view.load(Pile, bout.pile)
        if not bout.is_open:
            assert not pile.zones, "G9: the cards go back"
            continue
        assert sorted(pile.zone(HAND) + pile.zone(SPENT)) == sorted(bout.hand)
        assert pile.zone(SPENT) == [bout.hand[place] for place in bout.discarded]
        assert len(bout.played) in (0, len(cards_in(view, pile, RESISTANCE))), "P4"
        assert all(argument.value <= 14 for argument in bout.arguments), "P6"
        assert len(set(bout.spent)) == len(bout.spent), "P8: each companion once"
        assert not bout.spent or len(bout.companions) - len(bout.spent) > bout.opposing, "P8"
