from collections import Counter

from ledger.cards.pile import Pile
from ledger.games.exploration.job import Job
from ledger.games.exploration.pantry import Shelf, shelves
from ledger.games.exploration.rules import STATS

SETUP = [
    "pc set Vane --skill foraging=4 --skill social=2",
    "pc set Mira --skill combat=5",
    "pantry add spice=3",
    "item add Basket --to Oto",
]
READS = ["explore show", "pantry"]


def next_command(rng, ask):
    job, pc = ask("explore show"), rng.choice(["Vane", "Mira", "Oto"])
    portions = f"{rng.choice(['protein', 'spice'])}={rng.randint(1, 4)}"
    if rng.random() < 0.03:
        return f"house set effects {rng.choice(['applied', 'recorded'])}"
    if rng.random() < 0.12:
        return rng.choice(
            [f"pantry use {portions}", f"pantry add {portions}", f"explore tier {rng.randint(1, 5)}"]
        )
    if job is None or job["status"] != "open":
        needs = rng.choice(["--order", f"--need {portions}", ""])
        return f"explore start --stars {rng.randint(1, 6)} --grid {rng.choice(['2x2', '3x2', '4x4'])} {needs}"
    if rng.random() < 0.08:
        return rng.choice(["explore end", "explore abandon --why rain", f"explore flip B{rng.randint(1, 3)}"])
    if not job["waiting"]:
        return "explore flip" if any(None in row for row in job["grid"]) else "explore end"
    kind = next(each["kind"] for each in job["cells"] if each["cell"] == job["waiting"][-1])
    if kind == "merchant":
        return rng.choice(
            [
                f"explore buy {pc} {rng.choice(['', '1gp'])} --ingredient {portions}",
                f"explore buy {pc} --for {rng.choice(['rope', 'net', 'boots'])}",
                "explore resolve --outcome passed",
            ]
        )
    if kind in ("boss", "side quest") and rng.random() < 0.5:
        return (
            f"explore resolve {pc} --outcome {rng.choice(['won', 'fled', 'done', 'declined'])} --reward 1gp"
        )
    # Left to chance, a short game would meet few complications.
    dice = rng.choice(["", "", f"--dice '1 {rng.randint(1, 10)}'"])
    return f"explore resolve {pc} --stat {rng.choice(['social', 'social', 'foraging', 'combat'])} {dice}"


def check(view):
    assert all(shelf.portions >= 0 for shelf in view.all(Shelf))
    for job in view.all(Job):
        on_table = view.load(Pile, job.pile).zone("grid")
        assert Counter(on_table) == Counter(job.cards.values() if job.is_open else ())
        assert job.outcomes.keys() <= job.cards.keys()
        stocked = shelves(view, job.key)
        assert all(stocked[category].gained >= count for category, count in job.gathered.items())


def begin(rng, table):
    """The deck is thick with face cards, Oto has nothing to spend, and Mira may not fight."""
    table(f"house set effects {rng.choice(['applied', 'applied', 'recorded'])}")
    table("effect apply 'bar combat rolls until the job ends' --to Mira")
    faces = " ".join(["KH", "QD", "JC"] * 10)
    table(f"explore start --grid 3x2 --faces '{faces}' {rng.choice(['--order', '--need spice=4', ''])}")
    if purse := table("balance")["balances"]["Oto"]:
        table(f"pay Oto world {purse}cp")


def plays(rng, table):
    job, pc = table("explore show"), rng.choice(["Vane", "Mira", "Oto"])
    kinds = {each["cell"]: each["kind"] for each in job["cells"]}
    for cell in (rng.choice(["A1", "B1", "C1", "A2", "B2", "C2", "D1"]), *job["waiting"][-1:]):
        roll = {"pc": pc, "cell": cell, "stat": rng.choice([*STATS, "juggling"])}
        if kinds.get(cell) in ("ingredients", "boss", "side quest"):
            roll["category"] = next(iter(job["missing"]), "assorted")
        ending = rng.choice(["won", "lost", "fled", "done", "failed", "declined", "traded", "passed"])
        yield "explore flip", {"cell": cell}
        yield "explore resolve", roll
        yield "explore resolve", {"cell": cell, "outcome": ending, **rng.choice([{}, {"pc": pc}])}
        payer = rng.choice([pc, pc, "world"])
        yield "explore buy", {"payer": payer, "amount": "1cp", "goods": "supplies", "cell": cell}
        yield "explore buy", {"payer": pc, "goods": rng.choice(["fine boots", "rope"]), "cell": cell}
        portions = f"{next(iter(job['missing']), 'assorted')}={rng.randint(1, 10)}"
        yield "explore buy", {"payer": pc, "ingredient": [portions], "cell": cell}
