"""Reads of a past day in a long campaign: `python -m tests.benchmarks.past FOLDER`. FOLDER keeps the campaigns.

The new campaign is one evening of every game. The long one goes on to 100,000 entries, in evenings of payments.
Corrections that reach back past the day are then added to the long one alone, so it is charged with all that they cost.
"""

import shutil
import sys
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median

from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.context import Context
from ledger.campaign import StoredCampaign
from ledger.engine.decision import Call
from ledger.engine.supply import Supply
from ledger.money.actions import Pay
from ledger.world.names import WORLD, find
from tests.benchmarks import decade
from tests.benchmarks.reads import LONG, campaign_of, processor_seconds
from tests.support.table import Table

READS = ("balance --at day:{}", "status --at day:{}", "report items --day {}")
# How many there are of each: amendments, undos and late purchases.
CORRECTIONS = (0, 1, 30)
RUNS = 3


def build(path, new):
    draft = shutil.copy(new, path.with_suffix(".draft"))
    with closing(StoredCampaign.open(Path(draft))) as campaign, campaign.changing() as work:
        pcs = [find(work, name, "pc") for name in ("Vane", "Mira", "Oto")]
        while work.head.number < LONG:
            give(work, "session start", "day next 9")
            for pc in pcs * 32:
                work.perform(Pay(WORLD, pc, 70, "loot"), Call("gm"), Supply())
            give(work, "undo", "session end")
            work.timeline.save()
    Path(draft).rename(path)


def give(work, *lines):
    for request in map(decade.HOST.parse, map(str.split, lines)):
        carry_out(Context(work, Actor("gm"), request.options, decade.HOST), request)


def main(folder):
    folder.mkdir(exist_ok=True)
    new, original = campaign_of(folder, 0), folder / "payments"
    if not original.exists():
        build(original, new)
    long = Path(shutil.copy(original, folder / "corrected"))
    with closing(Table(long)) as table:
        day = table("status")["day"] // 2
        earlier = table(f"log --kind pay --day -{day} -n 200")["entries"]
        payments = [each["entry"] for each in earlier if not each["undone"]]
        for made, count in pairwise((0, *CORRECTIONS)):
            for _ in range(made, count):
                table(f"amend {payments.pop()} --amount 5sp", f"undo {payments.pop()}")
                table(f"item buy Rope --by Mira --price 1sp --happened day:{day - 1}")
            for read in READS:
                jobs = [(new, read.format(5)), (long, read.format(day))]
                # The first run builds whatever the read model lacks.
                _, *runs = ([processor_seconds(*job) for job in jobs] for _ in range(RUNS + 1))
                short, aged = map(median, zip(*runs, strict=True))
                print(
                    f"{3 * count:3} corrections, {jobs[1][1]:28} {short:.2f} s new, {aged / short:.2f} times",
                    flush=True,
                )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
