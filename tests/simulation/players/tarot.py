from ledger.games.prodigy.tarot.pc_reading import Reading
from ledger.games.prodigy.tarot.rules import ROLES

SETUP = []
READS = ["tarot list", "tarot show Vane", "npc show Warden"]


def next_command(rng, ask):
    pc = rng.choice(["Vane", "Mira", "Oto"])
    name = rng.choice(["Warden", "Judge", "Mira", f"Kin{rng.randint(1, 40)}", f"Kith{rng.randint(1, 40)}"])
    person = f"tarot person {pc} {rng.choice(list(ROLES))} {name}"
    return rng.choice([f"tarot read {pc}", f"tarot read {pc} --overrule reborn", person, person])


def check(view):
    for reading in view.all(Reading):
        assert len({reading.heart, *reading.cards}) == 16, "T1"
        assert all(1 <= attribute <= 6 for attribute in reading.attributes), "T2"
        assert 3 <= reading.circle <= 22, "T4"
        distinct = [person for role, person in reading.people.items() if role != "closest"]
        assert len(set(distinct)) == len(distinct), "T4"


def begin(rng, table):
    table(f"tarot read {rng.choice(['Vane', 'Mira'])} --overrule reborn")


def plays(rng, table):
    (offer,) = table.moves()
    yield "tarot person", {**offer.arguments, "role": rng.choice(offer.choices["role"])}
    yield "tarot person", {**offer.arguments, "role": "rival"}
    yield "tarot person", {**offer.arguments, "pc": "Oto"}
