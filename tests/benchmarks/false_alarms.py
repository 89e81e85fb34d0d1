"""How often fair play is called unusual:  python -m tests.benchmarks.false_alarms [TABLES]"""

import sys
from random import Random

from ledger.chance.notation import faces_of
from projections.chance.luck import Record
from projections.chance.verdicts import FALSE_ALARMS, UNUSUAL, judged

POLYHEDRAL = {"d4": 12, "d6": 45, "d8": 20, "d10": 10, "d12": 3, "d20": 60, "d100": 15}
# How many rollers there are, and what each rolls and draws. A die with "!" explodes.
TABLES = {
    "one roller, 10 d6": (1, {"d6": 10}),
    "one roller, 40 d20 and 30 cards": (1, {"d20": 40, "cards": 30}),
    "coins and Fate dice": (2, {"d2": 31, "dF": 40}),
    "exploding dice": (3, {"d4!": 8, "d6!": 10}),
    "few rolls of large dice": (3, {"d100": 12, "d1000": 10}),
    "six rollers, seven kinds of die": (6, POLYHEDRAL),
    "twenty rollers, small samples": (20, {"d6": 11, "d20": 10, "cards": 10}),
    "a long campaign": (2, {"d20": 1000, "d6": 500}),
}


def played(rng, plays):
    record = Record("")
    for what, count in plays.items():
        if what == "cards":
            _draw(rng, record, count)
            continue
        faces = faces_of(die := what.rstrip("!"))
        while count:
            record.dice[die].update(rolled := rng.choices(faces, k=count))
            count = rolled.count(faces[-1]) if what != die else 0
    return record


def _draw(rng, record, count):
    """In hands of five, each from a whole deck of which 16 cards are high."""
    for at in range(count):
        if at % 5 == 0:
            high, left = 16, 52
        record.chances.append(high / left)
        is_high = rng.randrange(left) < high
        record.high, high, left = record.high + is_high, high - is_high, left - 1


def alarms(name, tables, allowed=FALSE_ALARMS):
    """At how many of these fair tables anything is called unusual."""
    rng, (rollers, plays) = Random(name), TABLES[name]
    return sum(
        any(each.verdict == UNUSUAL for each in judged([played(rng, plays) for _ in range(rollers)], allowed))
        for _ in range(tables)
    )


if __name__ == "__main__":
    tables = int(sys.argv[1]) if sys.argv[1:] else 50_000
    for name in TABLES:
        found = alarms(name, tables)
        print(f"{name}: {found} of {tables:,}, or {1000 * found / tables:.2f} in a thousand", flush=True)
