"""Keeps what a release answers, so that later ones can be held to it.

Run this file with the Python of an installed release: `PYTHON record_answers.py FOLDER`. It builds that release's demos
in the folder, and writes its answers about them, and about the campaigns kept here, to answers.json.xz there.
"""

import json
import lzma
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from commands.api import Campaign, LedgerError

DEMOS = ("bellroad", "gelgelim", "heist", "ladle", "lantern", "rats", "tannery")
KEPT = Path(__file__).parent
IN_PLAY = (
    "status, persuade show, persuade advise, contest show, contest advise, crawl show, horror show, fate list, "
    "faction show, faction read, levels show, explore show, pantry show"
)
AT_THE_END = (
    "balance, seal, house list, day show, day calendar, party list, place list, session list, account list, pc list --all, "
    "npc list --all, deck list, table list, consequence list --all, dispute list, log --all, crawl list, tarot list, "
    "contest skills, faction list --all, faction asset list --all, levels facets, levels list, report recap, "
    "report spending, report standing, report consequences --all, report contests, report journeys, report cases, "
    "report fates, report turns, report coffers, report assets, report jobs, report card 7H, report search the, "
    "clock list, counter list, debt list --all, due, effect list, item list, moves, rules list, schedule list --all, "
    "thread list --all, report attendance, report clocks, report counters, report debts, report fields, report items, "
    "report prep, report schedules, report threads"
)
OF_EACH = {
    "pc list --all": (
        "pc show",
        "tarot show",
        "levels show",
        "levels list",
        "report statement",
        "report history",
    ),
    "npc list --all": ("npc show",),
    "deck list": ("deck show", "deck cards"),
    "counter list": ("counter show",),
    "item list": ("item show",),
    "place list": ("place show",),
    "faction asset list --all": ("faction asset show", "report asset"),
}
MOMENTS = 40


def reads_of(campaign):
    last = campaign.read("seal").data["entries"]
    moments = range(last, 1, -(last // MOMENTS + 1))
    yield from (read.split() for read in AT_THE_END.split(", "))
    yield from ([*read.split(), "--at", str(at)] for at in moments for read in IN_PLAY.split(", "))
    for listing, reads in OF_EACH.items():
        listed, *_ = campaign.read(*listing.split()).data.values()
        yield from ([*read.split(), each["name"]] for each in listed for read in reads)
    yield ["replay", f"1-{last}"]
    yield from (["show", str(at)] for at in moments)
    # A what-if tells the outcome that each entry had.
    yield from (["whatif", str(number), "--set", "chance=ledger"] for number in range(2, last + 1))


def answer(campaign, words, gm):
    try:
        return campaign.read(*words, gm=gm).data
    except LedgerError as error:
        return {"error": {"rule": error.rule}}


def answers_of(path):
    campaign = Campaign.open(path)
    return [(words, gm, answer(campaign, words, gm)) for words in reads_of(campaign) for gm in (False, True)]


if __name__ == "__main__":
    folder, program = Path(sys.argv[1]), Path(sys.executable).with_name("campaign")
    for demo in DEMOS:
        subprocess.run(
            [program, "-c", folder / f"{demo}.campaign", "demo", demo, "--author", "gm"], check=True
        )
    with tempfile.TemporaryDirectory() as scratch:
        kept = (*(folder / f"{demo}.campaign" for demo in DEMOS), *sorted(KEPT.glob("*.campaign")))
        answers = {path.name: answers_of(shutil.copy(path, scratch)) for path in kept}
    (folder / "answers.json.xz").write_bytes(lzma.compress(json.dumps(answers).encode()))
