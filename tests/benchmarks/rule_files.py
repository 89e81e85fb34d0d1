"""What rule files cost, in processor time: `python -m tests.benchmarks.rule_files FOLDER [PROGRAM]`.

The commands take turns, so that a busy machine slows them alike. It takes about two minutes.
"""

import os
import resource
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median

from commands.service.house_rules.files import shipped

RUNS = 15
EVERYDAY = ("pay world Vane 1cp", "roll d20", "status", "day next")
FIVE_STEPS = """
name = "timed"
[counters.grit]
[moves.strive]
takes = { who = "pc" }
steps = [
  { rule = "TI1", require = "counter('grit', who) >= 0" },
  { do = "counter add grit 2 {who}" },
  { do = "roll d6 --by {who}", as = "effort" },
  { do = "counter spend grit 1 {who}" },
  { if = "effort.total > 0", do = "pay world {who} {effort.total}cp" },
]
"""


def seconds(program, campaign, command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = [program, "-c", str(campaign), *shlex.split(command)]
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL, env=os.environ | {"CAMPAIGN_AUTHOR": "gm"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


TRAVELLING = (
    "pay world Vane 1cp",
    "roll d20",
    "status",
    "item add Rope --to Vane",
    "item use Ration --from Vane",
    "counter add xp 10",
    "day next",
)
PCS = ("Vane", "Mira", "Oto", "Ilsa", "Bran", "Cass")
ITEMS = 2000


def compare(program, heading, pairs):
    print(f"| Command | {heading} | In a new campaign | Ratio |\n|---|---|---|---|")
    for label, pair in pairs.items():
        runs = [[seconds(program, *each) for each in pair] for _ in range(RUNS)]
        cost, base = map(median, zip(*runs, strict=True))
        print(f"| {label} | {cost * 1000:.0f} ms | {base * 1000:.0f} ms | {cost / base:.2f} |", flush=True)


def travelling(folder, program):
    """With `travel`, six PCs share the items. The new campaign has only what the commands name."""
    new, laden = folder / "new.campaign", folder / "laden.campaign"
    shared = [*(f"pc add {pc}" for pc in PCS), *(f"item add Ration --count 99 --to {pc}" for pc in PCS)]
    loot = (f"item add 'Trinket no{number}' --to {PCS[number % len(PCS)]}" for number in range(ITEMS))
    for campaign, more in (
        (new, ["counter new xp"]),
        (laden, ["rules add travel", "counter set capacity 999", *loot]),
    ):
        script = campaign.with_suffix(".txt")
        script.write_text("\n".join((*shared, *more)))
        seconds(program, campaign, "init Timed")
        seconds(program, campaign, shlex.join(["run", str(script)]))
    compare(
        program,
        f"With travel and {ITEMS:,} items",
        {each: ((laden, each), (new, each)) for each in TRAVELLING},
    )


def main(folder, program="campaign"):
    folder = Path(folder)
    folder.mkdir(parents=True)
    travelling(folder, program)
    bare, ruled, timed = folder / "bare.campaign", folder / "ruled.campaign", folder / "timed.toml"
    timed.write_text(FIVE_STEPS)
    for campaign in (bare, ruled):
        for command in ("init Timed", "pc add Vane"):
            seconds(program, campaign, command)
    for name in (*shipped(), timed):
        seconds(program, ruled, shlex.join(["rules", "add", str(name)]))
    pairs = {command: ((ruled, command), (bare, command)) for command in EVERYDAY}
    pairs["a move of five steps, against pay"] = ((ruled, "do strive Vane"), (bare, EVERYDAY[0]))
    compare(program, "With every shipped file", pairs)


if __name__ == "__main__":
    main(*sys.argv[1:])
