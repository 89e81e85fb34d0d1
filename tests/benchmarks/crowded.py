"""`python -m tests.benchmarks.crowded [ROUNDS]` times everyday commands in a crowded campaign against a new one.

The crowded one has 2,000 items, 200 NPCs, 50 counters and 100 open threads. The two take turns.
"""

import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.support.terminal import Terminal

START = [
    "init Test",
    "pc add Vane",
    "pc add Mira",
    "item add 'Black arrow' --to Vane --count 1000",
    "item add Tent",
]
COMMANDS = ["status", "pay world Vane 1gp", "pc show Vane", "item give arrow --from Vane --to Mira"]
CROWD = [
    *(f"npc add 'Stranger {n}'" for n in range(200)),
    # Vane, Mira and the party have 20 each.
    *(
        f"item add 'Trinket {n}' --value 1gp --to {holder}"
        for n, holder in enumerate(["Vane", "Mira", "party"] * 20)
    ),
    *(f"item add 'Trinket {n}' --value 1gp --to 'Stranger {n % 200}'" for n in range(60, 2000)),
    *(f"counter new 'Count {n}'" for n in range(50)),
    *(f"thread add 'Mystery {n}'" for n in range(100)),
]


def processor_seconds(path, command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([shutil.which("campaign"), "-c", path, *command.split()], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(rounds, folder):
    new, crowded, script = (folder / name for name in ("new.campaign", "crowded.campaign", "crowd.txt"))
    script.write_text("\n".join(CROWD))
    Terminal(new)(*START)
    Terminal(crowded)(*START, f"run {script}")
    for command in COMMANDS:
        # The first round fills the caches.
        _, *times = [[processor_seconds(path, command) for path in (new, crowded)] for _ in range(rounds + 1)]
        young, old = map(median, zip(*times, strict=True))
        print(f"{command}: new {young:.3f} s, crowded {old:.3f} s, {old / young:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(int(sys.argv[1]) if sys.argv[1:] else 15, Path(temporary))
