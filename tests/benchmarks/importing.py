"""`python -m tests.benchmarks.importing [ROWS]`: the processor time and memory that a long money sheet takes."""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from resource import struct_rusage

CAMPAIGN = [sys.executable, "-c", "from commands.launch import launch; raise SystemExit(launch())"]


def sheet(rows: int) -> Iterator[str]:
    chance = random.Random(0)
    yield "date,for,amount\n"
    for row in range(rows):
        amount = chance.randrange(1, 50_000) / (100 if row % 3 < 2 else -100)
        yield f"{date(2015, 1, 1) + timedelta(row // 30)},Job {row},{amount}\n"


def used_by(folder: Path, command: str) -> struct_rusage:
    words = [*CAMPAIGN, "-c", str(folder / "long.campaign"), *command.split()]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, env=os.environ | {"CAMPAIGN_AUTHOR": "gm"})
    _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`{command}` failed.")
    return used


def measure(folder: Path, command: str) -> str:
    used = used_by(folder, command)
    return f"{used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss / 1000:.0f} MB"


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for command in ("init Long", "pc add Vane --purse 5000", "pc add Mira"):
            measure(folder, command)
        with (folder / "long.csv").open("w") as long, (folder / "blank.csv").open("w") as blank:
            long.writelines(sheet(rows))
            blank.writelines([*sheet(2), *[",,\n" * 1_000_000] * 30])
        for what, command in (
            (f"import {rows:,} rows", f"import money {folder}/long.csv --account Vane"),
            ("import them again", f"import money {folder}/long.csv --account Vane"),
            (
                "import 2 rows and 90 MB of blank ones",
                f"import money {folder}/blank.csv --account Mira --column in=amount",
            ),
            ("export a journal", f"export money {folder}/long.journal"),
        ):
            print(f"{what}: {measure(folder, command)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
