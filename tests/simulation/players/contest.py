from ledger.games.prodigy import CONTEST_SKILLS
from tests.simulation.players import persuasion

SETUP = [
    "pc set Vane --skill mechanist=4 --skill ritual=3 --skill wrangler=2 --skill caravanner=5",
    "item add Lockpicks --count 6 --to Vane",
    "pc set Mira --skill combatant=1",
    "pc set Oto --skill combatant=2",
]
READS = ["contest show"]
check = persuasion.check


def next_command(rng, ask):
    if table := ask("contest show"):
        return persuasion.next_move(rng, ask, "contest", table)
    skill = rng.choice(CONTEST_SKILLS)
    start = f"contest start Vane {skill} --difficulty {rng.randint(0, 3)} --with Mira --with Oto"
    start += rng.choice(["", f" --obstacle door{rng.randint(1, 3)}"])
    return rng.choice(
        [start, start, start, f"contest record Mira {skill} --lost --undefeated 'KC AH 4D' --obstacle door1"]
    )


def begin(rng, table):
    skill = rng.choice(CONTEST_SKILLS)
    table(f"contest start Vane {skill} --difficulty {rng.randint(0, 3)} --with Mira --with Oto")


def plays(rng, table):
    return persuasion.plays(rng, table, "contest")
