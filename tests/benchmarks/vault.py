"""`python -m tests.benchmarks.vault [ENTRIES]`: exporting a campaign whose cast keeps growing, against a tenth of it."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from tests.benchmarks.importing import CAMPAIGN

PCS = ("Vane", "Mira", "Oto", "Pip")
LINES_A_FILE = 1000


def commands() -> Iterator[str]:
    """Each makes one entry. A tenth of the threads and debts stay open."""
    yield from (f"pc add {pc} --purse 100gp --player {pc}r" for pc in PCS)
    for n in count(1):
        pc = PCS[n % len(PCS)]
        yield from ("session start", "day next 3", f"place add Place{n}", f"item add Relic{n} --to {pc}")
        for npc in (f"{name}{n}" for name in ("Ash", "Bry", "Col")):
            yield from (f"npc add {npc}", f"note '[[{npc}]] keeps [[Place{n}]].' --title 'Of {npc}'")
            yield from [
                f"pay {npc} {pc} 2sp --for work",
                f"roll d20 --by {pc} --for luck",
                "note 'It *rains*.'",
            ] * 4
        yield from (f"thread add 'Matter {n}' --about Ash{n}", f"debt add {pc} Bry{n} 1sp")
        # Threads and debts skip the number of a secret entry, so these start beyond their numbers.
        if n > 10:
            yield f"note 'Col{n} lies' --about Col{n} --secret"
        if n % 10:
            yield from (f"thread close {n}", f"debt pay {n}")
        yield "session end"


def seconds(file: Path, *words: str) -> float:
    command = [*CAMPAIGN, "-c", str(file), *words]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {"CAMPAIGN_AUTHOR": "gm"})
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`{' '.join(words)}` failed.")
    return used.ru_utime + used.ru_stime


def timed(folder: Path, entries: int) -> dict[str, float]:
    file, script = folder / f"{entries}.campaign", folder / f"{entries}.txt"
    seconds(file, "init", "Long")
    lines = list(islice(commands(), entries))
    for start in range(0, entries, LINES_A_FILE):
        script.write_text("\n".join(lines[start : start + LINES_A_FILE]))
        seconds(file, "run", str(script), "--deal", "--again")
    theirs, mine = (str(folder / f"{whose}{entries}") for whose in ("players", "gm"))
    return {
        "first export, with no cache": seconds(file, "export", "vault", theirs),
        "again": seconds(file, "export", "vault", theirs),
        "the GM's": seconds(file, "export", "vault", mine, "--gm"),
    }


def main(entries: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        short, long = (timed(Path(name), each) for each in (entries // 10, entries))
    for what in short:
        print(f"{what}: {short[what]:.1f} s and {long[what]:.1f} s, {long[what] / short[what]:.1f} times")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
