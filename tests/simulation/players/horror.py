from collections import Counter

from ledger.cards.pile import Pile
from ledger.games.demon_city.case import pile_key
from ledger.games.demon_city.fate import Fate
from ledger.games.demon_city.offers import FateOffers
from ledger.games.demon_city.rules import is_high, missing_values
from ledger.games.demon_city.scene import CARRIED, TABLE, Scene
from ledger.journal.encoding import decode

CASE = "--horror 'Werewolf=Moon, World' --horror 'Ghoul=Judgement, Death' --person 'Ash=queen of cups'"
SETUP = [f"horror open First {CASE} --theme swords", "pc set Oto --heart moon"]
READS = ["horror show", "fate list"]
PCS = ["Vane", "Mira", "Oto"]
FOES = ["Werewolf", "Werewolf", "Ghoul", "Warden", "Pit --trap"]


def next_command(rng, ask):
    case, pc, foe = ask("horror show"), rng.choice(PCS), rng.choice(FOES)
    if case is None or case["closed"]:
        return f"horror open Case{rng.getrandbits(20)} {CASE} --theme {rng.choice(['cups', 'majors'])}"
    if case["offers"] and rng.random() < 0.6:
        offer = rng.choice(case["offers"])
        who = rng.choice([pc, offer["waiting"][0], offer["waiting"][0]])
        claim = f"fate claim {who} {rng.choice(offer['cards'])}"
        return rng.choice([claim, claim, f"{claim} --swap", f"fate pass {who}", f"fate use {who}"])
    card = rng.choice(case["deck"])
    rare = [
        "horror close",
        "horror end",
        f"horror add --place 'Mill={rng.choice(['tower', 'star', card])}'",
        f"horror trigger '{card}' confidential{rng.getrandbits(40)} {rng.choice(['', '--once', '--private'])}",
        f"horror lookup {rng.randint(1, 3)}",
        f"horror divine 2 --specific --by {pc}",
        f"horror throw {foe} --cards '{card}'",
        f"horror remove '{card}'",
        f"horror settle {pc} Werewolf --winner {pc}",
        f"house set fate.limit {rng.randint(1, 2)}",
        f"fate grant {pc} {card}",
        f"fate use {pc} '{card}'",
        f"fate {rng.choice(['use', 'revoke'])} {pc}",
    ]
    return rng.choice(
        [
            *[f"horror throw {foe} {rng.randint(1, 4)}{rng.choice(['', '', ' --damage'])}"] * 4,
            *["horror round"] * 2,
            f"horror clash {pc} {foe.split()[0]} {rng.choice(['1', '3', '--values 10', '--values 4,12'])}",
            *[f"horror defeat {foe} --blow {pc}"] * 2,
            *rng.sample(rare, 4),
        ]
    )


def begin(rng, table):
    if not table("horror show")["closed"]:
        table("horror close")
    table(f"horror open Case{rng.getrandbits(20)} {CASE} --theme {rng.choice(['cups', 'majors'])}")
    table(f"house set fate.limit {rng.randint(1, 2)}", "fate grant Vane Sun", "fate grant Mira Star")
    table("horror round", "horror throw Werewolf 6", "horror throw Pit 2 --trap")
    table(f"horror defeat {rng.choice(['Werewolf', 'Pit'])} --blow {rng.choice(PCS)}")


def plays(rng, table):
    case, fates = table("horror show"), table("fate list")
    foe, pc = rng.choice(["Werewolf", "Ghoul", "Ash", "Warden", "Pit", "Nobody"]), rng.choice(PCS)
    card, count = rng.choice([*case.get("deck", ()), "The Sun", "The Star"]), rng.randint(0, 18)
    yield "horror throw", {"foe": foe, "count": count}
    yield "horror throw", {"foe": foe, "count": count, "damage": True}
    yield "horror defeat", {"foe": foe, "blow": pc}
    yield "horror divine", {"count": count}
    yield "horror add", {"added": card}
    yield "horror remove", {"removed": card}
    yield "horror clash", {"pc": pc, "foe": rng.choice([foe, "Werewolf", "Pit"]), "count": count}
    yield "horror settle", {"pc": pc, "foe": "Werewolf", "winner": rng.choice([pc, foe])}
    yield "horror disarm", {"number": rng.randint(1, 2)}
    yield f"horror {rng.choice(['round', 'end', 'close'])}", {}
    yield "fate use", {"pc": pc}
    if len(held := {each["card"] for each in fates["held"] if each["pc"] == pc}) > 1:
        yield "fate use", {"pc": pc, "card": rng.choice([card, *sorted(held)])}
    for offer in fates["offers"]:
        several = sum(pc in each["waiting"] for each in fates["offers"]) > 1
        which = {"offer": offer["entry"]} if several else {}
        swap = {"swap": True} if fates["fates"][pc] and rng.random() < 0.5 else {}
        yield "fate claim", {"pc": pc, "card": rng.choice([card, *offer["cards"]]), **which, **swap}
        yield "fate pass", {"pcs": [pc], **which}


def check(view):
    _check_fate_cards(view)
    for scene in view.all(Scene):
        pile = view.load(Pile, pile_key(scene.key))
        carried = [card for foe in scene.carriers() for card in scene.carried(foe)]
        assert sorted(carried) == sorted(pile.zone(CARRIED))
        assert sorted(scene.cards()) == sorted(pile.zone(TABLE) + carried)
        assert set(pile.zones) <= {TABLE, CARRIED}
        assert all(is_high(card) and scene.combat for card in carried)
        assert missing_values(pile.cards) == [] and len(set(pile.cards)) == len(pile.cards)
    for offer in (offer for book in view.all(FateOffers) for offer in book):
        taken = [choice["card"] for choice in offer.choices if choice["card"]]
        assert not Counter(taken) - Counter(offer.cards), "a card went to two PCs"
        assert not Counter(choice["pc"] for choice in offer.choices) - Counter(offer.pcs), "a PC chose twice"


def _check_fate_cards(view):
    """Counted afresh from the live entries. No limit in this play is above 2."""
    held = {}
    for entry in view.timeline.store.entries():
        for row in entry.events:
            if row.topic in ("fate.gained", "fate.lost") and view.undone_by(entry.number) is None:
                cards, card = held.setdefault(row.originator_id, []), decode(row.state)["card"]
                (cards.append if row.topic == "fate.gained" else cards.remove)(card)
                assert len(cards) <= 2, f"{row.originator_id} has too many fate cards"
    assert {key: cards for key, cards in held.items() if cards} == {
        fate.id: fate.cards for fate in view.all(Fate) if fate.cards
    }
