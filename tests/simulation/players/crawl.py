from ledger.cards.pile import Pile
from ledger.cards.tarot import TAROT
from ledger.games.prodigy.crawl.actions import MET
from ledger.games.prodigy.crawl.encounters import HAZARDS
from ledger.games.prodigy.crawl.journey import Journey

SETUP = ["pc set Mira --skill bellringer=3", "place add Farhaven --day-rate 2sp"]
READS = ["crawl show", "crawl list"]


def next_command(rng, ask):
    wards = ",".join(rng.sample(HAZARDS, rng.randint(1, 4)))
    bells = f"--ringer Mira --ward {wards}{rng.choice(['', ' --silver'])}"
    if (ask("crawl show") or {}).get("status") != "open":
        return f"crawl start {bells} --pace {rng.randint(0, 2)}{rng.choice(['', ' --to Farhaven'])}"
    return rng.choice(
        [
            *["crawl step"] * 6,
            f"crawl step --days 1 --cards '{rng.choice(TAROT)}'",
            f"crawl bells {rng.choice([bells, '--silent'])}",
            rng.choice(["crawl end", "crawl abandon --why lost"]),
        ]
    )


def check(view):
    journeys = view.all(Journey)
    travelling = [journey.party for journey in journeys if journey.is_open]
    assert len(set(travelling)) == len(travelling), "G7"
    for journey in journeys:
        met = [leg["card"] for leg in journey.legs]
        assert len(set(met)) == len(met), "C1: a card that stands stays out"
        assert len(set(journey.warded)) == len(journey.warded), "C2: a card is warded off once"
        assert all(leg["hazard"] == "boginky" for leg in journey.legs if leg["at_bay"]), "C3"
        if journey.is_open:
            assert view.load(Pile, journey.pile).zones == ({MET: met} if met else {})


def begin(rng, table):
    bells = rng.choice(["", "--ringer Mira --ward delay", "--ringer Mira --ward spirits --silver"])
    table(f"crawl start {bells} --pace {rng.randint(0, 2)}{rng.choice(['', ' --to Farhaven'])}")


def plays(rng, table):
    yield "crawl step", {}
    yield "crawl end", {}
    for _ in range(3):
        silver = rng.random() < 0.5
        wards = rng.sample(
            [hazard for hazard in HAZARDS if not (silver and hazard == "boginky")], rng.randint(1, 4)
        )
        yield (
            "crawl bells",
            {"ringer": rng.choice(["Mira", "Mira", "Vane"]), "wards": wards, "silver": silver},
        )
